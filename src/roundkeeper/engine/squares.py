"""Maps of squares, where a step goes in any of eight directions.

Nothing is called more often than its sums, so they are in `i64`: an `int` that, compiled, is a machine word.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import i64

from roundkeeper.engine.flood import DIRECTIONS, Flood

Square = tuple[int, int]
NOWHERE: Final[Square] = (-1, -1)
"""The position of everything in a fight without a map."""

ANY_LENGTH: Final = 1_000_000

_SQUARE_NAME: Final = re.compile(r"([a-z]{1,2})([0-9]{1,3})")


def distance(a: Square, b: Square) -> int:
    """In steps, walls aside. Without a map it is always 0, which leaves range to the GM."""
    across: i64 = a[0] - b[0]
    down: i64 = a[1] - b[1]
    # `abs` and `max` would double its cost.
    across, down = across if across > 0 else -across, down if down > 0 else -down
    return across if across > down else down


def apart(a: Square, b: Square, a_span: i64 = 1, b_span: i64 = 1) -> int:
    """The `distance` between the nearest squares of two things that are so many across."""
    across: i64 = a[0] - b[0]
    down: i64 = a[1] - b[1]
    across = across - b_span if across > 0 else -across - a_span
    down = down - b_span if down > 0 else -down - a_span
    steps = across if across > down else down
    if steps < 0:
        return 0
    return steps + 1


def crowding(squares: list[Square], span: int) -> list[Square]:
    """The positions at which something that is `span` across would cover one of these squares."""
    if span == 1:
        return squares
    near = [one for x, y in squares for one in footprint((x - span + 1, y - span + 1), span)]
    return [one for one in near if one[0] >= 0 and one[1] >= 0]


def footprint(at: Square, span: int) -> list[Square]:
    """The squares of something that is `span` across, with its top left one `at`."""
    return [(at[0] + across, at[1] + down) for down in range(span) for across in range(span)]


def _crow_flight(a: Square, b: Square) -> int:
    across: i64 = a[0] - b[0]
    down: i64 = a[1] - b[1]
    return across * across + down * down


def _is_nearer(a: Square, b: Square, goal: Square) -> bool:
    """In steps, and then as the crow flies."""
    lead = distance(b, goal) - distance(a, goal)
    return lead > 0 or (lead == 0 and _crow_flight(a, goal) < _crow_flight(b, goal))


def step_toward(start: Square, goal: Square, steps: int = 1) -> Square:
    """Where so many steps end that make straight for the goal, whatever is in the way."""
    across, down = goal[0] - start[0], goal[1] - start[1]
    return start[0] + max(-steps, min(steps, across)), start[1] + max(-steps, min(steps, down))


def column_name(column: int) -> str:
    letter = chr(ord("A") + column % 26)
    return letter if column < 26 else column_name(column // 26 - 1) + letter


def square_name(square: Square) -> str:
    """As on a chessboard, counted from the top left: `A1`."""
    return f"{column_name(square[0])}{square[1] + 1}"


def read_square_name(text: str) -> Square | None:
    name = _SQUARE_NAME.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if name is None:
        return None
    column = 0
    for letter in name[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1, int(name[2]) - 1


def _cell(square: Square) -> int:
    return square[1] * 1024 + square[0]


def _among(square: Square, squares: list[Square]) -> bool:
    for other in squares:  # noqa: SIM110 (`in` is slow compiled, and `any` is slow uncompiled)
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
        return inside and not (len(self.walls) > 0 and _cell(square) in self.walls)

    def is_free(self, square: Square, taken: list[Square]) -> bool:
        return self.is_floor(square) and not _among(square, taken)

    def fits(self, at: Square, taken: list[Square], span: int) -> bool:
        """`is_free`, for all of something that is `span` across."""
        return all(self.is_free(square, taken) for square in footprint(at, span))

    def room_for(self, span: int) -> "Grid":
        """The map on which something that is `span` across moves like one square: its top left one."""
        if span == 1:
            return self
        walls = crowding(list(self.walls.values()), span)
        return make_grid(max(0, self.width - span + 1), max(0, self.height - span + 1), walls)

    def is_pinched(self, a: Square, b: Square) -> bool:
        """Whether two walls that touch at a corner part these neighbouring squares. Nothing passes there."""
        walls = self.walls
        if len(walls) < 2 or a[0] == b[0] or a[1] == b[1]:
            return False
        return _cell((a[0], b[1])) in walls and _cell((b[0], a[1])) in walls

    def cuts_corner(self, a: Square, b: Square) -> bool:
        """Whether a step between these neighbouring squares is a diagonal one past a wall."""
        walls = self.walls
        if len(walls) == 0 or a[0] == b[0] or a[1] == b[1]:
            return False
        return _cell((a[0], b[1])) in walls or _cell((b[0], a[1])) in walls

    def can_step(self, start: Square, end: Square, taken: list[Square]) -> bool:
        """To a neighbouring square."""
        return self.is_free(end, taken) and not self.is_pinched(start, end)

    def in_reach(self, a: Square, b: Square, reach: int, a_span: int = 1, b_span: int = 1) -> bool:
        """Of large things, some square of one must have some square of the other in reach."""
        if a_span == 1 and b_span == 1:
            return distance(a, b) <= reach and self.in_sight(a, b)
        if apart(a, b, a_span, b_span) <= reach:
            for own in footprint(a, a_span):
                for other in footprint(b, b_span):
                    if self.in_reach(own, other, reach):
                        return True
        return False

    def in_sight(self, a: Square, b: Square, a_span: int = 1, b_span: int = 1) -> bool:
        """Whether the straight line between two squares misses every wall. It is the same both ways."""
        if not self.walls:
            return True
        if a_span > 1 or b_span > 1:
            return self.in_reach(a, b, ANY_LENGTH, a_span, b_span)
        steps = distance(a, b)
        if b[0] < a[0] or (b[0] == a[0] and b[1] < a[1]):
            a, b = b, a
        last = a
        for step in range(1, steps):
            x = a[0] + (2 * step * (b[0] - a[0]) + steps) // (2 * steps)
            y = a[1] + (2 * step * (b[1] - a[1]) + steps) // (2 * steps)
            if _cell((x, y)) in self.walls or self.is_pinched(last, (x, y)):
                return False
            last = (x, y)
        return not self.is_pinched(last, b)

    def has_room_beside(self, square: Square, taken: list[Square]) -> bool:
        for across, down in DIRECTIONS:
            beside = (square[0] + across, square[1] + down)
            if self.can_step(square, beside, taken):
                return True
        return False

    def flood(self, start: Square, blocked: list[Square], cuts_corners: bool = True) -> Flood:
        """Unless it `cuts_corners`, no diagonal step passes even one wall."""
        flood = Flood(self.width, self.height, start, cuts_corners)
        for wall in self.walls.values():
            flood.build_wall(wall)
        for square in blocked:
            flood.close(square)
        return flood

    def reachable(
        self, start: Square, steps: int, blocked: list[Square], span: int = 1
    ) -> list[tuple[Square, int]]:
        """Each square within `steps` of the start, nearest first, with the steps that it takes."""
        if span > 1:
            return self.room_for(span).reachable(start, steps, crowding(blocked, span))
        found: list[tuple[Square, int]] = []
        flood = self.flood(start, blocked)
        while flood.spread(steps):
            found.append((flood.square(), flood.steps))
        return found

    def stops(
        self, start: Square, steps: int, blocked: list[Square], occupied: list[Square], span: int = 1
    ) -> list[Square]:
        """Where up to `steps` steps can end, nearest first. The squares are as for `approach`."""
        flood = self.room_for(span).flood(start, crowding(blocked, span))
        found: list[Square] = []
        while flood.spread(steps):
            if not _among(flood.square(), occupied):
                found.append(flood.square())
        return found

    def approach(
        self, start: Square, goal: Square, steps: int, blocked: list[Square], occupied: list[Square]
    ) -> Square:
        """Where up to `steps` steps toward a square beside the goal end; the start, if there is no way.

        `blocked` squares cannot be entered. `occupied` ones can be passed, but not stopped on.
        """
        path = self._straight_path(start, goal, blocked, occupied)
        if path is None:
            path = self.shortest_path(start, [goal], 1, ANY_LENGTH, blocked, occupied)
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
            closed = blocked + occupied if left == 1 else blocked
            step = step_toward(here, goal)
            here = step if self.can_step(here, step, closed) else self._sidestep(here, goal, closed)
            if here[0] < 0:
                return None
            path.append(here)
        return None if self.is_pinched(here, goal) else path

    def _sidestep(self, here: Square, goal: Square, closed: list[Square]) -> Square:
        """The straightest open step that gets nearer, or `NOWHERE`."""
        best, gap = NOWHERE, distance(here, goal)
        for across, down in DIRECTIONS:
            beside = (here[0] + across, here[1] + down)
            if (
                distance(beside, goal) < gap
                and (best[0] < 0 or _is_nearer(beside, best, goal))
                and self.can_step(here, beside, closed)
            ):
                best = beside
        return best

    def shortest_path(
        self,
        start: Square,
        goals: list[Square],
        reach: int,
        longest: int,
        blocked: list[Square],
        occupied: list[Square],
    ) -> list[Square]:
        """At most `longest` steps to a square with a goal in reach, or else to the nearest to the first goal.

        `blocked` and `occupied` are as for `approach`.
        """
        first = goals[0]
        # No search is needed to learn that a crowd keeps everyone from a single goal.
        nearest = distance(self.nearest_free(first, blocked + occupied), first) if len(goals) == 1 else 0
        if self._has_in_reach(start, goals, reach) or (nearest > reach and distance(start, first) <= nearest):
            return []
        flood = self.flood(start, blocked)
        # Marking these once spares a melee search from trying every goal at every square.
        beside = flood.mark_beside(goals) if reach == 1 else []
        while flood.spread(longest):
            if nearest > reach:
                arrived = distance(flood.square(), first) == nearest
            else:
                arrived = (
                    beside[flood.number] if reach == 1 else self._has_in_reach(flood.square(), goals, reach)
                )
            if arrived and not _among(flood.square(), occupied):
                return flood.path_to(flood.square())
        best = start
        for square in flood.visited():
            if distance(square, first) < distance(best, first) and not _among(square, occupied):
                best = square
        return flood.path_to(best)

    def _has_in_reach(self, square: Square, goals: list[Square], reach: int) -> bool:
        return any(self.in_reach(square, goal, reach) for goal in goals)

    def within(self, centre: Square, radius: int) -> list[Square]:
        """The floor within `radius` of a square, whatever lies between."""
        squares = [
            (x, y)
            for y in range(max(0, centre[1] - radius), min(self.height, centre[1] + radius + 1))
            for x in range(max(0, centre[0] - radius), min(self.width, centre[0] + radius + 1))
        ]
        return [square for square in squares if _cell(square) not in self.walls] if self.walls else squares

    def nearest_free(self, wish: Square, taken: list[Square], span: int = 1) -> Square:
        """The free square nearest to the one wished for, or `NOWHERE` on a full map."""
        if span > 1:
            room = self.room_for(span)
            inside = min(wish[0], room.width - 1), min(wish[1], room.height - 1)
            return room.nearest_free(inside, crowding(taken, span))
        if self.is_free(wish, taken):
            return wish
        best, radius = NOWHERE, 0
        while best[0] < 0 and radius <= self.width + self.height:
            radius = 2 * radius + 1
            best = self._nearest_within(wish, radius, [one for one in taken if distance(one, wish) <= radius])
        return best

    def _nearest_within(self, wish: Square, radius: int, taken: list[Square]) -> Square:
        best, cells = NOWHERE, {_cell(square) for square in taken}
        for y in range(max(0, wish[1] - radius), min(self.height, wish[1] + radius + 1)):
            for x in range(max(0, wish[0] - radius), min(self.width, wish[0] + radius + 1)):
                is_better = best[0] < 0 or _is_nearer((x, y), best, wish)
                if is_better and _cell((x, y)) not in cells and self.is_floor((x, y)):
                    best = (x, y)
        return best

    def deploy(
        self, wishes: list[Square], taken: list[Square], spans: list[int] | None = None
    ) -> list[Square]:
        """A square each: the first to wish for a free one gets it, and the rest stand as near as they can."""
        taken = list(taken)
        squares = [NOWHERE] * len(wishes)
        sizes = spans or [1] * len(wishes)
        # The large go first, while there is still room for them.
        for span in range(max(sizes, default=1), 0, -1):
            own = [index for index, size in enumerate(sizes) if size == span]
            for index in own:
                if self.fits(wishes[index], taken, span):
                    squares[index] = wishes[index]
                    taken += footprint(squares[index], span)
            for index in own:
                if squares[index] == NOWHERE:
                    squares[index] = self.nearest_free(wishes[index], taken, span)
                    taken += footprint(squares[index], span)
        return squares


def gap_between(grid: Grid | None, a: Square, b: Square, a_span: int = 1, b_span: int = 1) -> int:
    """`apart`, but squares that two walls part at a corner are not adjacent."""
    steps = apart(a, b, a_span, b_span)
    if steps != 1 or grid is None or not grid.walls:
        return steps
    if a_span == 1 and b_span == 1:
        return 2 if grid.is_pinched(a, b) else 1
    return 1 if grid.in_reach(a, b, 1, a_span, b_span) else 2


def make_grid(width: int, height: int, walls: list[Square]) -> Grid:
    return Grid(width, height, {_cell(wall): wall for wall in walls})
