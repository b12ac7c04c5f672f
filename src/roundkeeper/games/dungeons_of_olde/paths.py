"""Sight (D41), reach, and ways across the map. No step cuts a wall's corner (D21)."""

from typing import Final

from roundkeeper.engine.flood import Flood
from roundkeeper.engine.sight import BLOCKED, CLEAR, sight
from roundkeeper.engine.squares import Grid, Square, apart, crowding, distance, footprint, step_toward
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

NO_PATH: Final[list[Square]] = []


def sight_between(fight: Crisis, eye: Square, seen: Square, own_span: int, span: int) -> int:
    """Between the large, the best that any of their squares have."""
    grid = fight.grid
    if grid is None:
        return CLEAR
    if own_span == 1 and span == 1:
        is_open = distance(eye, seen) == 1 and (eye[0] == seen[0] or eye[1] == seen[1])
        return CLEAR if is_open else sight(grid, eye, seen)
    best = BLOCKED
    for own in footprint(eye, own_span):
        for other in footprint(seen, span):
            best = min(best, sight(grid, own, other))
            if best == CLEAR:
                return CLEAR
    return best


def in_reach(fight: Crisis, origin: Square, target: Square, reach: int, own_span: int, span: int = 1) -> bool:
    """Always so without a map, where range is the GM's call."""
    return (
        apart(origin, target, own_span, span) <= reach
        and sight_between(fight, origin, target, own_span, span) != BLOCKED
    )


def is_engaged(fight: Crisis, who: Fighter, at: Square) -> bool:
    """Whether a conscious enemy is adjacent to that square of the map."""
    for other in fight.fighters.values():
        if apart(at, other.at, who.span, other.span) == 1 and other.side != who.side and other.standing():
            return True
    return False


def flood_from(grid: Grid, mover: Fighter, taken: list[Square]) -> Flood:
    return grid.room_for(mover.span).flood(mover.at, crowding(taken, mover.span), cuts_corners=False)


def reachable(fight: Crisis, mover: Fighter, steps: int) -> list[tuple[Square, int]]:
    """Nearest first, each with the steps that it takes."""
    found: list[tuple[Square, int]] = []
    if fight.grid is not None:
        flood = flood_from(fight.grid, mover, fight.taken_squares(mover))
        while flood.spread(steps):
            found.append((flood.square(), flood.steps))
    return found


def route(
    fight: Crisis, mover: Fighter, goal: Square, reach: int, longest: int, span: int = 1
) -> list[Square]:
    """A shortest way to a square with the goal in reach and in sight; empty if none is so short.

    `span` is the goal's. With a `reach` of 0, the goal is where the mover's top left square is to be.
    """
    grid, own_span = fight.grid, mover.span if reach else 1
    if grid is None or apart(mover.at, goal, own_span, span) - reach > longest:
        return NO_PATH
    taken = fight.taken_squares(mover)
    path = _beeline(grid, mover.at, goal, reach, taken) if mover.span == 1 and span == 1 else NO_PATH
    if path and sight(grid, path[-1], goal) != BLOCKED:
        return path
    flood = flood_from(grid, mover, taken)
    while flood.spread(longest):
        square = flood.square()
        if (
            apart(square, goal, own_span, span) <= reach
            and sight_between(fight, square, goal, own_span, span) != BLOCKED
        ):
            return flood.path_to(square)
    return NO_PATH


def route_toward(fight: Crisis, mover: Fighter, goal: Fighter, reach: int) -> list[Square]:
    """Into reach, or as near as walls let it come. If others block the way, as far as they leave it open."""
    grid = fight.grid
    if grid is None:
        return NO_PATH
    path = route(fight, mover, goal.at, reach, grid.width * grid.height, goal.span)
    if path:
        return path
    taken, flood = fight.taken_squares(mover), flood_from(grid, mover, [])
    end, least = mover.at, apart(mover.at, goal.at, mover.span, goal.span)
    while flood.spread(grid.width * grid.height):
        square = flood.square()
        if in_reach(fight, square, goal.at, reach, mover.span, goal.span):
            end = square
            break
        gap = apart(square, goal.at, mover.span, goal.span)
        if gap < least:
            end, least = square, gap
    return NO_PATH if end == mover.at else _as_far_as_open(grid, mover, taken, flood.path_to(end))


def _as_far_as_open(grid: Grid, mover: Fighter, taken: list[Square], way: list[Square]) -> list[Square]:
    """To the last square of that way that it can get to, round whoever stands on it."""
    flood, furthest = flood_from(grid, mover, taken), -1
    while furthest < len(way) - 1 and flood.spread(grid.width * grid.height):
        if flood.square() in way:
            furthest = max(furthest, way.index(flood.square()))
    return NO_PATH if furthest < 0 else flood.path_to(way[furthest])


def _beeline(grid: Grid, start: Square, goal: Square, reach: int, taken: list[Square]) -> list[Square]:
    """The quick, common case: every step gets nearer. Empty if something is in the way."""
    path: list[Square] = []
    here = start
    for left in range(distance(start, goal) - 1, reach - 1, -1):
        step = ahead = step_toward(here, goal)
        along_x = abs(goal[0] - here[0]) > abs(goal[1] - here[1])
        aside = -1
        while distance(step, goal) != left or grid.cuts_corner(here, step) or not grid.is_free(step, taken):
            if aside > 1:
                return NO_PATH
            step = (ahead[0], here[1] + aside) if along_x else (here[0] + aside, ahead[1])
            aside += 1
        path.append(step)
        here = step
    return path
