"""How a bot gets somewhere: on foot, and by Exchange."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import Square, distance, gap_between, step_toward
from roundkeeper.games.pause import movement
from roundkeeper.games.pause.bot_budget import CERTAIN, best_stake, budget, chance
from roundkeeper.games.pause.bot_powers import repertoire
from roundkeeper.games.pause.costs import action_surcharge, dice_rolled, movement_surcharge, safely_spendable
from roundkeeper.games.pause.dice import modifier
from roundkeeper.games.pause.domains import filled_squares
from roundkeeper.games.pause.state import Fighter, Pause, Power

_GOOD_PACE: Final = 2 * CERTAIN
"""Two squares for a PT. Feet do three, but Exchange passes walls and foes, and leaves the move in hand."""


def can_walk(pause: Pause, me: Fighter) -> bool:
    return not pause.moved_this_turn and safely_spendable(me) >= walk_price(pause, me)


def walk_price(pause: Pause, me: Fighter) -> int:
    return movement.WALK_COST + movement_surcharge(pause, me)


def travel(pause: Pause, me: Fighter, goal: str, square: Square) -> Move | None:
    """The next step toward a square beside the goal; None if it is there, or can get no nearer this turn."""
    span = movement.span_of(pause, goal)
    steps = gap_between(pause.grid, me.at, square, me.span, span) - 1
    if steps <= 0:
        return None
    move = _exchange(pause, me, square, span, steps, _GOOD_PACE)
    if move is not None or not can_walk(pause, me):
        return move
    return _on_foot(pause, me, goal, square, span, steps) or _exchange(pause, me, square, span, steps, 1)


def _on_foot(pause: Pause, me: Fighter, goal: str, square: Square, span: int, steps: int) -> Move | None:
    if steps > movement.WALK_SQUARES and safely_spendable(me) >= movement.RUN_COST + movement_surcharge(
        pause, me
    ):
        return None if movement.is_hemmed_in(pause, me) else Move("run", goal, movement.RUN_COST)
    end = movement.head_for(pause, me, square, movement.WALK_SQUARES, span)
    return Move("walk", "", 0, end) if distance(end, me.at) else None


def _exchange(pause: Pause, me: Fighter, goal: Square, span: int, steps: int, least: int) -> Move | None:
    """The power with the best pace, if that is at least `least`."""
    leaps = repertoire(pause, me).leaps
    if len(leaps) == 0 or pause.grid is None:
        return None
    own, most = modifier(pause.settings, me.sheet.knowledge), budget(pause, me)
    surcharge = action_surcharge(pause, me)
    best: Power | None = None
    best_time, best_pace = 0, least - 1
    for power in leaps:
        time = best_stake(pause, power.rank, surcharge, power.target_number, own, 0, most)
        if time:
            odds = chance(pause, dice_rolled(pause, power.rank, time, surcharge), power.target_number, own, 0)
            pace = odds * min(power.reach, steps) // (time + surcharge)
            if pace > best_pace:
                best, best_time, best_pace = power, time, pace
    if best is None:
        return None
    wish = step_toward(me.at, goal, min(best.reach, steps))
    landing = pause.grid.nearest_free(wish, filled_squares(pause, me), me.span)
    if (
        not pause.grid.is_floor(landing)
        or distance(me.at, landing) > best.reach
        or gap_between(pause.grid, landing, goal, me.span, span) > steps
    ):
        return None
    return Move(best.key, me.id, best_time, landing)
