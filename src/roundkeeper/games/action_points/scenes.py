"""In a scene, whatever helps can be used on anyone in the party, for no AP (A41)."""

from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.scenes import SceneRules
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import counted
from roundkeeper.games.action_points import actions
from roundkeeper.games.action_points.catalogue import SELF, Action
from roundkeeper.games.action_points.state import Battle, Fighter

_USES = Event("A41", "{0} uses {1}.")
_USES_ON = Event("A41", "{0} uses {1} on {2}.")


def _lasts(action: Action) -> bool:
    is_gentle = not action.rolls_attack and not action.deals_damage()
    return is_gentle and bool(action.heal or action.effect or action.ends or action.at_table)


def _option(who: Fighter, action: Action, target: Fighter) -> Option:
    named = ("", "") if action.aim == SELF else (target.id, target.name)
    option = Option(action.key, action.name, "A41", *named, action.kind, aliases=list(action.aliases))
    if not actions.uses_left(action.per_fight, who.used_this_fight, action):
        option.refusal = Refusal("A41", f"{action.counts_as} has {counted(action.per_fight, 'use')} a scene.")
    elif actions.is_needless(who, action, target):
        option.refusal = Refusal("A32", f"{target.name} is unhurt.")
    return option


class ActionPointsScenes(SceneRules[Battle, Fighter]):
    difficulty = Amount(0, LARGEST_NUMBER, 4, "to reach", "A16")

    def options(self, state: Battle, who: Fighter | None) -> list[Option]:
        if who is None:
            return []
        party = [one for one in state.fighters.values() if one.side == who.side]
        known = filter(_lasts, actions.known_actions(state, who))
        return [_option(who, it, one) for it in known for one in party if actions.can_aim(who, it, one)]

    def act(self, state: Battle, table: Table, who: Fighter | None, move: Move) -> None:
        assert who is not None
        action, target = state.catalogue.actions[move.action], state.fighters[move.target or who.id]
        actions.use_up(who, action)
        table.say(_USES if target is who else _USES_ON, who, action.name, target)
        actions.land(state, table, who, action, target)
        actions.leave_to_table(state, table, who, action, target)
