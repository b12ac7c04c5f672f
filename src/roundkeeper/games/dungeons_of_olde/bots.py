"""The default tactics: get up, tend the hurt, keep a weapon that suits the range, focus fire and close in.

The party's bots play as its players would have to, so they go by nothing that is secret.
"""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import Square, apart
from roundkeeper.games.dungeons_of_olde import hands
from roundkeeper.games.dungeons_of_olde.actions import POOL_KEYS
from roundkeeper.games.dungeons_of_olde.arms import (
    can_shoot,
    penalty_from,
    style_bonus,
    usual_use,
    weapon_bonus,
)
from roundkeeper.games.dungeons_of_olde.attacks import Way, ways_to_strike
from roundkeeper.games.dungeons_of_olde.budget import may_take
from roundkeeper.games.dungeons_of_olde.catalogue import (
    DEFENSE,
    ENEMY,
    FINESSE,
    FRIGHTENED,
    SELF,
    Deed,
    Use,
    Weapon,
)
from roundkeeper.games.dungeons_of_olde.edition import RUNNING, STEPPING
from roundkeeper.games.dungeons_of_olde.editions import (
    FIRST_AID,
    PICK_UP,
    PLAIN_ATTACK,
    RECOVER,
    RESET_BY_HAND,
    RISE,
    SWAP,
)
from roundkeeper.games.dungeons_of_olde.magic import act_of, can_aim, drained, known_deeds
from roundkeeper.games.dungeons_of_olde.movement import MOVE, RUN, STEP, free_steps, longest_move, rising
from roundkeeper.games.dungeons_of_olde.paths import in_reach, is_engaged, reachable, route, route_toward
from roundkeeper.games.dungeons_of_olde.state import UPRIGHT, Crisis, Fighter

PASS: Final = "pass"
DONE: Final = "done"
_PASSING: Final = Move(PASS)
_DONE: Final = Move(DONE)

# What it takes an enemy's unknown numbers to be.
_USUAL_HP: Final = 9
_USUAL_DEFENSE: Final = 7
_USUAL_ARMOR: Final = 1

_WIDEST_LEAD: Final = 7
_CHANCES: Final = [min(95, max(5, 53 + 7 * lead)) for lead in range(-_WIDEST_LEAD, _WIDEST_LEAD + 1)]
"""Roughly, of hitting, by how far the attacker leads."""
_POOR_SHOT: Final = 6
"""A penalty that it would rather walk off."""
_EXPOSURE: Final = 45
"""What a point of its own Defense is worth, in the units of `_worth`."""
_FAR: Final = 100
_NEAR: Final = 3
_BOWSHOT: Final = 8


def choose_move(fight: Crisis, me: Fighter) -> Move:
    foe = _pick_foe(fight, me)
    if foe is None:
        return _DONE
    if me.hindrances & FRIGHTENED:
        return _flee(fight, me) or _DONE
    if me.posture != UPRIGHT and not fight.gait and may_take(fight, me, rising(fight, me)):
        return Move(RISE)
    move = _use_magic(fight, me, foe) if me.items or me.sheet.spells else None
    move = move or _give_aid(fight, me, foe) or _ready_weapon(fight, me, foe) or _fight(fight, me, foe)
    # Stuck at the back of a crowd, it would otherwise look for a way and pass in every Round.
    return move or (_PASSING if fight.freed or fight.gait or fight.reloaded else _DONE)


def _pick_foe(fight: Crisis, me: Fighter) -> Fighter | None:
    """Of those whom it can strike without paying to move, the one nearest to falling; else the nearest."""
    use, free = usual_use(fight, me), free_steps(fight, me)
    best, best_score = None, 0
    for foe in fight.fighters.values():
        if foe.side != me.side and foe.standing():
            hp = foe.hp if foe.public() else _USUAL_HP - foe.damage_taken
            score, gap = (
                min(30, max(-30, hp + foe.until_reset[DEFENSE])),
                apart(me.at, foe.at, me.span, foe.span),
            )
            if use.base_range:
                score += 3 * penalty_from(fight, me, me.at, use, foe) + (gap if gap > use.reach else 0)
            elif gap > use.reach:
                score += 3 + _FAR * max(0, gap - use.reach - free)
            if best is None or score < best_score:
                best, best_score = foe, score
    return best


def _flee(fight: Crisis, me: Fighter) -> Move | None:
    foes = [one for one in fight.fighters.values() if one.side != me.side and one.standing()]
    best, widest = me.at, min([apart(me.at, foe.at, me.span, foe.span) for foe in foes])
    for square, _ in reachable(fight, me, longest_move(fight, me, RUNNING, free_steps(fight, me))):
        gap = min([apart(square, foe.at, me.span, foe.span) for foe in foes])
        if gap > widest:
            best, widest = square, gap
    return None if best == me.at else Move(MOVE, "", 0, best)


def _use_magic(fight: Crisis, me: Fighter, foe: Fighter) -> Move | None:
    out_of_power = False
    for deed in known_deeds(fight, me):
        if deed.is_spell and deed.power > me.power[deed.pool]:
            out_of_power = True
            continue
        target = _target_for(fight, me, deed, foe)
        if target is not None and may_take(fight, me, act_of(fight, deed)):
            return Move(deed.key, "" if deed.aim == SELF else target.id)
    edition = fight.edition()
    if (
        out_of_power
        and apart(me.at, foe.at, me.span, foe.span) > _NEAR
        and may_take(fight, me, edition.acts[RECOVER])
    ):
        for pool in drained(fight, me, edition.recovers) if not usual_use(fight, me).base_range else []:
            return Move(RECOVER, POOL_KEYS[pool])
    return None


def _target_for(fight: Crisis, me: Fighter, deed: Deed, foe: Fighter) -> Fighter | None:
    if deed.aim == ENEMY:
        is_of_use = deed.damage is not None or (deed.effect != "" and foe.running(deed.effect) is None)
        return foe if is_of_use and in_reach(fight, me.at, foe.at, deed.reach, me.span, foe.span) else None
    if deed.heal is None and not deed.ends:
        # A boon is for while there is nobody to hit.
        is_idle = fight.round <= 1 if fight.grid is None else apart(me.at, foe.at, me.span, foe.span) > _NEAR
        return me if deed.effect and is_idle and me.running(deed.effect) is None else None
    for ally in fight.fighters.values():
        if (
            _needs(ally, deed)
            and can_aim(me, deed, ally)
            and in_reach(fight, me.at, ally.at, deed.reach, me.span, ally.span)
        ):
            return ally
    return None


def _needs(ally: Fighter, cure: Deed) -> bool:
    for name in cure.ends:
        if ally.running(name) is not None:
            return True
    return cure.heal is not None and 5 * ally.hp <= 2 * ally.sheet.hp


def _give_aid(fight: Crisis, me: Fighter, foe: Fighter) -> Move | None:
    """To a friend who is about to die, or to any who is dying while no enemy is near."""
    for ally in fight.fighters.values():
        if ally.dying and ally.side == me.side and ally.in_play():
            is_urgent = ally.hp + ally.sheet.hp <= 2
            if (is_urgent or apart(me.at, foe.at, me.span, foe.span) > _NEAR) and may_take(
                fight, me, fight.edition().acts[FIRST_AID]
            ):
                if in_reach(fight, me.at, ally.at, 1, me.span, ally.span):
                    return Move(FIRST_AID, ally.id)
                path = route(fight, me, ally.at, 1, free_steps(fight, me), ally.span)
                if path:
                    return Move(MOVE, "", 0, path[-1])
    return None


def _ready_weapon(fight: Crisis, me: Fighter, foe: Fighter) -> Move | None:
    """An archer with an enemy adjacent steps back if that is free, or else draws a hand weapon."""
    use, acts = usual_use(fight, me), fight.edition().acts
    if (
        use.damage is None
        and fight.dropped
        and hands.is_empty_handed(me)
        and may_take(fight, me, acts[PICK_UP])
    ):
        for thing in hands.at_hand(fight, me):
            return Move(PICK_UP, thing.id)
    crowded = use.base_range > 0 and is_engaged(fight, me, me.at)
    if crowded and free_steps(fight, me):
        for square, _ in reachable(fight, me, free_steps(fight, me)):
            if not is_engaged(fight, me, square) and not penalty_from(fight, me, square, use, foe):
                return Move(MOVE, "", 0, square)
    for weapon in me.spare_weapons:
        if _is_better(fight, me, weapon, crowded, apart(me.at, foe.at, me.span, foe.span)) and may_take(
            fight, me, acts[SWAP]
        ):
            return Move(SWAP, hands.spare_keys(me)[weapon.name])
    return None


def _is_better(fight: Crisis, me: Fighter, spare: Weapon, crowded: bool, gap: int) -> bool:
    use = usual_use(fight, me)
    if spare.blows:
        return spare.blows[0].damage is not None and (crowded or use.damage is None)
    shoots = spare.shot is not None and can_shoot(fight, me, spare.shot) and not use.base_range
    return shoots and not is_engaged(fight, me, me.at) and (use.damage is None or gap > _BOWSHOT)


def _fight(fight: Crisis, me: Fighter, foe: Fighter) -> Move | None:
    use = usual_use(fight, me)
    if use.base_range and not fight.gait and penalty_from(fight, me, me.at, use, foe) >= _POOR_SHOT:
        move = _find_a_better_shot(fight, me, use, foe)
        if move is not None:
            return move
    way = best_way(fight, me, foe, ways_to_strike(fight, me, foe))
    if way is not None:
        return _begin(me, foe, way)
    reset = hands.resetting(fight, me)
    if reset is not None and may_take(fight, me, reset):
        return Move(RESET_BY_HAND)
    if fight.gait or in_reach(fight, me.at, foe.at, use.reach, me.span, foe.span):
        return None
    path = route_toward(fight, me, foe, use.reach)
    return _advance(fight, me, path) if path else _strike_anyone(fight, me)


def _begin(me: Fighter, foe: Fighter, way: Way) -> Move:
    """The first part of it. The rest is weighed again from there."""
    if way.free:
        return Move(MOVE, "", 0, way.path[way.free - 1])
    if way.gait:
        return Move(RUN if way.gait == RUNNING else STEP, "", 0, way.path[-1])
    return Move(way.style.key if way.is_plain(me) else PLAIN_ATTACK, foe.id)


def _strike_anyone(fight: Crisis, me: Fighter) -> Move | None:
    for foe in fight.fighters.values():
        if foe.side != me.side and foe.standing():
            way = best_way(fight, me, foe, ways_to_strike(fight, me, foe))
            if way is not None:
                return _begin(me, foe, way)
    return None


def _find_a_better_shot(fight: Crisis, me: Fighter, use: Use, foe: Fighter) -> Move | None:
    best, least = me.at, penalty_from(fight, me, me.at, use, foe)
    for square, _ in reachable(fight, me, free_steps(fight, me) or longest_move(fight, me, STEPPING, 0)):
        penalty = penalty_from(fight, me, square, use, foe)
        if penalty < least and apart(square, foe.at, me.span, foe.span) <= use.reach:
            best, least = square, penalty
            if not penalty:
                break
    return None if best == me.at else Move(MOVE, "", 0, best)


def _advance(fight: Crisis, me: Fighter, path: list[Square]) -> Move | None:
    """It Runs only where that leaves it well short of the enemy."""
    free = free_steps(fight, me)
    running = longest_move(fight, me, RUNNING, free)
    steps = (
        running if len(path) > running + _NEAR else min(len(path), longest_move(fight, me, STEPPING, free))
    )
    return Move(MOVE, "", 0, path[steps - 1]) if steps else None


def best_way(fight: Crisis, me: Fighter, foe: Fighter, ways: list[Way]) -> Way | None:
    """That which is worth most, with what the AP left over would buy. A last weapon is never thrown."""
    if not ways:
        return None
    use = ways[0].use
    lead = me.modified(use.stat) + weapon_bonus(fight, me, use) - foe.until_reset[DEFENSE]
    lead -= foe.modified(FINESSE) + foe.sheet.shield.rating if foe.public() else _USUAL_DEFENSE
    lead -= penalty_from(fight, me, me.at, use, foe) if use.base_range and not ways[0].path else 0
    harm = _twice_mean(me, use) - 2 * (foe.sheet.armor.rating if foe.public() else _USUAL_ARMOR)
    an_ap = _worth(lead, harm) // 2
    best, best_worth = None, 0
    for way in ways:
        if way.throws(me) and not (me.spare_weapons and len(ways) == _throws(me, ways)):
            continue
        worth = _worth(lead + style_bonus(fight, way.style), harm + 2 * way.style.damage)
        left = me.ap - way.cost
        worth += (left * an_ap if left != 1 else an_ap // 2) - _EXPOSURE * -way.defense()
        if best is None or worth > best_worth:
            best, best_worth = way, worth
    return best


def _throws(me: Fighter, ways: list[Way]) -> int:
    return len([way for way in ways if way.throws(me)])


def _twice_mean(me: Fighter, use: Use) -> int:
    dice = use.damage
    if dice is None:
        return me.modified(use.stat) // 2 + 1
    total = 2 * dice.bonus
    for count, sides in dice.pools:
        total += count * (sides + 1)
    return total


def _worth(lead: int, harm: int) -> int:
    """Roughly the chance in percent times twice the damage."""
    return _CHANCES[min(_WIDEST_LEAD, max(-_WIDEST_LEAD, lead)) + _WIDEST_LEAD] * max(2, harm)
