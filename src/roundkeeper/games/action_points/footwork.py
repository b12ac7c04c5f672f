"""Where a bot goes, and whether it wants a weapon of another reach there."""

from typing import Final

from roundkeeper.engine.advice import PASSING, can_wait, clearance, edging
from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import ANY_LENGTH, apart
from roundkeeper.games.action_points import actions
from roundkeeper.games.action_points.catalogue import MOVE, SWAP
from roundkeeper.games.action_points.estimates import Outlook, weapon_mean
from roundkeeper.games.action_points.movement import longest_move, usual_free_steps
from roundkeeper.games.action_points.paths import in_reach, route
from roundkeeper.games.action_points.state import Fighter

_SAFE: Final = 7
"""How far off a shooter likes its foes."""
_A_SHORT_WALK: Final = 2
"""The paid steps that it would rather take than draw a bow."""
_NEARLY_AS_GOOD: Final = 0.7


def waits(view: Outlook) -> bool:
    fight = view.fight
    return (fight.moved or not fight.settings.pass_is_final) and can_wait(fight, view.me, view.foes)


def keep_clear(view: Outlook) -> Move | None:
    """A shooter's Free Steps go on keeping its distance. If it stays crowded, it draws a melee weapon."""
    fight, me, foe, grid = view.fight, view.me, view.foe, view.fight.grid
    # An odd AP would buy no blow.
    steps = view.free or min(me.ap % 2 if view.is_crowded else 0, longest_move(fight, me, me.ap))
    if grid is not None and steps and view.gap <= view.reach:
        best, widest, safe = me.at, clearance(me.at, me.span, view.foes), min(_SAFE, view.reach)
        for square, _ in (
            grid.reachable(me.at, steps, fight.taken_squares(me), me.span) if widest < safe else []
        ):
            gap = clearance(square, me.span, view.foes)
            if gap > widest and in_reach(fight, square, foe.at, view.reach, me.span, foe.span):
                best, widest = square, gap
        if best != me.at:
            return Move(MOVE, "", 0, best)
    return _swap(view, 1, 1) if view.is_crowded else None


def _swap(view: Outlook, least_reach: int, most_reach: int) -> Move | None:
    me = view.me
    for weapon in me.spare_weapons:
        is_fit = weapon_mean(me, weapon) >= _NEARLY_AS_GOOD * weapon_mean(me, me.weapon)
        if is_fit and least_reach <= weapon.reach <= most_reach:
            able = me.sheet.uses_items and actions.is_ready(me, view.fight.catalogue.actions[SWAP])
            return Move(SWAP, actions.spare_keys(me)[weapon.name]) if able else None
    return None


def others_at_hand(view: Outlook) -> list[Fighter]:
    """Its other foes that are in reach, from here or after a short walk. One search serves for them all."""
    fight, me, reach = view.fight, view.me, view.reach
    near = [
        foe
        for foe in view.foes
        if foe is not view.foe and apart(me.at, foe.at, me.span, foe.span) <= reach + view.free
    ]
    steps = longest_move(fight, me, me.ap - view.purse.cheapest)
    stops = [me.at, *route(fight, me, near, reach, steps)[-1:]] if near and steps else [me.at]
    return [foe for foe in near if any(in_reach(fight, at, foe.at, reach, me.span, foe.span) for at in stops)]


def close_in(view: Outlook) -> Move | None:
    fight, me, foe, reach = view.fight, view.me, view.foe, view.reach
    longest = longest_move(fight, me, me.ap)
    if not longest or in_reach(fight, me.at, foe.at, reach, me.span, foe.span):
        return None
    is_far = view.gap > reach + view.free + _A_SHORT_WALK and clearance(me.at, me.span, view.foes) > 1
    if is_far and me.spare_weapons and in_reach(fight, me.at, foe.at, view.gap, me.span, foe.span):
        swap = _swap(view, view.gap, ANY_LENGTH)
        if swap is not None:
            return swap
    if view.holds_back:
        longest = min(
            longest, edging(fight, view.style, view.gap - reach, view.free, usual_free_steps(fight, me))
        )
    elif not view.free and waits(view):
        return PASSING
    if longest <= 0:
        return None
    path = route(fight, me, [foe, *[other for other in view.foes if other is not foe]], reach, ANY_LENGTH)
    return Move(MOVE, "", 0, path[min(longest, len(path)) - 1]) if path else None
