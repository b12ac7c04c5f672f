"""How a character's bot looks after itself and its allies."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import Square, apart, distance, gap_between
from roundkeeper.games.pause import lock_out, movement
from roundkeeper.games.pause.attacks import BRACE_COST, BRACE_TARGET
from roundkeeper.games.pause.bot_budget import attempt, budget, chance
from roundkeeper.games.pause.bot_fighting import count_within, foes_of, looks_mighty
from roundkeeper.games.pause.bot_mending import can_mend, could_mend_this_turn, is_at_work
from roundkeeper.games.pause.bot_powers import repertoire
from roundkeeper.games.pause.bot_travel import can_walk, travel
from roundkeeper.games.pause.breaks import mend_cost
from roundkeeper.games.pause.costs import action_surcharge, movement_surcharge
from roundkeeper.games.pause.dice import modifier
from roundkeeper.games.pause.health import critical_box, normal_health
from roundkeeper.games.pause.state import Fighter, Pause, Power

_ENOUGH_TO_BRACE: Final = 6


def rescue(pause: Pause, me: Fighter) -> Move | None:
    """Unlock an ally who is beside it, or go to one whom nobody is nearer to."""
    for ally in lock_out.locked_out_allies(pause, me):
        if lock_out.unlock_refusal(pause, me, ally) is None:
            score = me.sheet.perception
            return attempt(pause, me, "unlock", ally.id, lock_out.UNLOCK_COST, lock_out.UNLOCK_TARGET, score)
        if not ally.unlocks_in_round and _is_nearest(pause, me, ally):
            return travel(pause, me, ally.id, ally.at)
    return None


def _is_nearest(pause: Pause, me: Fighter, ally: Fighter) -> bool:
    """One who is at work on the Break stays there."""
    gap = apart(me.at, ally.at, me.span, ally.span)
    return not is_at_work(pause, me) and not any(
        other.side == me.side
        and other.standing()
        and apart(other.at, ally.at, other.span, ally.span) < gap
        and not is_at_work(pause, other)
        for other in pause.fighters.values()
    )


def heal(pause: Pause, me: Fighter) -> Move | None:
    """Only critical wounds cost PT, so only they are worth healing; most of all when that ends the cost."""
    cures = repertoire(pause, me).cures
    if len(cures) == 0 or could_mend_this_turn(pause, me):
        return None
    most, own = budget(pause, me), modifier(pause.settings, me.sheet.knowledge)
    best: Power | None = None
    patient, best_worth = me, 0
    for ally in pause.fighters.values():
        box = critical_box(pause, ally) if ally.damage and ally.side == me.side and ally.standing() else 0
        if not box:
            continue
        for power in cures:
            if power.rank <= most and power.reach >= apart(me.at, ally.at, me.span, ally.span):
                need = 2 + box + 3 * (ally.damage - power.amount < normal_health(ally))
                odds = chance(pause, power.rank, power.target_number, own, 0)
                worth = 1 + odds * power.amount * need // (power.rank + action_surcharge(pause, me))
                if worth > best_worth:
                    best, patient, best_worth = power, ally, worth
    if best is None:
        return None
    return attempt(pause, me, best.key, patient.id, best.rank, best.target_number, me.sheet.knowledge)


def brace(pause: Pause, me: Fighter) -> Move | None:
    """Worth a spare PT only against several foes who are yet to act, and whose light blows it would stop."""
    if me.braced or me.personal_time < _ENOUGH_TO_BRACE:
        return None
    foes = [foe for foe in foes_of(pause, me) if foe.id in pause.yet_to_act and not looks_mighty(foe)]
    if count_within(me, me.at, movement.WALK_SQUARES + 1, foes) < 2:
        return None
    return attempt(pause, me, "brace", "", BRACE_COST, BRACE_TARGET, me.sheet.health)


def get_clear(pause: Pause, me: Fighter) -> Move | None:
    """A walk costs one PT, and every foe that follows pays one too."""
    if pause.grid is None or not can_walk(pause, me):
        return None
    is_hurt, at_work = critical_box(pause, me) > 0, is_at_work(pause, me)
    if not (is_hurt or at_work):
        return None
    foes = foes_of(pause, me)
    crowd = count_within(me, me.at, 1, foes)
    if not crowd:
        return None
    could_still_try = at_work and budget(pause, me) > mend_cost(pause.the_break)
    if is_hurt and not could_still_try and _can_be_spared(pause, me):
        return _back_away(pause, me, foes)
    if at_work and crowd > 1 and not movement_surcharge(pause, me):
        return _sidestep(pause, me, foes, crowd)
    return None


def _can_be_spared(pause: Pause, me: Fighter) -> bool:
    """Whether somebody sounder is left to mend."""
    for ally in pause.active():
        if (
            ally.side == me.side
            and critical_box(pause, ally) < critical_box(pause, me)
            and can_mend(pause, ally)
        ):
            return True
    return False


def _back_away(pause: Pause, me: Fighter, foes: list[Fighter]) -> Move | None:
    """To the square that is farthest from any foe."""
    best, room = me.at, 1
    for square in movement.stops(pause, me, movement.WALK_SQUARES):
        while not count_within(me, square, room, foes):
            best, room = square, room + 1
    return _walk_to(me, best)


def _sidestep(pause: Pause, me: Fighter, foes: list[Fighter], crowd: int) -> Move | None:
    """Round the Break, to a square with at least two foes fewer beside it."""
    best, to_beat = me.at, crowd - 1
    for square in movement.stops(pause, me, movement.WALK_SQUARES):
        if gap_between(pause.grid, square, pause.the_break.at, me.span) <= 1:
            beside = count_within(me, square, 1, foes)
            if beside < to_beat:
                best, to_beat = square, beside
    return _walk_to(me, best)


def _walk_to(me: Fighter, square: Square) -> Move | None:
    return Move("walk", "", 0, square) if distance(square, me.at) else None
