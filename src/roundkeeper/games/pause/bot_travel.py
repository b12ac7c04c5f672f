"""How a bot gets somewhere: on foot, and by Exchange."""

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import Square, distance, gap_between, step_toward
from roundkeeper.games.pause import movement
from roundkeeper.games.pause.bot_budget import budget, chance, commit, pool
from roundkeeper.games.pause.costs import action_surcharge, movement_surcharge, safely_spendable
from roundkeeper.games.pause.dice import discards, modifier
from roundkeeper.games.pause.domains import filled_squares, has_power
from roundkeeper.games.pause.state import TRAVEL, Fighter, Pause, Power


def travel(pause: Pause, me: Fighter, goal: str, square: Square) -> Move | None:
    """The next step toward a square beside the goal; None if it is there, or can get no nearer this turn."""
    span = movement.span_of(pause, goal)
    gap = gap_between(pause.grid, me.at, square, me.span, span)
    if gap <= 1:
        return None
    move = None if pause.moved_this_turn else _on_foot(pause, me, goal, square, gap)
    # Having walked, a square or two more is not worth a roll.
    if move is None and me.sheet.domains and (gap > movement.WALK_SQUARES or not pause.moved_this_turn):
        return _exchange(pause, me, square, span, gap)
    return move


def _on_foot(pause: Pause, me: Fighter, goal: str, square: Square, gap: int) -> Move | None:
    time = safely_spendable(me) - movement_surcharge(pause, me)
    if time < movement.WALK_COST:
        return None
    if gap > movement.WALK_SQUARES + 1 and time >= movement.RUN_COST:
        return None if movement.is_hemmed_in(pause, me) else Move("run", goal, movement.RUN_COST)
    end = movement.head_for(pause, me, square, movement.WALK_SQUARES, movement.span_of(pause, goal))
    return Move("walk", "", 0, end) if distance(end, me.at) else None


def _exchange(pause: Pause, me: Fighter, goal: Square, span: int, gap: int) -> Move | None:
    """The power that covers the most ground for each PT."""
    own, most = modifier(pause.settings, me.sheet.knowledge), budget(pause, me)
    if most <= 0:
        return None
    best: Power | None = None
    best_time = best_worth = 0
    for power in pause.catalogue.powers.values():
        usable = power.effect == TRAVEL and has_power(me, power)
        time = commit(pause, me, power.rank, 1, discards(own, 0), most) if usable else 0
        if time:
            odds = chance(pause, pool(pause, me, power.rank, time), power.target_number, own, 0)
            worth = odds * min(power.reach, gap - 1) // (time + action_surcharge(pause, me))
            if worth > best_worth:
                best, best_time, best_worth = power, time, worth
    if best is None or pause.grid is None:
        return None
    wish = step_toward(me.at, goal, min(best.reach, gap - 1))
    landing = pause.grid.nearest_free(wish, filled_squares(pause, me), me.span)
    if (
        not pause.grid.is_floor(landing)
        or distance(me.at, landing) > best.reach
        or gap_between(pause.grid, landing, goal, me.span, span) >= gap
    ):
        return None
    return Move(best.key, me.id, best_time, landing)
