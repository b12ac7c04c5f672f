"""Paying AP, Free Steps and moving."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import ANY_LENGTH, NOWHERE, Square, square_name
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import counted
from roundkeeper.games.action_points.catalogue import FREE_STEPS, MOVE
from roundkeeper.games.action_points.paths import has_room_beside, in_reach, route, route_to
from roundkeeper.games.action_points.state import Battle, Fighter

_A_CROWD: Final = 8
"""Fewer than so many seldom hem anyone in."""

_PAYS_TO_MOVE: Final = Event("A26", "{0} moves {1:step|steps}{2} for {3}.")
_TAKES_FREE_STEPS: Final = Event("A25", "{0} moves {1:step|steps}{2} for {3}; the AP counter turns red.")
_NO_WAY: Final = Event("A24", "{0} finds no way nearer to {1}.")


def pay(fight: Battle, fighter: Fighter, cost: int) -> None:
    """Charge for one move or Action."""
    fighter.ap -= cost
    fighter.spent += cost
    fight.actions += 1
    fight.stirred = True


def usual_free_steps(fight: Battle, mover: Fighter) -> int:
    return max(0, fight.settings.free_steps + mover.track(FREE_STEPS))


def free_steps(fight: Battle, mover: Fighter) -> int:
    return usual_free_steps(fight, mover) if mover.free_steps_green else 0


def longest_move(fight: Battle, mover: Fighter, ap: int) -> int:
    """How many steps it can take in this go with its Free Steps and that many AP."""
    return 0 if fight.moved else free_steps(fight, mover) + ap // fight.settings.step_cost


def move_cost(fight: Battle, steps: int, free: int) -> int:
    return max(0, steps - free) * fight.settings.step_cost


def move_price(fight: Battle, steps: int, free: int) -> str:
    """`2 Free Steps and 1 AP`."""
    cost = move_cost(fight, steps, free)
    parts = [counted(min(steps, free), "Free Step") if free else "", f"{cost} AP" if cost else ""]
    return " and ".join([part for part in parts if part])


def way_into_reach(fight: Battle, mover: Fighter, target: Fighter, reach: int, cost: int) -> list[Square]:
    """The move that brings a target into reach and leaves `cost` for the Action; empty if there is none."""
    longest = longest_move(fight, mover, mover.ap - cost)
    if longest <= 0 or (reach == 1 and len(fight.fighters) > _A_CROWD and not has_room_beside(fight, target)):
        return []
    path = route(fight, mover, [target], reach, longest)
    return path if path and in_reach(fight, path[-1], target.at, reach, mover.span, target.span) else []


def way_toward(fight: Battle, mover: Fighter, target: Fighter) -> list[Square]:
    return route(fight, mover, [target], 1, ANY_LENGTH)


def walk(fight: Battle, table: Table, mover: Fighter, square: Square, steps: int, free: int) -> None:
    pay(fight, mover, move_cost(fight, steps, free))
    fight.moved = True
    mover.at = square
    if free:
        mover.free_steps_green = False
    if table.listening:
        where = "" if fight.grid is None else f" to {square_name(square)}"
        event = _TAKES_FREE_STEPS if free else _PAYS_TO_MOVE
        table.say(event, mover, steps, where, move_price(fight, steps, free))


def take_move(fight: Battle, table: Table, mover: Fighter, move: Move) -> None:
    """To a square, toward someone, or without a map just so many steps."""
    free = free_steps(fight, mover) if move.action == MOVE else 0
    if fight.grid is None:
        walk(fight, table, mover, NOWHERE, move.amount, free)
        return
    if move.target:
        path = way_toward(fight, mover, fight.fighters[move.target])[: move.amount]
    else:
        path = route_to(fight, mover, move.square)
    if path:
        walk(fight, table, mover, path[-1], len(path), free)
    else:
        table.say(_NO_WAY, mover, fight.fighters[move.target])
