"""Sight (D41), reach, and ways across the map. No step cuts a wall's corner (D21)."""

from typing import Final

from roundkeeper.engine.sight import BLOCKED, CLEAR, sight
from roundkeeper.engine.squares import Grid, Square, distance, step_toward
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

NO_PATH: Final[list[Square]] = []


def sight_between(fight: Crisis, eye: Square, seen: Square) -> int:
    grid = fight.grid
    return CLEAR if grid is None else sight(grid, eye, seen)


def in_reach(fight: Crisis, origin: Square, target: Square, reach: int) -> bool:
    """Always so without a map, where range is the GM's call."""
    return distance(origin, target) <= reach and sight_between(fight, origin, target) != BLOCKED


def is_engaged(fight: Crisis, who: Fighter, at: Square) -> bool:
    """Whether a conscious enemy is adjacent to that square of the map."""
    for other in fight.fighters.values():
        if distance(at, other.at) == 1 and other.side != who.side and other.standing():
            return True
    return False


def reachable(fight: Crisis, mover: Fighter, steps: int) -> list[tuple[Square, int]]:
    """Nearest first, each with the steps that it takes."""
    found: list[tuple[Square, int]] = []
    if fight.grid is not None:
        flood = fight.grid.flood(mover.at, fight.taken_squares(mover), cuts_corners=False)
        while flood.spread(steps):
            found.append((flood.square(), flood.steps))
    return found


def route(fight: Crisis, mover: Fighter, goal: Square, reach: int, longest: int) -> list[Square]:
    """A shortest way to a square with the goal in reach and in sight; empty if none is so short."""
    grid = fight.grid
    if grid is None or distance(mover.at, goal) - reach > longest:
        return NO_PATH
    taken = fight.taken_squares(mover)
    path = _beeline(grid, mover.at, goal, reach, taken)
    if path and sight(grid, path[-1], goal) != BLOCKED:
        return path
    flood = grid.flood(mover.at, taken, cuts_corners=False)
    while flood.spread(longest):
        square = flood.square()
        if distance(square, goal) <= reach and sight(grid, square, goal) != BLOCKED:
            return flood.path_to(square)
    return NO_PATH


def route_toward(fight: Crisis, mover: Fighter, goal: Square, reach: int) -> list[Square]:
    """Into reach if there is a way. If others block it, as far along it as they leave open."""
    grid = fight.grid
    if grid is None:
        return NO_PATH
    path = route(fight, mover, goal, reach, grid.width * grid.height)
    if path:
        return path
    taken, flood = fight.taken_squares(mover), grid.flood(mover.at, [], cuts_corners=False)
    while flood.spread(grid.width * grid.height):
        if in_reach(fight, flood.square(), goal, reach):
            path = flood.path_to(flood.square())
            break
    for index, square in enumerate(path):
        if not grid.is_free(square, taken):
            return path[:index]
    return path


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
