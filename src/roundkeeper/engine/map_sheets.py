"""The parts of an encounter file that games played on squares share."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Annotated, ClassVar, Generic, TypeVar

from pydantic import Field

from roundkeeper.engine.fields import Position, Positive
from roundkeeper.engine.limits import WIDEST_MAP
from roundkeeper.engine.sheets import EncounterSheet, MemberSheet, Path, Problem, Sheet
from roundkeeper.engine.squares import NOWHERE, Grid, Square, make_grid
from roundkeeper.engine.state import PARTY


class MapSheet(Sheet):
    width: Positive
    height: Positive
    walls: Annotated[list[Position], Field(max_length=WIDEST_MAP**2)] = Field(default_factory=list)

    @cached_property
    def wall_set(self) -> frozenset[tuple[int, int]]:
        return frozenset(self.walls)


class PlacedSheet(MemberSheet):
    at: Position | None = None
    """[x, y] from the top left. Copies stand on the nearest free squares."""


Character = TypeVar("Character", bound=PlacedSheet)
Enemy = TypeVar("Enemy", bound=PlacedSheet)


class MapEncounterSheet(EncounterSheet[Character, Enemy], Generic[Character, Enemy]):
    map: MapSheet | None = None
    """Without a map, moving only costs what it costs, and range is the GM's call."""
    party_at: Position | None = None
    """Where the characters who have no `at` gather."""

    scale: ClassVar[int] = 1
    """How many of the file's units a square is across."""

    def square(self, position: tuple[int, int] | None) -> Square:
        if position is None or self.map is None:
            return NOWHERE
        return position[0] // self.scale, position[1] // self.scale

    def _size(self, plan: MapSheet) -> tuple[int, int]:
        return -(-plan.width // self.scale), -(-plan.height // self.scale)

    def grid(self) -> Grid | None:
        if self.map is None:
            return None
        return make_grid(*self._size(self.map), [self.square(wall) for wall in self.map.walls])

    def wish(self, member: PlacedSheet, side: str) -> Square:
        """Where a member would like to start: as written, or else on its side's half of the map."""
        position = member.at or (self.party_at if side == PARTY else None)
        if position is not None or self.map is None:
            return self.square(position)
        width, height = self._size(self.map)
        return width // 8 if side == PARTY else width * 5 // 8, height // 2

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.map is None:
            return
        width, height = self._size(self.map)
        if max(width, height) > WIDEST_MAP:
            yield Problem(("map",), f"A map is at most {WIDEST_MAP * self.scale} across and down.")
        for index, wall in enumerate(self.map.walls):
            yield from self._off_map(("map", "walls", index), wall, self.map)
        floor = width * height - len({self.square(wall) for wall in self.map.walls})
        if self.headcount() >= floor:
            yield Problem(("map",), f"{floor} free squares are too few for {self.headcount()} combatants.")
        yield from self.position_problems(("party_at",), self.party_at)

    def member_problems(self, member: Character | Enemy) -> Iterator[Problem]:
        return self.position_problems(("at",), member.at)

    def position_problems(self, path: Path, position: tuple[int, int] | None) -> Iterator[Problem]:
        if position is None or self.map is None:
            return
        yield from self._off_map(path, position, self.map)
        spans = (range(index * self.scale, (index + 1) * self.scale) for index in self.square(position))
        if not self.map.wall_set.isdisjoint(product(*spans)):
            yield Problem(path, f"{list(position)} is inside a wall.")

    def _off_map(self, path: Path, position: tuple[int, int], plan: MapSheet) -> Iterator[Problem]:
        if position[0] >= plan.width or position[1] >= plan.height:
            last = [(length - 1) * self.scale for length in self._size(plan)]
            yield Problem(path, f"{list(position)} is off the map, whose last square is {last}.")
