"""Pause's default tactics. Nobody spends a last PT.

The party investigates, looks after its own and goes for the Break. Enemies go for whoever threatens it.
"""

from typing import Final

from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import apart, gap_between
from roundkeeper.engine.state import PARTY
from roundkeeper.games.pause import attacks, breaks, lock_out
from roundkeeper.games.pause.bot_budget import budget, commit
from roundkeeper.games.pause.bot_fighting import best_attack, pick_foe
from roundkeeper.games.pause.bot_searching import search
from roundkeeper.games.pause.bot_travel import travel
from roundkeeper.games.pause.costs import action_surcharge
from roundkeeper.games.pause.dice import discards, modifier
from roundkeeper.games.pause.domains import has_power
from roundkeeper.games.pause.health import critical_box
from roundkeeper.games.pause.state import BREAK_ID, HEAL, Fighter, Pause, Power

END_TURN: Final = Move("end")
_CHANGE_MODE: Final = Move("mode")
_MENDERS: Final = 3
_PLENTY: Final = 5
"""A character who holds more PT than this is starving the others."""


def choose_move(pause: Pause, me: Fighter) -> Move:
    if budget(pause, me) <= 0 and pause.moved_this_turn:
        return END_TURN
    return (_as_character(pause, me) if me.side == PARTY else _as_enemy(pause, me)) or END_TURN


def _as_enemy(pause: Pause, me: Fighter) -> Move | None:
    """Enemies come back when defeated, so they do not heal, and brace only if a crowd keeps them idle."""
    foe = pick_foe(pause, me)
    if foe is None:
        return None
    move = _fight(pause, me, foe)
    is_idle = (
        move is None
        and not pause.acted_this_turn
        and gap_between(pause.grid, me.at, foe.at, me.span, foe.span) > 1
    )
    return _give_time_back(pause, me, me.sheet.starting_time) if is_idle else move


def _as_character(pause: Pause, me: Fighter) -> Move | None:
    move = _mend(pause, me) or _investigate(pause, me) or _rescue(pause, me) or _heal(pause, me)
    move = move or search(pause, me)
    if move is not None:
        return move
    can_mend = _can_mend(pause, me)
    is_mender = can_mend and (me.tool_mode or _is_mender(pause, me))
    foe = None if is_mender else pick_foe(pause, me)
    if foe is not None:
        move = _fight(pause, me, foe) if me.has_weapon_ready() else _change_mode(pause, me)
    elif can_mend:
        move = _go_to_break(pause, me) or _brace(pause, me) or _attack_with_surplus(pause, me)
    return move or _give_time_back(pause, me, _PLENTY)


def _attack_with_surplus(pause: Pause, me: Fighter) -> Move | None:
    """A mender saves up for the Break, and fights only with what is over."""
    foe = pick_foe(pause, me) if me.personal_time > _PLENTY else None
    return None if foe is None else best_attack(pause, me, foe)


def _roll(
    pause: Pause, me: Fighter, action: str, target: str, listed: int, wanted: int, score: int
) -> Move | None:
    """An action that nobody opposes, with `wanted` dice that count if it can afford them."""
    lost = discards(modifier(pause.settings, score), 0)
    time = commit(pause, me, listed, wanted, lost, budget(pause, me))
    return Move(action, target, time) if time else None


def _mend(pause: Pause, me: Fighter) -> Move | None:
    if breaks.mend_refusal(pause, me) is not None:
        return None
    the_break = pause.the_break
    score = me.sheet.trait(the_break.cure_trait)
    return _roll(pause, me, "mend", "", breaks.mend_cost(the_break), 2, score)


def _investigate(pause: Pause, me: Fighter) -> Move | None:
    if pause.the_break.is_understood() or breaks.investigate_refusal(pause) is not None:
        return None
    return _roll(pause, me, "investigate", "", breaks.INVESTIGATE_COST, 2, me.sheet.perception)


def _can_mend(pause: Pause, me: Fighter) -> bool:
    """Until the cure is known, anyone with an Anchor may hope to."""
    the_break = pause.the_break
    if pause.is_fogged(the_break.at):
        return False
    if the_break.is_understood():
        return breaks.has_the_means(the_break, me)
    return not the_break.hidden and bool(me.sheet.anchor)


def _claim(pause: Pause, fighter: Fighter) -> int:
    """How good a choice of mender it is: skilled, sound, near and ready."""
    the_break = pause.the_break
    score = fighter.sheet.trait(the_break.cure_trait) if the_break.is_understood() else fighter.sheet.strength
    return (
        2 * score
        + 3 * fighter.tool_mode
        - 2 * critical_box(pause, fighter)
        - apart(fighter.at, the_break.at, fighter.span) // 3
    )


def _is_mender(pause: Pause, me: Fighter) -> bool:
    """The best few go for the Break, while the rest hold off the enemy."""
    mine, better, listed_before = _claim(pause, me), 0, True
    for ally in pause.fighters.values():
        if ally is me:
            listed_before = False
        elif ally.side == PARTY and ally.standing() and _can_mend(pause, ally):
            theirs = _claim(pause, ally)
            better += theirs > mine or (theirs == mine and listed_before)
            if better == _MENDERS:
                return False
    return True


def _go_to_break(pause: Pause, me: Fighter) -> Move | None:
    the_break = pause.the_break
    if gap_between(pause.grid, me.at, the_break.at, me.span) > 1:
        return travel(pause, me, BREAK_ID, the_break.at)
    needs_tools = the_break.is_understood() and not the_break.cure_domain and not me.tool_mode
    return _change_mode(pause, me) if needs_tools else None


def _change_mode(pause: Pause, me: Fighter) -> Move | None:
    return _CHANGE_MODE if budget(pause, me) >= attacks.MODE_COST else None


def _rescue(pause: Pause, me: Fighter) -> Move | None:
    """Unlock an ally who is beside it, or go to one whom nobody is nearer to."""
    for ally in lock_out.locked_out_allies(pause, me):
        if lock_out.unlock_refusal(pause, me, ally) is None:
            return _roll(pause, me, "unlock", ally.id, lock_out.UNLOCK_COST, 3, me.sheet.perception)
        if not ally.unlocks_in_round and _is_nearest(pause, me, ally):
            return travel(pause, me, ally.id, ally.at)
    return None


def _is_nearest(pause: Pause, me: Fighter, ally: Fighter) -> bool:
    """One who is at work on the Break stays there."""
    gap = apart(me.at, ally.at, me.span, ally.span)
    return not _is_at_work(pause, me) and not any(
        other.side == me.side
        and other.standing()
        and apart(other.at, ally.at, other.span, ally.span) < gap
        and not _is_at_work(pause, other)
        for other in pause.fighters.values()
    )


def _is_at_work(pause: Pause, fighter: Fighter) -> bool:
    the_break = pause.the_break
    return (
        the_break.is_understood()
        and _can_mend(pause, fighter)
        and gap_between(pause.grid, fighter.at, the_break.at, fighter.span) <= 1
    )


def _heal(pause: Pause, me: Fighter) -> Move | None:
    """Only critical wounds cost PT, so only they are worth healing."""
    if not me.sheet.domains or budget(pause, me) <= 0:
        return None
    for ally in pause.fighters.values():
        if ally.damage and ally.side == me.side and ally.standing() and critical_box(pause, ally):
            power = _best_cure(pause, me, apart(me.at, ally.at, me.span, ally.span))
            if power is not None:
                return _roll(pause, me, power.key, ally.id, power.rank, 1, me.sheet.knowledge)
    return None


def _best_cure(pause: Pause, me: Fighter, gap: int) -> Power | None:
    most, best = budget(pause, me), None
    for power in pause.catalogue.powers.values():
        usable = power.rank <= most and power.reach >= gap and power.effect == HEAL and has_power(me, power)
        if usable and (best is None or power.amount > best.amount):
            best = power
    return best


def _fight(pause: Pause, me: Fighter, foe: Fighter) -> Move | None:
    attack = best_attack(pause, me, foe)
    if attack is not None:
        return attack
    if me.sheet.ranged_damage and attacks.in_sight(pause, me, foe):
        return _brace(pause, me)
    return travel(pause, me, foe.id, foe.at) or _brace(pause, me)


def _brace(pause: Pause, me: Fighter) -> Move | None:
    """Worth a PT only while a foe beside it has yet to act."""
    if me.braced or me.side != PARTY:
        return None
    for fighter_id in pause.yet_to_act:
        other = pause.fighters[fighter_id]
        if (
            other.side != me.side
            and other.standing()
            and gap_between(pause.grid, me.at, other.at, me.span, other.span) <= 1
        ):
            return _roll(pause, me, "brace", "", attacks.BRACE_COST, 1, me.sheet.health)
    return None


def _give_time_back(pause: Pause, me: Fighter, kept: int) -> Move | None:
    """With nothing better to do, spend a hoard on bracing: recovery passes it to those who need it."""
    spare = min(me.personal_time - kept - action_surcharge(pause, me), MOST_DICE - 1)
    if me.braced or spare <= 0 or _is_at_work(pause, me):
        return None
    return _roll(pause, me, "brace", "", attacks.BRACE_COST, spare, me.sheet.health)
