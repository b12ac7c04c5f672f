"""Reach, and the shortest way into it. Walls and everyone who stands block a square."""

from roundkeeper.engine.large_paths import way_for_the_large
from roundkeeper.engine.phases import squares_of
from roundkeeper.engine.squares import (
    ANY_LENGTH,
    Grid,
    Square,
    apart,
    crowding,
    distance,
    gap_between,
    step_toward,
)
from roundkeeper.games.action_points.state import Battle, Fighter


def has_room_beside(fight: Battle, target: Fighter) -> bool:
    """A look round that saves most of the searching in a crowd."""
    grid = fight.grid
    if grid is None or target.span > 1:
        return True
    near = [one for one in fight.fighters.values() if distance(one.at, target.at) == 1 and one.standing()]
    return grid.has_room_beside(target.at, squares_of(near))


def in_reach(fight: Battle, origin: Square, target: Square, reach: int, own_span: int, span: int) -> bool:
    """Always so without a map, where range is the GM's call."""
    grid = fight.grid
    return grid is None or grid.in_reach(origin, target, reach, own_span, span)


def is_engaged(fight: Battle, fighter: Fighter, at: Square) -> bool:
    """Whether a standing enemy is adjacent to that square on the map."""
    if fight.grid is not None:
        for other in fight.fighters.values():
            if (
                other.side != fighter.side
                and gap_between(fight.grid, at, other.at, fighter.span, other.span) <= 1
                and other.standing()
            ):
                return True
    return False


def route_to(fight: Battle, mover: Fighter, square: Square) -> list[Square]:
    grid, span = fight.grid, mover.span
    if grid is None:
        return []
    taken = crowding(fight.taken_squares(mover), span)
    return _shortest(grid.room_for(span), mover.at, [square], 0, ANY_LENGTH, taken)


def route(fight: Battle, mover: Fighter, goals: list[Fighter], reach: int, longest: int) -> list[Square]:
    """The steps to a square with a goal in reach or, failing that, to the one nearest the first goal.

    The nearest goal comes first in `goals`. Ways of more than `longest` steps are not looked for.
    """
    grid = fight.grid
    if grid is None or apart(mover.at, goals[0].at, mover.span, goals[0].span) - reach > longest:
        return []
    squares = squares_of(goals)
    if mover.span == 1 and len(squares) == len(goals):
        return _shortest(grid, mover.at, squares, reach, longest, fight.taken_squares(None))
    bodies, taken = [(goal.at, goal.span) for goal in goals], fight.taken_squares(mover)
    return way_for_the_large(grid, (mover.at, mover.span), bodies, reach, longest, taken, [])


def _shortest(
    grid: Grid, start: Square, goals: list[Square], reach: int, longest: int, standing: list[Square]
) -> list[Square]:
    path = _beeline(grid, start, goals[0], reach, standing)
    if path and grid.in_sight(path[-1], goals[0]):
        return path
    if not grid.has_room_beside(start, standing):
        return []
    return grid.shortest_path(start, goals, reach, longest, standing, [])


def _beeline(grid: Grid, start: Square, goal: Square, reach: int, taken: list[Square]) -> list[Square]:
    """The quick, common case: every step gets nearer. Empty if something is in the way."""
    path: list[Square] = []
    here = start
    for left in range(distance(start, goal) - 1, reach - 1, -1):
        step = ahead = step_toward(here, goal)
        if not grid.can_step(here, step, taken):
            along_x = abs(goal[0] - here[0]) > abs(goal[1] - here[1])
            for aside in range(-1, 2):
                step = (ahead[0], here[1] + aside) if along_x else (here[0] + aside, ahead[1])
                if distance(step, goal) == left and grid.can_step(here, step, taken):
                    break
            else:
                return []
        path.append(step)
        here = step
    return path
