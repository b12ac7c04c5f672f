"""A whole encounter file, and what is wrong between its parts."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from roundkeeper.engine.by_name import ByName
from roundkeeper.engine.encounter_sheets import Inherited
from roundkeeper.engine.fields import Items, Name, as_sentences, spelt
from roundkeeper.engine.limits import WIDEST_MAP
from roundkeeper.engine.map_sheets import MapEncounterSheet
from roundkeeper.engine.sheets import Path, Problem
from roundkeeper.engine.squares import NOWHERE, Square
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.words import counted, hint, identity, meant, slug
from roundkeeper.games.pause.health import CRITICAL_BOXES
from roundkeeper.games.pause.house_rules import HouseRules
from roundkeeper.games.pause.inheriting import inherited
from roundkeeper.games.pause.powers import ABERRATION, CORRELATION, EXCHANGE
from roundkeeper.games.pause.profiles import PROFILES
from roundkeeper.games.pause.proofreading import character_problems
from roundkeeper.games.pause.sheets import (
    THE_BREAK,
    BreakSheet,
    Character,
    ClueSheet,
    Enemy,
    ObjectSheet,
    Participant,
    PlaceSheet,
    PowerSheet,
)
from roundkeeper.games.pause.state import BREAK_ID, FEET_PER_SQUARE, TRAVEL


class PauseEncounter(MapEncounterSheet[Character, Enemy]):
    """An encounter of Pause. Distances are in feet, on 5 ft squares."""

    rules: HouseRules = Field(default_factory=HouseRules)
    the_break: BreakSheet = Field(default_factory=BreakSheet, alias="break")
    objects: Annotated[Items[ObjectSheet], Field(max_length=100)] = Field(default_factory=list)
    places: Annotated[Items[PlaceSheet], Field(max_length=100)] = Field(default_factory=list)
    """What players can examine, beside objects."""
    clues: Annotated[list[ClueSheet], Field(max_length=100), BeforeValidator(as_sentences)] = Field(
        default_factory=list
    )
    """Unknown to players until they are found, in any order, or handed out."""
    time: Annotated[Literal["paused", "normal"], spelt(pause="paused")] | None = None
    """`normal` begins as a scene between Pauses, as does any scene with no Break and no enemies."""
    domains: Annotated[dict[Name, Items[PowerSheet]], Field(max_length=100)] = Field(default_factory=dict)
    """Domains beyond Correlation and Exchange, each a list of powers."""

    scale: ClassVar[int] = FEET_PER_SQUARE
    needs_enemies: ClassVar[bool] = False
    party_brings: ClassVar[tuple[str, ...]] = ("rules", "domains")

    @classmethod
    def profiles(cls) -> dict[str, dict[str, Any]]:
        return {kind: {"name": f"{kind.title()} Aberration", "type": kind} for kind in PROFILES}

    @model_validator(mode="after")
    def _normal_time_is_a_scene(self) -> Self:
        # Not by assignment, which would count as written, and outlast `time` in a saved file.
        self.__dict__["scene"] = self.scene or self.time == "normal"
        return self

    def opens_in_normal_time(self) -> bool:
        """If it is played as a scene."""
        is_a_pause = bool(self.enemies) or "the_break" in self.model_fields_set
        return self.time == "normal" if self.time else not is_a_pause

    def sights(self) -> dict[str, PlaceSheet]:
        """The objects and then the places, by id. Those under fog come last, or ids would tell of them."""
        fog = self.squares_under_fog()
        sights = sorted([*self.objects, *self.places], key=lambda one: self.square(one.at) in fog)
        return {f"@{slug(one.name)}-{at}": one for at, one in enumerate(sights, 1)}

    def sights_called(self, name: str) -> list[str]:
        """The ids of what a clue's `where` could mean."""
        sights = self.sights()
        names = meant(name, [one.name for one in sights.values()])
        found = [key for key, one in sights.items() if identity(one.name) in map(identity, names)]
        return found or [BREAK_ID] * bool(meant(name, [THE_BREAK, "Break"]))

    def usually_keeps(self, clue: ClueSheet) -> bool:
        return not clue.counts or self.opens_in_normal_time()

    def clues_that_count(self) -> int:
        return len(self.the_break.clues) + sum(clue.counts for clue in self.clues)

    def domain_names(self) -> ByName[str]:
        """Each Domain's name, by any spelling."""
        ours = [(name, name) for name in (CORRELATION, EXCHANGE, ABERRATION)]
        return ByName(ours, [(name, name) for name in self.domains]).names()

    def inherited(self) -> Inherited:
        yield from inherited(self.members(), self.domains, self.the_break)
        yield ("break", "needs_clues"), self.clues_that_count()
        for index, clue in enumerate(self.clues):
            yield ("clues", index, "keep"), self.usually_keeps(clue)

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from _encounter_problems(self)

    def member_problems(self, member: Character | Enemy) -> Iterator[Problem]:
        yield from super().member_problems(member)
        yield from _participant_problems(self, member)
        if isinstance(member, Character):
            yield from character_problems(member)
        elif "Locked Out" in member.effects:
            yield Problem(("effects",), f"{member.name} cannot start Locked Out (P64).")


def _encounter_problems(encounter: PauseEncounter) -> Iterator[Problem]:
    for key, things in (("objects", encounter.objects), ("places", encounter.places)):
        for index, thing in enumerate(things):
            yield from encounter.position_problems((key, index, "at"), thing.at)
            if encounter.map is not None and thing.at is None:
                yield Problem((key, index), f"{thing.name} needs a place on the map, under 'at'.")
    yield from (problem.under("clues") for problem in _clue_problems(encounter))
    yield from (problem.under("domains") for problem in _domain_problems(encounter))
    yield from (problem.under("break") for problem in _break_problems(encounter))
    in_sight = [character for character in encounter.party if not character.hidden]
    if in_sight and all("Locked Out" in character.effects for character in in_sight):
        yield Problem((PARTY,), "With every character Locked Out, the Pause is lost before it opens (P2).")


def _clue_problems(encounter: PauseEncounter) -> Iterator[Problem]:
    seen, sights = set(map(identity, encounter.the_break.clues)), encounter.sights()
    walled_off = cache(lambda key: _is_walled_off(encounter, encounter.square(sights[key].at)))
    for index, clue in enumerate(encounter.clues):
        if identity(clue.text) in seen:
            yield Problem((index,), "This clue is given twice. Keep one of them.")
        seen.add(identity(clue.text))
        if clue.where is None:
            continue
        found, path = encounter.sights_called(clue.where), (index, "where")
        if not found:
            advice = hint(clue.where, [*(one.name for one in sights.values()), THE_BREAK])
            yield Problem(path, f"There is no place or object '{clue.where}'. {advice}")
        elif found[1:]:
            yield Problem(path, f"Several things are called '{clue.where}'. Give each a name of its own.")
        elif found == [BREAK_ID] and clue.finds_break:
            yield Problem(path, "A clue that shows where the Break is cannot be on the Break.")
        elif found != [BREAK_ID] and walled_off(found[0]):
            yield Problem(path, f"Walls cut {clue.where} off from the party, and nobody has Exchange.", True)


def _domain_problems(encounter: PauseEncounter) -> Iterator[Problem]:
    keys: set[tuple[str, int, str]] = set()
    names = encounter.domain_names()
    for name, powers in encounter.domains.items():
        if names.find(name) == ABERRATION:
            yield Problem((name,), "The Aberration Domain is always on, and has no powers to use.")
        for index, power in enumerate(powers):
            key = names.find(name) or name, power.rank, identity(power.name or power.effect)
            if key in keys:
                yield Problem(
                    (name, index), f"{name} has two such powers at rank {power.rank}. Give one a 'name'."
                )
            keys.add(key)


def _break_problems(encounter: PauseEncounter) -> Iterator[Problem]:
    the_break, cure = encounter.the_break, encounter.the_break.cure
    yield from encounter.position_problems(("at",), the_break.at)
    if _is_walled_off(encounter, encounter.square(the_break.at)):
        yield Problem(("at",), "Walls cut the Break off from the party, and nobody has Exchange.", True)
    if (the_break.needs_clues or 0) > encounter.clues_that_count():
        yield Problem(
            ("needs_clues",), f"The Break has only {counted(encounter.clues_that_count(), 'clue')} to find."
        )
    if cure.domain is None:
        if encounter.party and all(character.corrupted for character in encounter.party):
            yield Problem(("cure",), "Nobody has an Anchor, so nobody can mend the Break.", True)
    elif cure.domain not in encounter.domain_names():
        yield _unknown_domain(encounter, ("cure", "domain"), cure.domain)
    elif _best_rank(encounter, cure.domain) < cure.rank:
        yield Problem(("cure",), f"Nobody has {cure.domain} {cure.rank}, so nobody can mend the Break.", True)


def _best_rank(encounter: PauseEncounter, domain: str) -> int:
    owned = (pair for character in encounter.party for pair in character.domains.items())
    names = encounter.domain_names()
    return max((rank for name, rank in owned if names.find(name) == names.find(domain)), default=0)


def _is_walled_off(encounter: PauseEncounter, goal: Square) -> bool:
    grid = encounter.grid()
    if grid is None or not grid.walls or goal == NOWHERE or max(grid.width, grid.height) > WIDEST_MAP:
        return False
    travel = [
        name for name, powers in encounter.domains.items() if any(one.effect == TRAVEL for one in powers)
    ]
    if any(_best_rank(encounter, domain) for domain in (EXCHANGE, *travel)):
        return False
    around = {goal, *(square for square, _ in grid.reachable(goal, grid.width * grid.height, []))}
    return not any(encounter.wish(one, PARTY) in around for one in encounter.party)


def _unknown_domain(encounter: PauseEncounter, path: Path, name: str) -> Problem:
    advice = hint(name, encounter.domain_names().values())
    return Problem(
        path, f"There is no Domain '{name}'. {advice} Your own go under the encounter's 'domains'."
    )


def _participant_problems(encounter: PauseEncounter, member: Participant) -> Iterator[Problem]:
    names, seen = encounter.domain_names(), set()
    for name in member.domains:
        if name not in names:
            yield _unknown_domain(encounter, ("domains", name), name)
        elif names[name] in seen:
            yield Problem(("domains", name), f"'{name}' is given twice. Keep one of them.")
        seen.add(names.find(name))
    if member.wounds >= 2 * (member.scores()["health"] + member.extra_boxes + CRITICAL_BOXES):
        yield Problem(("wounds",), f"Those wounds would leave {member.name} with no health at all.")
