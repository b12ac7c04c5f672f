"""Maps of squares, where a step goes in any of eight directions."""

import re
from dataclasses import dataclass, field
from typing import Final

Square = tuple[int, int]
NOWHERE: Final[Square] = (-1, -1)
"""The position of everything in a fight without a map."""

_DIRECTIONS: Final[list[Square]] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
_SQUARE_NAME: Final = re.compile(r"([a-z]{1,2})([0-9]{1,3})")


def distance(a: Square, b: Square) -> int:
    """In steps, walls aside. Without a map it is always 0, which leaves range to the GM."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _crow_flight(a: Square, b: Square) -> int:
    across, down = a[0] - b[0], a[1] - b[1]
    return across * across + down * down


def column_name(column: int) -> str:
    letter = chr(ord("A") + column % 26)
    return letter if column < 26 else column_name(column // 26 - 1) + letter


def square_name(square: Square) -> str:
    """As on a chessboard, counted from the top left: `A1`."""
    return f"{column_name(square[0])}{square[1] + 1}"


def read_square_name(text: str) -> Square | None:
    name = _SQUARE_NAME.fullmatch(text.strip().lower())
    if name is None:
        return None
    column = 0
    for letter in name[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1, int(name[2]) - 1


def _cell(square: Square) -> int:
    return square[1] * 1024 + square[0]


def _among(square: Square, squares: list[Square]) -> bool:
    for other in squares:  # noqa: SIM110 (compiled, this loop is far quicker than `in` or `any`)
        if other[0] == square[0] and other[1] == square[1]:
            return True
    return False


@dataclass(frozen=True)
class Grid:
    width: int = 1
    height: int = 1
    walls: dict[int, Square] = field(default_factory=dict)

    def is_floor(self, square: Square) -> bool:
        inside = 0 <= square[0] < self.width and 0 <= square[1] < self.height
        return inside and not (self.walls and _cell(square) in self.walls)

    def in_sight(self, a: Square, b: Square) -> bool:
        """Whether the straight line between two squares misses every wall. It is the same both ways."""
        steps = distance(a, b)
        if not self.walls or steps <= 1:
            return True
        if b < a:
            a, b = b, a
        for step in range(1, steps):
            x = a[0] + (2 * step * (b[0] - a[0]) + steps) // (2 * steps)
            y = a[1] + (2 * step * (b[1] - a[1]) + steps) // (2 * steps)
            if _cell((x, y)) in self.walls:
                return False
        return True

    def has_room_beside(self, square: Square, taken: list[Square]) -> bool:
        for across, down in _DIRECTIONS:
            beside = (square[0] + across, square[1] + down)
            if self.is_floor(beside) and not _among(beside, taken):
                return True
        return False

    def reachable(self, start: Square, steps: int, blocked: list[Square]) -> list[tuple[Square, int]]:
        """Each square within `steps` of the start, nearest first, with the steps that it takes."""
        seen = {_cell(square) for square in blocked}
        seen.add(_cell(start))
        found = [(start, 0)]
        for square, taken in found:
            if taken == steps:
                break
            for across, down in _DIRECTIONS:
                beside = (square[0] + across, square[1] + down)
                if _cell(beside) not in seen and self.is_floor(beside):
                    seen.add(_cell(beside))
                    found.append((beside, taken + 1))
        return found[1:]

    def approach(
        self, start: Square, goal: Square, steps: int, blocked: list[Square], occupied: list[Square]
    ) -> Square:
        """Where up to `steps` steps toward a square beside the goal end; the start, if there is no way.

        `blocked` squares cannot be entered. `occupied` ones can be passed, but not stopped on.
        """
        path = self._straight_path(start, goal, blocked, occupied)
        if path is None:
            path = self._shortest_path(start, goal, blocked, occupied)
        for index in range(min(steps, len(path)) - 1, -1, -1):
            if not _among(path[index], occupied):
                return path[index]
        return start

    def _straight_path(
        self, start: Square, goal: Square, blocked: list[Square], occupied: list[Square]
    ) -> list[Square] | None:
        """The quick, common case: a path on which every step gets nearer."""
        path: list[Square] = []
        here = start
        for left in range(distance(start, goal) - 1, 0, -1):
            best = NOWHERE
            for across, down in _DIRECTIONS:
                beside = (here[0] + across, here[1] + down)
                if (
                    distance(beside, goal) == left
                    and (best[0] < 0 or _crow_flight(beside, goal) < _crow_flight(best, goal))
                    and self.is_floor(beside)
                    and not _among(beside, blocked)
                    and not (left == 1 and _among(beside, occupied))
                ):
                    best = beside
            if best[0] < 0:
                return None
            path.append(best)
            here = best
        return path

    def _shortest_path(
        self, start: Square, goal: Square, blocked: list[Square], occupied: list[Square]
    ) -> list[Square]:
        """The shortest path to a free square beside the goal, or else to the nearest that can be had."""
        came_from = {_cell(square): NOWHERE for square in blocked}
        came_from[_cell(start)] = NOWHERE
        frontier = [start]
        best = start
        for square in frontier:
            if distance(square, goal) < distance(best, goal) and not _among(square, occupied):
                best = square
                if distance(best, goal) <= 1:
                    break
            for across, down in _DIRECTIONS:
                beside = (square[0] + across, square[1] + down)
                if _cell(beside) not in came_from and self.is_floor(beside):
                    came_from[_cell(beside)] = square
                    frontier.append(beside)
        path: list[Square] = []
        while best != start:
            path.append(best)
            best = came_from[_cell(best)]
        path.reverse()
        return path

    def within(self, centre: Square, radius: int) -> list[Square]:
        """The floor within `radius` of a square, whatever lies between."""
        columns = range(max(0, centre[0] - radius), min(self.width, centre[0] + radius + 1))
        rows = range(max(0, centre[1] - radius), min(self.height, centre[1] + radius + 1))
        return [(x, y) for y in rows for x in columns if self.is_floor((x, y))]

    def nearest_free(self, wish: Square, taken: list[Square]) -> Square:
        """The free square nearest to the one wished for, or `NOWHERE` on a full map."""
        cells = {_cell(square) for square in taken}
        radius = 0
        while True:
            free = [square for square in self.within(wish, radius) if _cell(square) not in cells]
            if free:
                return min(free, key=lambda square: (distance(square, wish), _crow_flight(square, wish)))
            if radius > self.width + self.height:
                return NOWHERE
            radius = 2 * radius + 1

    def deploy(self, wishes: list[Square], taken: list[Square]) -> list[Square]:
        """A square each: the first to wish for a free one gets it, and the rest stand as near as they can."""
        taken = list(taken)
        squares = [NOWHERE] * len(wishes)
        for index, wish in enumerate(wishes):
            if self.is_floor(wish) and not _among(wish, taken):
                squares[index] = wish
                taken.append(wish)
        for index, wish in enumerate(wishes):
            if squares[index] == NOWHERE:
                squares[index] = self.nearest_free(wish, taken)
                taken.append(squares[index])
        return squares


def make_grid(width: int, height: int, walls: list[Square]) -> Grid:
    return Grid(width, height, {_cell(wall): wall for wall in walls})
