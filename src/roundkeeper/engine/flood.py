"""The search behind every way across a map."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

_Square = tuple[int, int]

DIRECTIONS: Final[list[_Square]] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
_CLOSED: Final = 0


@lru_cache(maxsize=16)
def _moves(width: int) -> list[int]:
    return [down * (width + 1) + across for across, down in DIRECTIONS]


@lru_cache(maxsize=16)
def _bordered(width: int, height: int) -> list[int | None]:
    """An open map inside a closed border. One column of it serves both sides."""
    edge: list[int | None] = [_CLOSED] * (width + 2)
    row: list[int | None] = [None] * (width + 1)
    row[-1] = _CLOSED
    return edge + row * height + edge


class Flood:
    """Visits every square that can be walked to from a start, nearest first.

    It numbers the squares row by row, inside a closed border, so that a step is an addition.
    """

    def __init__(self, width: int, height: int, start: _Square, cuts_corners: bool = True) -> None:
        self.steps = 0
        self._cuts_corners = cuts_corners
        self._width = width
        self._height = height
        self._stride: i64 = width + 1
        self._moves, self._came_from = _moves(width), _bordered(width, height).copy()
        self._walls: set[int] = set()
        self.number = self._number(start)
        self.close(start)
        self._queue = [self.number]
        self._place_in_queue = 0
        self._first_further = 1
        """The place in the queue at which the squares take one more step."""

    def _number(self, square: _Square) -> int:
        """Whatever is off the map has the number of a corner of the border."""
        inside = 0 <= square[0] < self._width and 0 <= square[1] < self._height
        return (square[1] + 1) * self._stride + square[0] + 1 if inside else _CLOSED

    def _square(self, number: i64) -> _Square:
        return (number - 1) % self._stride, (number - 1) // self._stride - 1

    def square(self) -> _Square:
        return self._square(self.number)

    def close(self, square: _Square) -> None:
        self._came_from[self._number(square)] = _CLOSED

    def build_wall(self, square: _Square) -> None:
        self.close(square)
        self._walls.add(self._number(square))

    def _is_pinched(self, here: i64, move: i64) -> bool:
        """Whether the step would go between two walls that touch at a corner, or cut one that it may not."""
        down = self._stride if move > 0 else -self._stride
        across = move - down
        if across * across != 1 or move * move == 1:
            return False
        if self._cuts_corners:
            return here + down in self._walls and here + across in self._walls
        return here + down in self._walls or here + across in self._walls

    def mark_beside(self, squares: list[_Square]) -> list[bool]:
        """By number, whether a square is one of these or beside one."""
        marks = [False] * len(self._came_from)
        for square in squares:
            number = self._number(square)
            if number != _CLOSED:
                marks[number] = True
                for move in self._moves:
                    if not self._is_pinched(number, move):
                        marks[number + move] = True
        return marks

    def spread(self, longest: int) -> bool:
        """Go on to the next square. False if none is left within `longest` steps."""
        here, queue, came_from = self.number, self._queue, self._came_from
        if self.steps < longest and here != _CLOSED:
            is_open = len(self._walls) < (2 if self._cuts_corners else 1)
            for move in self._moves:
                if came_from[here + move] is None and (is_open or not self._is_pinched(here, move)):
                    came_from[here + move] = here
                    queue.append(here + move)
        if self._place_in_queue + 1 == len(queue):
            return False
        self._place_in_queue += 1
        if self._place_in_queue == self._first_further:
            self.steps, self._first_further = self.steps + 1, len(queue)
        self.number = queue[self._place_in_queue]
        return True

    def visited(self) -> list[_Square]:
        """Nearest first, without the start."""
        return [self._square(number) for number in self._queue[1 : self._place_in_queue + 1]]

    def path_to(self, square: _Square) -> list[_Square]:
        """The steps from the start to a square that has been visited."""
        path: list[_Square] = []
        number = self._number(square)
        while before := self._came_from[number]:
            path.append(self._square(number))
            number = before
        path.reverse()
        return path
