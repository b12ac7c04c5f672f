"""Reach, and the shortest way into it. Walls and everyone who stands block a square."""

from typing import Final

from roundkeeper.engine.squares import NOWHERE, Grid, Square, distance
from roundkeeper.games.action_points.state import Battle, Fighter

ANY_LENGTH: Final = 1_000_000

_ACROSS: Final = [1, -1, 0, 0, 1, 1, -1, -1]
_DOWN: Final = [0, 0, 1, -1, 1, -1, 1, -1]
_UNSEEN: Final = -1


def taken_squares(fight: Battle, mover: Fighter) -> list[Square]:
    return [other.at for other in fight.fighters.values() if other is not mover and other.standing()]


def is_free(fight: Battle, grid: Grid, square: Square) -> bool:
    for other in fight.fighters.values():
        if other.at[0] == square[0] and other.at[1] == square[1] and other.standing():
            return False
    return grid.is_floor(square)


def find_room(fight: Battle, mover: Fighter, wish: Square) -> Square:
    return NOWHERE if fight.grid is None else fight.grid.nearest_free(wish, taken_squares(fight, mover))


def in_reach(fight: Battle, origin: Square, target: Square, reach: int) -> bool:
    """Always so without a map, where range is the GM's call."""
    grid = fight.grid
    return grid is None or (distance(origin, target) <= reach and grid.in_sight(origin, target))


def is_engaged(fight: Battle, fighter: Fighter, at: Square) -> bool:
    """Whether a standing enemy is adjacent to that square on the map."""
    if fight.grid is not None:
        for other in fight.fighters.values():
            if distance(at, other.at) <= 1 and other.side != fighter.side and other.standing():
                return True
    return False


def route(fight: Battle, start: Square, goals: list[Square], reach: int, longest: int) -> list[Square]:
    """The steps to a square with a goal in reach or, failing that, to the one nearest the first goal.

    The nearest goal comes first in `goals`. Ways of more than `longest` steps are not looked for.
    """
    grid = fight.grid
    if grid is None or distance(start, goals[0]) - reach > longest:
        return []
    path = _beeline(fight, grid, start, goals[0], reach)
    if path and grid.in_sight(path[-1], goals[0]):
        return path
    return _search(fight, grid, start, goals, reach, longest)


def _toward(here: int, there: int) -> int:
    return 1 if there > here else -1 if there < here else 0


def _beeline(fight: Battle, grid: Grid, start: Square, goal: Square, reach: int) -> list[Square]:
    """The quick, common case: every step gets nearer. Empty if something is in the way."""
    path: list[Square] = []
    x, y = start
    for left in range(distance(start, goal) - 1, reach - 1, -1):
        across, down = _toward(x, goal[0]), _toward(y, goal[1])
        step = (x + across, y + down)
        if not is_free(fight, grid, step):
            along_x = abs(goal[0] - x) > abs(goal[1] - y)
            for aside in range(-1, 2):
                step = (x + across, y + aside) if along_x else (x + aside, y + down)
                if distance(step, goal) == left and is_free(fight, grid, step):
                    break
            else:
                return []
        path.append(step)
        x, y = step
    return path


def _search(
    fight: Battle, grid: Grid, start: Square, goals: list[Square], reach: int, longest: int
) -> list[Square]:
    width, height = grid.width, grid.height
    came_from = _closed_cells(fight, grid)
    beside = _cells_beside(grid, goals if reach == 1 else [])
    origin = best = start[1] * width + start[0]
    came_from[origin] = origin
    frontier, steps, least_gap = [origin], 0, ANY_LENGTH
    while frontier and steps <= longest:
        beyond: list[int] = []
        for cell in frontier:
            here = (cell % width, cell // width)
            if cell in beside or (reach != 1 and _has_goal_in_reach(grid, here, goals, reach)):
                return _retrace(came_from, cell, width)
            gap = distance(here, goals[0])
            if gap < least_gap:
                best, least_gap = cell, gap
            for direction in range(8):
                x, y = here[0] + _ACROSS[direction], here[1] + _DOWN[direction]
                if 0 <= x < width and 0 <= y < height and came_from[y * width + x] == _UNSEEN:
                    came_from[y * width + x] = cell
                    beyond.append(y * width + x)
        frontier, steps = beyond, steps + 1
    return _retrace(came_from, best, width)


def _has_goal_in_reach(grid: Grid, here: Square, goals: list[Square], reach: int) -> bool:
    for goal in goals:  # noqa: SIM110 (compiled, this loop is quicker than `any`)
        if distance(here, goal) <= reach and grid.in_sight(here, goal):
            return True
    return False


def _cells_beside(grid: Grid, goals: list[Square]) -> set[int]:
    """Marking these once spares a melee search from trying every goal at every square."""
    cells: set[int] = set()
    for x, y in goals:
        for column in range(max(0, x - 1), min(grid.width, x + 2)):
            for row in range(y - 1, y + 2):
                cells.add(row * grid.width + column)
    return cells


def _closed_cells(fight: Battle, grid: Grid) -> list[int]:
    """A list with an entry for each square, in which those that cannot be entered count as seen."""
    cells = [_UNSEEN] * (grid.width * grid.height)
    for x, y in grid.walls.values():
        cells[y * grid.width + x] = 0
    for fighter in fight.fighters.values():
        if fighter.standing():
            cells[fighter.at[1] * grid.width + fighter.at[0]] = 0
    return cells


def _retrace(came_from: list[int], cell: int, width: int) -> list[Square]:
    path: list[Square] = []
    while came_from[cell] != cell:
        path.append((cell % width, cell // width))
        cell = came_from[cell]
    path.reverse()
    return path
