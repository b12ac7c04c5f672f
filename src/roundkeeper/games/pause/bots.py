"""Pause's default tactics: go for the Break, look after allies, focus fire, and keep the last PT."""

from typing import Final

from roundkeeper.engine.options import Move
from roundkeeper.engine.squares import distance
from roundkeeper.engine.state import PARTY
from roundkeeper.games.pause import attacks, breaks, lock_out, movement
from roundkeeper.games.pause.costs import (
    action_surcharge,
    least_with_a_chance,
    movement_surcharge,
    safely_spendable,
)
from roundkeeper.games.pause.dice import discards, modifier
from roundkeeper.games.pause.domains import powers_of
from roundkeeper.games.pause.health import critical_box, full_health
from roundkeeper.games.pause.state import BREAK_ID, HEAL, Fighter, Pause, Power

END_TURN: Final = Move("end")
_CHANGE_MODE: Final = Move("mode")
_MENDERS: Final = 2


def choose_move(pause: Pause, me: Fighter) -> Move:
    move = None
    if me.side == PARTY:
        move = _work_on_break(pause, me) or _unlock(pause, me) or _heal(pause, me) or _go_to_break(pause, me)
    return move or _fight(pause, me) or END_TURN


def _commit(
    pause: Pause, me: Fighter, listed: int, wanted: int, own: int, opposing: int = 0, walk: int = 0
) -> int:
    """How many PT to roll, aiming for `wanted`; 0 if it cannot afford to have a chance."""
    surcharge = action_surcharge(pause, me)
    budget = safely_spendable(me) - surcharge - walk
    discarded = discards(own, opposing)
    least = least_with_a_chance(pause, listed, surcharge, discarded)
    if not least or least > budget:
        return 0
    return least if pause.settings.rolls_listed_cost else max(least, min(wanted + discarded, budget))


def _work_on_break(pause: Pause, me: Fighter) -> Move | None:
    the_break = pause.the_break
    if not the_break.is_understood():
        if breaks.investigate_refusal(pause) is not None:
            return None
        time = _commit(pause, me, breaks.INVESTIGATE_COST, 1, modifier(pause.settings, me.sheet.perception))
        return Move("investigate", "", time) if time else None
    if breaks.mend_refusal(pause, me) is None:
        time = _commit(pause, me, breaks.mend_cost(the_break), 3, breaks.mend_modifier(pause, me))
        return Move("mend", "", time) if time else END_TURN
    needs_tools = not the_break.cure_domain and bool(me.sheet.anchor) and not me.tool_mode
    if needs_tools and distance(me.at, the_break.at) <= 1 and _is_mender(pause, me):
        return _change_mode(pause, me)
    return None


def _change_mode(pause: Pause, me: Fighter) -> Move | None:
    return _CHANGE_MODE if safely_spendable(me) >= attacks.MODE_COST + action_surcharge(pause, me) else None


def _is_mender(pause: Pause, me: Fighter) -> bool:
    """The best two at the cure go for the Break, while the rest hold off the enemy."""
    the_break = pause.the_break
    if not breaks.has_the_means(the_break, me):
        return False
    mine = me.sheet.trait(the_break.cure_trait)
    better, listed_before = 0, True
    for ally in pause.fighters.values():
        if ally is me:
            listed_before = False
        elif ally.side == PARTY and ally.standing() and breaks.has_the_means(the_break, ally):
            theirs = ally.sheet.trait(the_break.cure_trait)
            better += theirs > mine or (theirs == mine and listed_before)
    return better < _MENDERS


def _go_to_break(pause: Pause, me: Fighter) -> Move | None:
    gap = distance(me.at, pause.the_break.at)
    if pause.moved_this_turn or gap <= 1 or pause.the_break.hidden or not _is_mender(pause, me):
        return None
    return _close_in(pause, me, BREAK_ID, gap)


def _close_in(pause: Pause, me: Fighter, goal: str, gap: int) -> Move | None:
    budget = safely_spendable(me) - movement_surcharge(pause, me)
    if gap > movement.WALK_SQUARES + 1 and budget >= movement.RUN_COST:
        return Move("run", goal, movement.RUN_COST)
    if budget >= movement.WALK_COST and not movement.is_hemmed_in(pause, me):
        return Move("walk", goal)
    return None


def _unlock(pause: Pause, me: Fighter) -> Move | None:
    for ally in lock_out.locked_out_allies(pause, me):
        if lock_out.unlock_refusal(me, ally) is None:
            time = _commit(pause, me, lock_out.UNLOCK_COST, 3, modifier(pause.settings, me.sheet.perception))
            return Move("unlock", ally.id, time) if time else None
    return None


def _heal(pause: Pause, me: Fighter) -> Move | None:
    for ally in pause.fighters.values():
        if ally.damage and ally.side == me.side and ally.standing() and critical_box(pause, ally):
            power = _best_cure(pause, me, distance(me.at, ally.at))
            if power is not None:
                time = _commit(
                    pause, me, power.rank, power.rank, modifier(pause.settings, me.sheet.knowledge)
                )
                if time:
                    return Move(power.key, ally.id, time)
    return None


def _best_cure(pause: Pause, me: Fighter, gap: int) -> Power | None:
    budget = safely_spendable(me) - action_surcharge(pause, me)
    best = None
    for power in powers_of(pause, me):
        usable = power.effect == HEAL and power.rank <= budget and power.reach >= gap
        if usable and (best is None or power.amount > best.amount):
            best = power
    return best


def _fight(pause: Pause, me: Fighter) -> Move | None:
    foe = _pick_foe(pause, me)
    if foe is None:
        return None
    gap = distance(me.at, foe.at)
    mending = me.side == PARTY and _is_mender(pause, me)
    if not me.has_weapon_ready():
        return _brace(pause, me, gap) if mending else _change_mode(pause, me)
    attack = _attack(pause, me, foe, gap)
    if attack is not None:
        return attack
    stands_off = me.sheet.ranged_damage > 0 and attacks.in_sight(pause, me, foe)
    if gap > 1 and not (pause.moved_this_turn or mending or stands_off):
        return _close_in(pause, me, foe.id, gap)
    return _brace(pause, me, gap)


def _pick_foe(pause: Pause, me: Fighter) -> Fighter | None:
    """Of those in easy reach, the one nearest to falling; else the nearest."""
    reach = 6 if me.sheet.ranged_damage else 1 if pause.moved_this_turn else movement.WALK_SQUARES + 1
    best, best_score = None, 0
    for foe in pause.fighters.values():
        if foe.side != me.side and foe.standing():
            gap = distance(me.at, foe.at)
            score = 100 * max(0, gap - reach) + full_health(foe) - foe.damage + 4 * foe.sheet.target_number
            score += 3 * (gap > 1) + 6 * foe.braced
            score -= 8 * (foe.side == PARTY and distance(foe.at, pause.the_break.at) <= 1)
            if best is None or score < best_score:
                best, best_score = foe, score
    return best


def _attack(pause: Pause, me: Fighter, foe: Fighter, gap: int) -> Move | None:
    opposing = modifier(pause.settings, foe.sheet.health)
    if me.sheet.melee_damage and (gap <= 1 or attacks.walks_into_reach(pause, me, foe)):
        walk = 0 if gap <= 1 else movement.WALK_COST + movement_surcharge(pause, me)
        own = modifier(pause.settings, me.sheet.strength)
        time = _commit(pause, me, attacks.MELEE_COST, attacks.MELEE_COST, own, opposing, walk)
        if time:
            return Move("melee", foe.id, time)
    if me.sheet.ranged_damage and attacks.in_sight(pause, me, foe):
        cost = attacks.ranged_cost(foe)
        time = _commit(pause, me, cost, cost, modifier(pause.settings, me.sheet.agility), opposing)
        if time:
            return Move("ranged", foe.id, time)
    return None


def _brace(pause: Pause, me: Fighter, gap: int) -> Move | None:
    if me.braced or gap > 1 or not pause.yet_to_act:
        return None
    time = _commit(pause, me, attacks.BRACE_COST, 1, modifier(pause.settings, me.sheet.health))
    return Move("brace", "", time) if time else None
