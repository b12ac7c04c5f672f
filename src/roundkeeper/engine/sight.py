"""How much of one square can be seen from another, exactly, where walls fill their squares.

A line between two squares crosses the diagonal of each that lies across its way. It is given here by where:
`near` and `far`, each from -1 to 1, with 0 at the centre. Each wall shuts out a straight strip of such pairs.
"""

from itertools import pairwise
from typing import Final

from roundkeeper.engine.squares import Grid, Square

CLEAR: Final = 0
"""From centre to centre. The line may graze a corner, but not pass between two that touch."""
PARTIAL: Final = 1
"""From the centre to some part of the other square."""
MINIMAL: Final = 2
"""From some part of one square to some part of the other."""
BLOCKED: Final = 3

_SLIVER: Final = 1e-9
_MOST_GRIDS: Final = 16
_MOST_LINES: Final = 20_000

_Wall = tuple[int, int]
"""How many rows and columns along the way it is, and how far aside it is of the line between the centres."""
_Outline = list[tuple[float, float]]


class _Remembered:
    """The fights of a simulation share one grid, and look along the same few lines."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.lines: dict[int, int] = {}


_REMEMBERED: Final[list[_Remembered]] = []
"""The latest first."""


def _lines_on(grid: Grid) -> dict[int, int]:
    for remembered in _REMEMBERED:
        if remembered.grid is grid and len(remembered.lines) < _MOST_LINES:
            return remembered.lines
    fresh = _Remembered(grid)
    _REMEMBERED[:] = [fresh, *_REMEMBERED[: _MOST_GRIDS - 1]]
    return fresh.lines


def sight(grid: Grid, eye: Square, seen: Square) -> int:
    if not grid.walls:
        return CLEAR
    lines = _lines_on(grid)
    line = ((eye[0] * grid.height + eye[1]) * grid.width + seen[0]) * grid.height + seen[1]
    found = lines.get(line)
    if found is None:
        found = lines[line] = _look(grid, eye, seen)
    return found


def _look(grid: Grid, eye: Square, seen: Square) -> int:
    length = abs(seen[0] - eye[0]) + abs(seen[1] - eye[1])
    walls = _walls_between(grid, eye, seen, length)
    if _misses_all(walls, length):
        return CLEAR
    if _leaves_a_gap(walls, length):
        return PARTIAL
    return MINIMAL if _leaves_any_line(walls, length) else BLOCKED


def _walls_between(grid: Grid, eye: Square, seen: Square, length: int) -> list[_Wall]:
    across, down = abs(seen[0] - eye[0]), abs(seen[1] - eye[1])
    rightward, downward = 1 if seen[0] > eye[0] else -1, 1 if seen[1] > eye[1] else -1
    walls: list[_Wall] = []
    for along in range(1, length):
        first = along * across // length
        for x in range(first, first + 2):
            y = along - x
            if (
                x <= across
                and 0 <= y <= down
                and not grid.is_floor((eye[0] + x * rightward, eye[1] + y * downward))
            ):
                walls.append((along, 2 * (along * across - length * x)))
    return walls


def _misses_all(walls: list[_Wall], length: int) -> bool:
    last = 0
    for along, aside in walls:
        if -length < aside < length or along == last:
            return False
        last = along
    return True


def _leaves_a_gap(walls: list[_Wall], length: int) -> bool:
    """Whether the shadows, as seen from the centre, leave some of the far square uncovered."""
    covered = -1.0
    for start, end in sorted(
        [((-length - aside) / along, (length - aside) / along) for along, aside in walls]
    ):
        if start > covered + _SLIVER:
            break
        covered = max(covered, end)
    return covered < 1 - _SLIVER


def _leaves_any_line(walls: list[_Wall], length: int) -> bool:
    pieces: list[_Outline] = [[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]]
    for along, aside in walls:
        halves = [
            _clip(piece, side * (length - along), side * along, side * aside - length)
            for piece in pieces
            for side in (1, -1)
        ]
        pieces = [piece for piece in halves if _area(piece) > _SLIVER]
    return bool(pieces)


def _clip(outline: _Outline, per_near: int, per_far: int, offset: int) -> _Outline:
    """The part in which `per_near * near + per_far * far + offset` is not negative."""
    kept: _Outline = []
    for start, end in pairwise(outline + outline[:1]):
        before = per_near * start[0] + per_far * start[1] + offset
        after = per_near * end[0] + per_far * end[1] + offset
        if before >= 0:
            kept.append(start)
        if before * after < 0:
            share = before / (before - after)
            kept.append((start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])))
    return kept


def _area(outline: _Outline) -> float:
    doubled = 0.0
    for start, end in pairwise(outline + outline[:1]):
        doubled += start[0] * end[1] - start[1] * end[0]
    return abs(doubled) / 2
