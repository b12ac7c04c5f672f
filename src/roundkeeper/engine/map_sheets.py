"""The parts of an encounter file that games played on squares share."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import Annotated, ClassVar, Generic, Self, TypeVar

from pydantic import Field, model_validator

from roundkeeper.engine.encounter_sheets import EncounterSheet, MemberSheet
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.fields import Items, Name, Number, Picture, Position, Positive, between
from roundkeeper.engine.limits import MOST_COMBATANTS, WIDEST_CREATURE, WIDEST_MAP
from roundkeeper.engine.scenery import FARTHEST_FRAME, SMALLEST_FRAME, Scenery, squares_in
from roundkeeper.engine.sheets import Path, Problem, Sheet
from roundkeeper.engine.squares import NOWHERE, Grid, Square, footprint, make_grid
from roundkeeper.engine.state import ENEMIES, PARTY

Offset = Annotated[float, Field(ge=-FARTHEST_FRAME, le=FARTHEST_FRAME)]
Extent = Annotated[float, Field(ge=SMALLEST_FRAME, le=FARTHEST_FRAME)]


class FrameSheet(Sheet):
    """Where a picture lies, in squares from the map's top left. Fractions are allowed."""

    left: Offset = 0
    top: Offset = 0
    width: Extent
    height: Extent


class MapSheet(Sheet):
    width: Positive
    height: Positive
    walls: Annotated[list[Position], Field(max_length=WIDEST_MAP**2)] = Field(default_factory=list)
    picture: Picture | None = None
    """A PNG, JPEG or WebP file. Without a `frame` it is stretched over the whole map."""
    frame: FrameSheet | None = None
    fog: Items[Name] = Field(default_factory=list)
    """What players cannot see or enter until the GM clears it: squares like C4, areas like K1-T8, or all."""

    @cached_property
    def wall_set(self) -> frozenset[tuple[int, int]]:
        return frozenset(self.walls)


class PlacedSheet(MemberSheet):
    at: Position | None = None
    """[x, y] from the top left. Copies stand on the nearest free squares."""


class SizedSheet(PlacedSheet):
    """For a game whose rules mind `Combatant.span`."""

    span: Annotated[Number, between(1, WIDEST_CREATURE)] = Field(default=1, title="Squares across")
    """2 for a creature that fills 2 by 2 squares. Its position is that of the top left one."""

    def squares_across(self) -> int:
        return self.span


Character = TypeVar("Character", bound=PlacedSheet)
Enemy = TypeVar("Enemy", bound=PlacedSheet)


class MapEncounterSheet(EncounterSheet[Character, Enemy], Generic[Character, Enemy]):
    map: MapSheet | None = None
    """Without a map, moving only costs what it costs, and range is the GM's call."""
    party_at: Position | None = None
    """Where the characters who have no `at` gather."""

    scale: ClassVar[int] = 1
    """How many of the file's units a square is across."""

    @model_validator(mode="after")
    def _hide_enemies_under_fog(self) -> Self:
        fog = self.squares_under_fog()
        for enemy in self.enemies if fog else ():
            if fog.issuperset(footprint(self.wish(enemy, ENEMIES), enemy.squares_across())):
                enemy.hide_in_fog()
        return self

    def squares_under_fog(self) -> set[Square]:
        """Nothing while the map has problems."""
        with suppress(Malformed):
            if self.map is not None and self.map.fog and max(self._size(self.map)) <= WIDEST_MAP:
                return squares_in(self.map.fog, *self._size(self.map))
        return set()

    def scenery(self) -> Scenery:
        if self.map is None:
            return super().scenery()
        at = self.map.frame
        frame = None if at is None else (float(at.left), float(at.top), at.width, at.height)
        return Scenery(self.map.picture or "", frame, fog=tuple(sorted(self.squares_under_fog())))

    def square(self, position: tuple[int, int] | None) -> Square:
        if position is None or self.map is None:
            return NOWHERE
        return position[0] // self.scale, position[1] // self.scale

    def square_of(self, member: Character | Enemy) -> Square | None:
        return member.at and self.square(member.at)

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
        try:
            squares_in(self.map.fog, min(width, WIDEST_MAP), min(height, WIDEST_MAP))
        except Malformed as error:
            yield Problem(("map", "fog"), str(error))
        floor = width * height - len({self.square(wall) for wall in self.map.walls})
        if self.headcount() >= floor:
            yield Problem(("map",), f"{floor} free squares are too few for {self.headcount()} combatants.")
        elif max(width, height) <= WIDEST_MAP:
            yield from self._want_of_room()
        yield from self.position_problems(("party_at",), self.party_at)

    def _want_of_room(self) -> Iterator[Problem]:
        large = [entry for entry in self.members() if entry[2].squares_across() > 1]
        if not large or self.headcount() > MOST_COMBATANTS or (grid := self.grid()) is None:
            return
        copies = [entry for entry in large for _ in range(entry[2].count)]
        spans = [member.squares_across() for _, _, member in copies]
        squares = grid.deploy([self.wish(member, side) for side, _, member in copies], [], spans)
        if NOWHERE in squares:
            side, index, member = copies[squares.index(NOWHERE)]
            yield Problem((side, index, "span"), f"The map has no room for {member.name}.")
        elif self.headcount() + sum(span**2 - 1 for span in spans) >= grid.width * grid.height - len(
            grid.walls
        ):
            yield Problem(("map",), "The map is too small for everyone.")

    def member_problems(self, member: Character | Enemy) -> Iterator[Problem]:
        yield from (problems := list(self.position_problems(("at",), member.at)))
        span = member.squares_across()
        grid = self.grid() if span > 1 and not problems else None
        if grid is not None and member.at is not None and not grid.fits(self.square(member.at), [], span):
            yield Problem(
                ("at",), f"From {list(member.at)}, {span} squares across and down meet a wall or the edge."
            )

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
