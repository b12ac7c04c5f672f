"""One character's go in a Round: a move and an Action in either order, or a pass."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import SOMETHING_ELSE, price_something_else
from roundkeeper.engine.options import Move, Option
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points import actions
from roundkeeper.games.action_points.bots import PASSING, choose_move, is_in_danger, stand_fast
from roundkeeper.games.action_points.catalogue import DONE, MOVE, PAID_MOVE, PASS, SELF, STANCE, Action
from roundkeeper.games.action_points.movement import longest_move, pay, take_move
from roundkeeper.games.action_points.offers import go_options
from roundkeeper.games.action_points.paths import is_engaged
from roundkeeper.games.action_points.state import Battle, Fighter

GO: Final = Topic("go", "A go in a Round", "A22", turn=True)
MOVE_AFTER: Final = Topic("move-after", "Staying put after an Action", "A22", routine=True, turn=True)
SPARE_AP: Final = Topic("spare-ap", "Defending with AP too few to attack", "A11", routine=True, turn=True)

_PASSES: Final = Event("A23", "{0} passes.")
_IS_DONE: Final = Event("A23", "{0} is done for this turn.")


class GoQuestion(Question):
    def __init__(self, fight: Battle, fighter: Fighter, topic: Topic, routine_move: Move | None) -> None:
        super().__init__(fighter, topic)
        self.fight = fight
        self.fighter = fighter
        self.routine_move = routine_move

    def prompt(self) -> str:
        fight, fighter = self.fight, self.fighter
        steps = " and Free Steps" if fighter.free_steps_green else ""
        ask = "Move as well?" if fight.acted else "Take an Action?" if fight.moved else "What now?"
        return f"{fighter.name} has {fighter.ap} AP{steps}. {ask}"

    def options(self) -> list[Option]:
        return go_options(self.fight, self.fighter)

    def suggest(self) -> Move:
        return self.routine_move or choose_move(self.fight, self.fighter)


def _only_stances(fight: Battle, fighter: Fighter) -> list[Action] | None:
    """The Actions that it can take now, if all are stances such as Defend; else None."""
    stances = []
    for action in actions.known_actions(fight, fighter):
        if actions.is_ready(fighter, action):
            if action.purpose == STANCE:
                stances.append(action)
            elif _has_a_use(fight, fighter, action):
                return None
    return stances


def _has_a_use(fight: Battle, fighter: Fighter, action: Action) -> bool:
    if action.aim == SELF:
        return not actions.is_needless(fighter, action, fighter)
    if not fight.moved:
        return True
    for target in fight.fighters.values():
        if actions.can_aim(fighter, action, target) and actions.can_get_at(fight, fighter, action, target):
            return True
    return False


def _is_placed(fight: Battle, fighter: Fighter) -> bool:
    """Whether it has no reason to think about moving or about its weapon."""
    if fight.moved or fight.grid is None:
        return True
    return fighter.weapon.reach == 1 and not is_in_danger(fighter) and is_engaged(fight, fighter, fighter.at)


def _question(fight: Battle, fighter: Fighter) -> GoQuestion:
    if fight.acted:
        return GoQuestion(fight, fighter, MOVE_AFTER, PASSING)
    stances = _only_stances(fight, fighter)
    if stances is not None and len(stances) <= 1 and _is_placed(fight, fighter):
        may_swap = fighter.spare_weapons and fighter.weapon.reach > 1
        if not may_swap:
            return GoQuestion(fight, fighter, SPARE_AP, stand_fast(stances))
    return GoQuestion(fight, fighter, GO, None)


def has_more_to_do(fight: Battle, fighter: Fighter) -> bool:
    return fighter.can_go() and (not fight.acted or longest_move(fight, fighter, fighter.ap) > 0)


def take_part(fight: Battle, table: Table, fighter: Fighter) -> bool:
    """Ask for one part of the go, and carry it out. False if the go is over."""
    move = table.ask(_question(fight, fighter))
    action = move.action
    if action in fight.catalogue.actions:
        actions.take_action(fight, table, fighter, move)
    elif action in (PASS, DONE):
        passes = not (fight.moved or fight.acted)
        fighter.done = action == DONE or (passes and fight.settings.pass_is_final)
        if fighter.done or passes:
            table.say(_IS_DONE if fighter.done else _PASSES, fighter)
        return False
    elif action in (MOVE, PAID_MOVE):
        take_move(fight, table, fighter, move)
    elif action == SOMETHING_ELSE:
        price = price_something_else(table, fighter, move.text, "AP", fighter.ap)
        if price is not None:
            pay(fight, fighter, price)
            fight.acted = True
    return has_more_to_do(fight, fighter)
