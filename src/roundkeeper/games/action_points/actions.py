"""Taking an Action. Actions, spells and items all go through the same stages."""

from typing import Final

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.adjustments import adjust, begin_effect, end_effect
from roundkeeper.games.action_points.attacks import deal_damage, roll_to_hit
from roundkeeper.games.action_points.catalogue import ALLY, ANYONE, ENEMY, SELF, SWAP, Action
from roundkeeper.games.action_points.dice import formula_roll
from roundkeeper.games.action_points.health import roll_healing
from roundkeeper.games.action_points.movement import free_steps, pay, walk, way_into_reach
from roundkeeper.games.action_points.paths import in_reach
from roundkeeper.games.action_points.rulings import ask_for_result
from roundkeeper.games.action_points.state import Battle, Fighter

_USES: Final = Event("A27", "{0} uses {1} for {2} AP.")
_USES_ON: Final = Event("A27", "{0} uses {1} on {3} for {2} AP.")
_SWAPS: Final = Event("A27", "{0} swaps to the {1} for {2} AP.")


def known_actions(fight: Battle, fighter: Fighter) -> list[Action]:
    """Its actions and spells, and the items that it could use."""
    catalogue = fight.catalogue.actions
    actions = [catalogue[key] for key in fighter.sheet.actions]
    if fighter.sheet.uses_items:
        for carried in fighter.items:
            if carried.item.key in catalogue:
                actions.append(catalogue[carried.item.key])
    return actions


def uses_left(limit: int, used: dict[str, int], action: Action) -> bool:
    return not limit or used.get(action.counts_as, 0) < limit


def is_ready(fighter: Fighter, action: Action) -> bool:
    return (
        action.cost <= fighter.ap
        and uses_left(action.per_turn, fighter.used_this_turn, action)
        and uses_left(action.per_fight, fighter.used_this_fight, action)
    )


def ready_actions(fight: Battle, fighter: Fighter) -> list[Action]:
    return [action for action in known_actions(fight, fighter) if is_ready(fighter, action)]


def reach_of(fighter: Fighter, action: Action) -> int:
    return fighter.weapon.reach if action.with_weapon else action.reach


def can_aim(fighter: Fighter, action: Action, target: Fighter) -> bool:
    if not target.in_play():
        return False
    if target is fighter:
        return action.aim != ENEMY and not action.rolls_attack
    return action.aim == ANYONE or action.aim == (ALLY if target.side == fighter.side else ENEMY)


def can_get_at(fight: Battle, fighter: Fighter, action: Action, target: Fighter) -> bool:
    """Whether the target is in reach, or a move in this go would bring it there and leave enough AP."""
    reach = reach_of(fighter, action)
    return in_reach(fight, fighter.at, target.at, reach, fighter.span, target.span) or bool(
        way_into_reach(fight, fighter, target, reach, action.cost)
    )


def is_needless(fighter: Fighter, action: Action, target: Fighter) -> bool:
    """Whether it only heals, and an ally has no wound. An enemy's Health is not for it to know."""
    unhurt = action.heal is not None and target.side == fighter.side and target.health == target.sheet.health
    return unhurt and not (action.effect or action.ends or action.adjusts_target or action.at_table)


def take_action(fight: Battle, table: Table, fighter: Fighter, move: Move) -> None:
    action = fight.catalogue.actions[move.action]
    target = fighter if action.aim == SELF else fight.fighters[move.target]
    reach = reach_of(fighter, action)
    if not in_reach(fight, fighter.at, target.at, reach, fighter.span, target.span):
        path = way_into_reach(fight, fighter, target, reach, action.cost)
        walk(fight, table, fighter, path[-1], len(path), free_steps(fight, fighter))
    _charge(fight, fighter, action)
    if action.key == SWAP:
        _swap_weapons(fighter, move.target)
        table.say(_SWAPS, fighter, fighter.weapon.name, action.cost)
    else:
        table.say(_USES if target is fighter else _USES_ON, fighter, action.name, action.cost, target)
    lands = not action.rolls_attack or roll_to_hit(fight, table, fighter, target, action)
    if lands:
        land(fight, table, fighter, action, target)
    if action.adjusts_self:
        adjust(fight, table, fighter, action.adjusts_self, action.key)
    if lands:
        leave_to_table(fight, table, fighter, action, target)


def leave_to_table(fight: Battle, table: Table, fighter: Fighter, action: Action, target: Fighter) -> None:
    if action.at_table:
        aimed = None if action.aim == SELF else target
        prompt = f"{fighter.name} uses {action.name}{'' if aimed is None else f' on {aimed.name}'}."
        ask_for_result(fight, table, action.name, f"{prompt} {action.text}".strip(), fighter, aimed)


def _charge(fight: Battle, fighter: Fighter, action: Action) -> None:
    pay(fight, fighter, action.cost)
    fight.acted = True
    if action.per_turn:
        fighter.used_this_turn[action.counts_as] = fighter.used_this_turn.get(action.counts_as, 0) + 1
    use_up(fighter, action)


def use_up(fighter: Fighter, action: Action) -> None:
    if action.per_fight:
        fighter.used_this_fight[action.counts_as] = fighter.used_this_fight.get(action.counts_as, 0) + 1
    for index, carried in enumerate(fighter.items):
        if carried.item.key == action.key and carried.item.consumed:
            carried.count -= 1
            if not carried.count:
                del fighter.items[index]
                fighter.recount()
            return


def spare_keys(fighter: Fighter) -> dict[str, str]:
    """What a swap calls each spare weapon, by its name."""
    return ids_for([weapon.name for weapon in fighter.spare_weapons])


def _swap_weapons(fighter: Fighter, wanted: str) -> None:
    index = list(spare_keys(fighter).values()).index(wanted)
    fighter.weapon, fighter.spare_weapons[index] = fighter.spare_weapons[index], fighter.weapon
    fighter.recount()


def land(fight: Battle, table: Table, fighter: Fighter, action: Action, target: Fighter) -> None:
    if action.deals_damage():
        deal_damage(fight, table, fighter, target, action)
    if target.dead:
        return
    if action.heal is not None:
        roll_healing(fight, table, fighter, target, formula_roll(fight.settings, fighter, action.heal))
    if action.adjusts_target:
        adjust(fight, table, target, action.adjusts_target, f"{action.key} as target")
    for name in action.ends:
        end_effect(table, target, name)
    if action.effect:
        begin_effect(table, target, fight.catalogue.effects[action.effect], action.turns, fighter.id)
