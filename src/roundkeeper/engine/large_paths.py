"""Ways across a map where the mover or its goal is larger than a square. `Grid` has the quick ones."""

from roundkeeper.engine.squares import Grid, Square, apart, crowding

Body = tuple[Square, int]
"""A position, and how many squares across."""


def way_for_the_large(
    grid: Grid,
    mover: Body,
    goals: list[Body],
    reach: int,
    longest: int,
    blocked: list[Square],
    occupied: list[Square],
) -> list[Square]:
    """As `Grid.shortest_path`. Neither list holds the mover's own squares."""
    start, span = mover
    if _has_in_reach(grid, start, span, goals, reach):
        return []
    first, first_span = goals[0]
    closed = set(crowding(occupied, span))
    flood = grid.room_for(span).flood(start, crowding(blocked, span))
    best, least = start, apart(start, first, span, first_span)
    while flood.spread(longest):
        square = flood.square()
        if square not in closed:
            if _has_in_reach(grid, square, span, goals, reach):
                return flood.path_to(square)
            gap = apart(square, first, span, first_span)
            if gap < least:
                best, least = square, gap
    return flood.path_to(best)


def _has_in_reach(grid: Grid, at: Square, span: int, goals: list[Body], reach: int) -> bool:
    return any(grid.in_reach(at, goal, reach, span, goal_span) for goal, goal_span in goals)
