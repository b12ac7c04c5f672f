"""How a character's bot gets to the Break and mends it. It learns the cure when its player does."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import apart, gap_between
from roundkeeper.games.pause import attacks, breaks, lock_out
from roundkeeper.games.pause.bot_budget import LARGEST_POOL, attempt, budget, may_save, raised
from roundkeeper.games.pause.bot_styles import Style
from roundkeeper.games.pause.bot_travel import travel, walk_price
from roundkeeper.games.pause.costs import action_surcharge
from roundkeeper.games.pause.dice import modifier
from roundkeeper.games.pause.movement import WALK_SQUARES
from roundkeeper.games.pause.state import BREAK_ID, Fighter, Pause

_CHANGE_MODE: Final = Move("mode")
_GUESSED_SUCCESSES: Final = 4
_IN_THE_THICK: Final = 4
_WITHIN_A_DASH: Final = 12
"""Both in squares from the Break."""
_HARMLESS_TN: Final = 4
"""Players judge an enemy by its TN: each point over this is a match for one character."""
_ENOUGH_TO_GO_IN: Final = 7
"""The PT to get there, turn to tools, try once and keep the last."""


def can_mend(pause: Pause, me: Fighter) -> bool:
    """Until the cure is known, anyone with an Anchor may hope to."""
    the_break = pause.the_break
    if the_break.hidden or pause.is_fogged(the_break.at):
        return False
    return breaks.has_the_means(the_break, me) if the_break.is_understood() else bool(me.sheet.anchor)


def is_at_work(pause: Pause, fighter: Fighter) -> bool:
    the_break = pause.the_break
    return (
        gap_between(pause.grid, fighter.at, the_break.at, fighter.span) <= 1
        and the_break.is_understood()
        and can_mend(pause, fighter)
    )


def successes_to_go(pause: Pause) -> int:
    the_break = pause.the_break
    return (
        the_break.successes_needed - the_break.successes if the_break.is_understood() else _GUESSED_SUCCESSES
    )


def could_mend_this_turn(pause: Pause, me: Fighter) -> bool:
    """With a walk and a change to tools first, if need be."""
    the_break = pause.the_break
    if not the_break.is_understood() or the_break.mended_in_round == pause.round or not can_mend(pause, me):
        return False
    steps = apart(me.at, the_break.at, me.span) - 1
    price = breaks.mend_cost(the_break) + (walk_price(pause, me) if steps > 0 else 0)
    if not (me.tool_mode or the_break.cure_domain):
        price += attacks.MODE_COST + action_surcharge(pause, me)
    return steps <= (0 if pause.moved_this_turn else WALK_SQUARES) and price <= budget(pause, me)


def mend(pause: Pause, me: Fighter, style: Style) -> Move | None:
    if breaks.mend_refusal(pause, me) is not None:
        return None
    the_break = pause.the_break
    listed, score = breaks.mend_cost(the_break), me.sheet.trait(the_break.cure_trait)
    move = attempt(pause, me, "mend", "", listed, the_break.target_number, score)
    if move is None or successes_to_go(pause) > 1:
        return move
    if _would_lose_an_ally(pause, me, style):
        return Move("end")
    # There is nothing left to save for. Several small tries are better only if each has a free re-roll.
    most = budget(pause, me)
    if modifier(pause.settings, score) > 0 and not action_surcharge(pause, me) and most >= 2 * move.amount:
        return move
    return raised(pause, move, min(most, LARGEST_POOL))


def _would_lose_an_ally(pause: Pause, me: Fighter, style: Style) -> bool:
    """An unlocking that is still under way when the Pause ends saves nobody (P83)."""
    for ally in lock_out.locked_out_allies(pause, me):
        if ally.unlocks_in_round:
            return style.waits_for_unlocking or all(one.side == me.side for one in pause.active())
    return False


def should_hang_back(pause: Pause, me: Fighter, style: Style) -> bool:
    """Whoever reaches a guarded Break first, with no PT left, takes every blow for nothing."""
    the_break = pause.the_break
    gap = apart(me.at, the_break.at, me.span)
    # Investigating keeps time flowing. After that, a long wait would only be rounds in which nobody acts.
    last_round = style.hangs_back if the_break.is_understood() else 2 * style.hangs_back
    if pause.round > last_round or not _IN_THE_THICK < gap <= _WITHIN_A_DASH or not may_save(pause, me):
        return False
    if me.personal_time >= _ENOUGH_TO_GO_IN:
        return False
    is_guarded, odds = False, 0
    for other in pause.active():
        theirs = apart(other.at, the_break.at, other.span)
        if other.side != me.side:
            is_guarded = is_guarded or theirs < gap
            odds += max(1, other.sheet.target_number - _HARMLESS_TN)
        elif theirs <= 1:
            return False
        else:
            odds -= 1
    return is_guarded and odds > 0


def go_to_break(pause: Pause, me: Fighter) -> Move | None:
    the_break = pause.the_break
    if gap_between(pause.grid, me.at, the_break.at, me.span) > 1:
        return travel(pause, me, BREAK_ID, the_break.at)
    needs_tools = the_break.is_understood() and not the_break.cure_domain and not me.tool_mode
    return change_mode(pause, me) if needs_tools else None


def change_mode(pause: Pause, me: Fighter) -> Move | None:
    return _CHANGE_MODE if budget(pause, me) >= attacks.MODE_COST else None
