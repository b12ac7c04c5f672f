"""The default tactics: heal the hurt, take boons early, focus fire, close in, and Defend with what is left.

The party's bots play as its players would have to, so they go by nothing that is secret.
"""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import ANY_LENGTH, apart
from roundkeeper.games.action_points import actions
from roundkeeper.games.action_points.catalogue import (
    BOON,
    DEFENSE,
    DONE,
    MEND,
    MOVE,
    NO_SCORE,
    PASS,
    SELF,
    STANCE,
    STRIKE,
    SWAP,
    Action,
    Formula,
)
from roundkeeper.games.action_points.health import is_in_danger
from roundkeeper.games.action_points.movement import free_steps, longest_move, move_cost
from roundkeeper.games.action_points.paths import in_reach, is_engaged, route
from roundkeeper.games.action_points.state import Battle, Fighter

_PASSING: Final = Move(PASS)
_DONE: Final = Move(DONE)

_USUAL_HEALTH: Final = 15
"""What it takes an enemy's unknown Health to be."""
_EVEN_CHANCE: Final = 56
_CHANCE_A_POINT: Final = 10
_CURSE: Final = 7
"""What a harmful effect is worth, in half-points of damage."""


def choose_move(fight: Battle, me: Fighter, ready: list[Action]) -> Move:
    move = _mend(fight, me, ready) or _fight(fight, me, ready) or stand_fast(ready)
    # Stuck at the back of a crowd, it would otherwise look for a way and pass in every Round.
    return _DONE if move is _PASSING and not fight.moved else move


def stand_fast(ready: list[Action]) -> Move:
    """Nothing is banked, so spare AP may as well go on a stance."""
    for action in ready:
        if action.purpose == STANCE:
            return Move(action.key)
    return _PASSING


def _aimed(action: Action, target: Fighter) -> Move:
    return Move(action.key, "" if action.aim == SELF else target.id)


def _mend(fight: Battle, me: Fighter, ready: list[Action]) -> Move | None:
    for action in ready:
        if action.purpose == MEND:
            for ally in fight.fighters.values():
                if (
                    _needs(ally, action)
                    and ally.side == me.side
                    and actions.can_aim(me, action, ally)
                    and actions.can_get_at(fight, me, action, ally)
                ):
                    return _aimed(action, ally)
    return None


def _needs(ally: Fighter, cure: Action) -> bool:
    for name in cure.ends:
        if ally.running(name) is not None:
            return True
    return cure.heal is not None and is_in_danger(ally)


def _fight(fight: Battle, me: Fighter, ready: list[Action]) -> Move | None:
    foe = _pick_foe(fight, me, 0 if fight.moved else free_steps(fight, me))
    if foe is None:
        return None
    move = _take_boon(fight, me, ready, foe) or _get_clear(fight, me) or _strike(fight, me, ready, foe)
    if move is not None:
        return move
    nearest = _pick_foe(fight, me, 0) or foe
    if nearest is not foe:
        move = _strike(fight, me, ready, nearest)
    return move or _close_in(fight, me, nearest) or _harass(fight, me, ready, nearest)


def _harass(fight: Battle, me: Fighter, ready: list[Action], foe: Fighter) -> Move | None:
    """With nothing better to do, an Action that only adjusts the foe or is left to the GM."""
    for action in ready:
        has_a_point = action.purpose == STRIKE and (action.at_table or bool(action.adjusts_target))
        if has_a_point and actions.can_get_at(fight, me, action, foe):
            return Move(action.key, foe.id)
    return None


def _pick_foe(fight: Battle, me: Fighter, steps: int) -> Fighter | None:
    """Of those in reach after so many steps, the one nearest to falling; else the nearest."""
    reach = me.weapon.reach
    best, best_score = None, 0
    for foe in fight.fighters.values():
        if foe.side != me.side and foe.standing():
            health = foe.health if foe.public() else _USUAL_HEALTH - foe.damage_taken
            score = min(99, max(-99, health + 2 * foe.until_reset[DEFENSE]))
            if not in_reach(fight, me.at, foe.at, reach, me.span, foe.span):
                score += 3 + 200 * max(0, max(1, apart(me.at, foe.at, me.span, foe.span) - reach) - steps)
            if best is None or score < best_score:
                best, best_score = foe, score
    return best


def _take_boon(fight: Battle, me: Fighter, ready: list[Action], foe: Fighter) -> Move | None:
    """A cheap one at once; a dear one only while there is nobody to hit."""
    for action in ready:
        if action.purpose == BOON and me.running(action.effect) is None:
            far = apart(me.at, foe.at, me.span, foe.span) > me.weapon.reach + free_steps(fight, me)
            if action.cost <= 1 or far:
                return _aimed(action, me)
    return None


def _get_clear(fight: Battle, me: Fighter) -> Move | None:
    """An archer with an enemy adjacent steps back if that is free, or else draws a melee weapon."""
    grid = fight.grid
    if me.weapon.reach == 1 or grid is None or not is_engaged(fight, me, me.at):
        return None
    for square, _ in grid.reachable(
        me.at, min(2, longest_move(fight, me, 0)), fight.taken_squares(me), me.span
    ):
        foe = _pick_foe(fight, me, 0)
        if (
            foe
            and not is_engaged(fight, me, square)
            and in_reach(fight, square, foe.at, me.weapon.reach, me.span, foe.span)
        ):
            return Move(MOVE, "", 0, square)
    return _swap(fight, me, 1, 1)


def _swap(fight: Battle, me: Fighter, least_reach: int, most_reach: int) -> Move | None:
    for weapon in me.spare_weapons:
        if least_reach <= weapon.reach <= most_reach:
            able = me.sheet.uses_items and actions.is_ready(me, fight.catalogue.actions[SWAP])
            return Move(SWAP, actions.spare_keys(me)[weapon.name]) if able else None
    return None


def _twice_mean(me: Fighter, formula: Formula) -> int:
    total = 2 * formula.dice.bonus + (0 if formula.score == NO_SCORE else me.modified(formula.score) + 1)
    for count, sides in formula.dice.pools:
        total += count * (sides + 1)
    return total


def _worth(me: Fighter, action: Action, foe: Fighter) -> int:
    """Roughly the chance in percent times the harm; 0 if it does none."""
    harm = _twice_mean(me, me.weapon.damage) + 2 * me.weapon.bonus if action.with_weapon else 0
    if action.damage is not None:
        harm += _twice_mean(me, action.damage) + 2 * action.ignores_armor
    if action.effect and foe.running(action.effect) is None:
        harm += _CURSE
    elif not action.deals_damage():
        return 0
    chance = min(100, _EVEN_CHANCE + _CHANCE_A_POINT * action.attack_bonus) if action.rolls_attack else 100
    for adjustment in action.adjusts_self:
        chance += 4 * adjustment.amount
    return max(1, chance * harm)


def _strike(fight: Battle, me: Fighter, ready: list[Action], foe: Fighter) -> Move | None:
    """The attack that is worth most, together with the cheap ones that the AP left over would buy."""
    filler = None
    for action in ready:
        repeatable = action.purpose == STRIKE and action.with_weapon and action.cost and not action.per_turn
        if repeatable and (filler is None or action.cost < filler.cost):
            filler = action
    filler_worth = 0 if filler is None else _worth(me, filler, foe)
    gap, free = apart(me.at, foe.at, me.span, foe.span), free_steps(fight, me)
    best, best_worth = None, 0
    for action in ready:
        worth = _worth(me, action, foe) if action.purpose == STRIKE else 0
        if not worth:
            continue
        left = me.ap - action.cost - move_cost(fight, gap - actions.reach_of(me, action), free)
        worth += 0 if filler is None else left // filler.cost * filler_worth
        if left >= 0 and worth > best_worth and actions.can_get_at(fight, me, action, foe):
            best, best_worth = action, worth
    return None if best is None else Move(best.key, foe.id)


def _close_in(fight: Battle, me: Fighter, foe: Fighter) -> Move | None:
    reach = _useful_reach(fight, me)
    longest = longest_move(fight, me, me.ap)
    if not longest or in_reach(fight, me.at, foe.at, reach, me.span, foe.span):
        return None
    gap = apart(me.at, foe.at, me.span, foe.span)
    if gap > longest + reach and in_reach(fight, me.at, foe.at, gap, me.span, foe.span):
        swap = _swap(fight, me, gap, ANY_LENGTH)
        if swap is not None:
            return swap
    goals = [foe]
    for other in fight.fighters.values():
        if other is not foe and other.side != me.side and other.standing():
            goals.append(other)
    path = route(fight, me, goals, reach, ANY_LENGTH)
    return Move(MOVE, "", 0, path[min(longest, len(path)) - 1]) if path else None


def _useful_reach(fight: Battle, me: Fighter) -> int:
    """How near it must be to use an attack that never runs out."""
    reach = 1
    for key in me.sheet.actions:
        action = fight.catalogue.actions[key]
        if action.purpose == STRIKE and action.deals_damage() and not action.per_fight:
            reach = max(reach, actions.reach_of(me, action))
    return reach
