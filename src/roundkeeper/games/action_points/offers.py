"""The options of a go, each with its cost or the reason why not. None gives away an enemy's numbers."""

from typing import Final

from roundkeeper.engine.gm import something_else_option
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Amount, Destinations, Option, Route, Zone
from roundkeeper.engine.squares import Square, apart, gap_between
from roundkeeper.engine.words import counted
from roundkeeper.games.action_points import actions
from roundkeeper.games.action_points.attacks import attack_roll, close_range_penalty
from roundkeeper.games.action_points.catalogue import DONE, MOVE, PAID_MOVE, PASS, SELF, SWAP, Action
from roundkeeper.games.action_points.movement import (
    free_steps,
    move_cost,
    move_price,
    way_into_reach,
    way_toward,
)
from roundkeeper.games.action_points.paths import in_reach
from roundkeeper.games.action_points.state import Battle, Fighter

_HAS_ACTED: Final = Refusal("A22", "There is one Action in a Round, and it has been taken.")
_HAS_MOVED: Final = Refusal("A22", "There is one move in a Round, and it has been made.")
_HEMMED_IN: Final = Refusal("A24", "Every square around is blocked.")


def go_options(fight: Battle, fighter: Fighter) -> list[Option]:
    options: list[Option] = []
    for action in actions.known_actions(fight, fighter):
        options += _action_options(fight, fighter, action)
    if fighter.sheet.uses_items:
        swap = fight.catalogue.actions[SWAP]
        for name, key in actions.spare_keys(fighter).items():
            options.append(_option(fight, fighter, swap, key, name))
    free = free_steps(fight, fighter)
    options += _move_options(fight, fighter, MOVE, free)
    if free and not fight.moved:
        # One option is enough for this rare choice.
        options.append(_move_options(fight, fighter, PAID_MOVE, 0)[0])
    other = something_else_option()
    other.refusal = _HAS_ACTED if fight.acted else None
    begun = fight.moved or fight.acted
    final = fight.settings.pass_is_final and not begun
    return [
        *options,
        other,
        Option(DONE, "Done for this turn", "A23", kind="Pass", note="until the Reset", aliases=["done"]),
        Option(
            PASS,
            "End this go" if begun else "Pass",
            "A23",
            kind="Pass",
            note="for the rest of the turn" if final else "",
            aliases=["end", "pass", "wait"],
        ),
    ]


def route_of(fight: Battle, fighter: Fighter, option: Option) -> Route | None:
    if fight.grid is None or option.action == SWAP:
        return None
    target = fight.fighters[option.target]
    if option.action == MOVE:
        return Route(tuple(way_toward(fight, fighter, target)), by_amount=True)
    for action in actions.known_actions(fight, fighter):
        if action.key == option.action:
            reach = actions.reach_of(fighter, action)
            if not in_reach(fight, fighter.at, target.at, reach, fighter.span, target.span):
                return Route(tuple(way_into_reach(fight, fighter, target, reach, action.cost)))
    return None


def _action_options(fight: Battle, fighter: Fighter, action: Action) -> list[Option]:
    options = []
    for target in fight.fighters.values():
        if actions.can_aim(fighter, action, target):
            named = action.aim != SELF
            option = _option(fight, fighter, action, target.id if named else "", target.name if named else "")
            if option.refusal is None and actions.is_needless(fighter, action, target):
                option.refusal = Refusal("A32", f"{target.name} is unhurt.")
            if option.refusal is None:
                _aim(fight, fighter, action, target, option)
            options.append(option)
    return options


def _option(fight: Battle, fighter: Fighter, action: Action, target: str, target_label: str) -> Option:
    option = Option(action.key, action.name, "A27", target, target_label, action.kind, f"{action.cost} AP")
    option.aliases = list(action.aliases)
    if fight.acted:
        option.refusal = _HAS_ACTED
    elif not actions.uses_left(action.per_fight, fighter.used_this_fight, action):
        option.refusal = Refusal("A27", f"{action.counts_as} has {counted(action.per_fight, 'use')} a fight.")
    elif not actions.uses_left(action.per_turn, fighter.used_this_turn, action):
        option.refusal = Refusal("A27", f"{action.counts_as} has {counted(action.per_turn, 'use')} a turn.")
    elif action.cost > fighter.ap:
        reason = f"{action.name} costs {action.cost} AP, and {fighter.name} has {fighter.ap}."
        option.refusal = Refusal("A22", reason)
    return option


def _aim(fight: Battle, fighter: Fighter, action: Action, target: Fighter, option: Option) -> None:
    """Add the move into reach, if one is needed, and say what the Action will do."""
    reach, at = actions.reach_of(fighter, action), fighter.at
    notes = []
    if not in_reach(fight, at, target.at, reach, fighter.span, target.span):
        path = way_into_reach(fight, fighter, target, reach, action.cost)
        if not path:
            option.refusal = _out_of_reach(fight, fighter, target, reach)
            return
        free, at = free_steps(fight, fighter), path[-1]
        option.cost = f"{action.cost + move_cost(fight, len(path), free)} AP"
        notes.append(f"moves up first for {move_price(fight, len(path), free)}")
    if action.rolls_attack:
        modifier = action.attack_bonus - close_range_penalty(fight, fighter, action, at)
        notes.append("down: no roll" if target.down else attack_roll(fight, fighter, modifier).describe())
    notes += [f"{adjustment} until Reset" for adjustment in action.adjusts_self]
    if action.at_table:
        notes.append("the GM gives the result")
    option.note = ", ".join(notes)


def _out_of_reach(fight: Battle, fighter: Fighter, target: Fighter, reach: int) -> Refusal:
    gap = apart(fighter.at, target.at, fighter.span, target.span)
    trouble = "is behind a wall" if gap <= reach else f"is {gap} steps away, past a range of {reach}"
    remedy = "this Round's move is made" if fight.moved else "no move into range leaves enough AP"
    return Refusal("A28", f"{target.name} {trouble}, and {remedy}.")


def _move_options(fight: Battle, mover: Fighter, key: str, free: int) -> list[Option]:
    """To a square of the player's choice, and then toward each of the others."""
    step_cost, grid = fight.settings.step_cost, fight.grid
    longest = free + mover.ap // step_cost
    cost = f"{step_cost} AP a step" + (f" after {free} free" if free else "")
    if key == MOVE:
        option = Option(key, "Move", "A26", kind="Move", cost=cost, aliases=["go", "walk", "step"])
    else:
        option = Option(key, "Paid move", "A25", kind="Move", cost=cost, note="keeps the Free Steps")
    if fight.moved or not longest:
        poor = Refusal("A26", f"A step costs {step_cost} AP, and {mover.name} has {mover.ap}.")
        option.refusal = _HAS_MOVED if fight.moved else poor
    elif grid is None:
        option.amount = Amount(1, longest, max(1, free), "steps", "A26")
    else:
        squares: list[Square] = []
        zones: dict[int, Zone] = {}
        for square, steps in grid.reachable(mover.at, longest, fight.taken_squares(mover), mover.span):
            price = move_cost(fight, steps, free)
            if price not in zones:
                paid = Zone("paid", "Paid", price, f"{price} AP", [])
                zones[price] = paid if price else Zone("free", "Free Steps", 0, "", [])
            zones[price].squares.append(square)
            squares.append(square)
        reason = f"That is not a free square within {counted(longest, 'step')} by an open way."
        option.destinations = Destinations(squares, "A24", reason, list(zones.values()))
        option.refusal = None if squares else _HEMMED_IN
    options = [option]
    for other in fight.fighters.values():
        if other.in_play() and gap_between(fight.grid, mover.at, other.at, mover.span, other.span) > 1:
            toward = Option(key, option.label, option.rule, other.id, other.name, "Move", cost)
            toward.aliases, toward.refusal = option.aliases, option.refusal
            if toward.refusal is None:
                toward.amount = Amount(1, longest, longest, "steps", "A26")
            options.append(toward)
    return options
