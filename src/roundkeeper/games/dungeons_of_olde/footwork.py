"""Where a bot goes: up to its foe, to where it can shoot in peace, or away."""

from typing import Final

from roundkeeper.engine.advice import PASSING, can_wait, clearance, edging
from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import Square, apart
from roundkeeper.games.dungeons_of_olde.arms import penalty_from
from roundkeeper.games.dungeons_of_olde.catalogue import FREE_STEPS
from roundkeeper.games.dungeons_of_olde.edition import RUNNING, STEPPING
from roundkeeper.games.dungeons_of_olde.movement import MOVE, RUN, free_steps, longest_move, move_cost
from roundkeeper.games.dungeons_of_olde.outlook import Outlook, shoots
from roundkeeper.games.dungeons_of_olde.paths import flood_from, in_reach, reachable, route_toward
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

_SAFE: Final = 6
"""How far off a shooter likes its foes."""
_A_SQUARE: Final = 0.7
"""What each square of that is worth, in points on the Attack roll."""
_POOR_SHOT: Final = 6
"""A penalty that it would rather pay to walk off."""
_NO_SHOT: Final = 12
_EXPOSED: Final = 0.15
"""What an AP of Running costs, in an AP's blows, for bringing it among foes who are not yet near."""
_HASTE: Final = 0.4
"""What a square gained is worth beside an AP's blows, when there is nobody to strike."""


def flee(fight: Crisis, me: Fighter, foes: list[Fighter]) -> Move | None:
    best, widest = me.at, clearance(me.at, me.span, foes)
    for square, _ in reachable(fight, me, longest_move(fight, me, RUNNING, free_steps(fight, me))):
        gap = clearance(square, me.span, foes)
        if gap > widest:
            best, widest = square, gap
    return None if best == me.at else Move(MOVE, "", 0, best)


def take_aim(view: Outlook) -> Move | None:
    """Its Free Steps go on a clear shot and on keeping its distance. It pays only to mend a poor shot."""
    fight, me = view.fight, view.me
    grid, steps, penalty = fight.grid, free_steps(fight, me), _penalty(view, me.at)
    if not steps and penalty >= _POOR_SHOT:
        steps = longest_move(fight, me, STEPPING, 0)
    if not steps or grid is None or (not penalty and view.clearance() >= _SAFE):
        return None
    best, most = me.at, _room(view, me.at) - float(penalty)
    flood = flood_from(grid, me, fight.taken_squares(me))
    while flood.spread(steps):
        square = flood.square()
        room = _room(view, square)
        if room > most:
            penalty = _penalty(view, square)
            if room - float(penalty) > most and penalty < _NO_SHOT:
                best, most = square, room - float(penalty)
                if most >= _A_SQUARE * float(_SAFE):
                    break
    return None if best == me.at else Move(MOVE, "", 0, best)


def _room(view: Outlook, square: Square) -> float:
    return _A_SQUARE * float(min(_SAFE, clearance(square, view.me.span, view.foes)))


def _penalty(view: Outlook, square: Square) -> int:
    fight, me, foe = view.fight, view.me, view.foe
    if not in_reach(fight, square, foe.at, view.arm.reach, me.span, foe.span):
        return 2 * _NO_SHOT
    return penalty_from(fight, me, square, view.arm.use, foe)


def close_in(view: Outlook) -> Move | None:
    fight, me, foe, reach = view.fight, view.me, view.foe, view.arm.reach
    free, usual_free = free_steps(fight, me), max(0, me.track(FREE_STEPS))
    stepping = longest_move(fight, me, STEPPING, free)
    if not stepping or in_reach(fight, me.at, foe.at, reach, me.span, foe.span):
        return None
    if view.holds_back:
        steps = min(stepping, edging(fight, view.style, view.walk + free, free, usual_free))
        path = route_toward(fight, me, foe, reach) if steps > 0 else []
        return Move(MOVE, "", 0, path[min(steps, len(path)) - 1]) if path else None
    if not free and not fight.freed and view.walk >= me.ap and can_wait(fight, me, view.foes):
        return PASSING
    path = route_toward(fight, me, foe, reach)
    steps, runs = _pace(view, path, free, usual_free) if path else (0, False)
    if steps <= 0:
        return None
    if not runs or not fight.edition().runs or steps <= free:
        return Move(MOVE, "", 0, path[min(steps, stepping) - 1])
    if free:
        return Move(MOVE, "", 0, path[free - 1])
    return Move(RUN, "", 0, path[min(steps, longest_move(fight, me, RUNNING, 0)) - 1])


def _pace(view: Outlook, path: list[Square], free: int, usual_free: int) -> tuple[int, bool]:
    """How far, and whether at a Run. With no blow to follow, it leaves the last to its next Free Steps."""
    me, foe, purse, steps = view.me, view.foe, view.purse, len(path)
    paid = max(0, steps - free)
    run = move_cost(RUNNING, paid) if view.arm.edition.runs else paid
    by_stepping = purse.buys(me.ap - paid)
    by_running = purse.buys(me.ap - run) - (view.guard + _EXPOSED * purse.rate()) * float(run)
    if by_running > by_stepping or by_stepping > 0.0:
        return steps, by_running > by_stepping
    if apart(path[-1], foe.at, me.span, foe.span) <= view.arm.reach and not shoots(foe):
        steps -= usual_free
    return steps, steps > free + me.ap and _HASTE * purse.rate() > view.guard
