"""A whole encounter file, and what is wrong between its parts."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from pydantic import Field

from roundkeeper.engine.by_name import ByName
from roundkeeper.engine.fields import Items, Name
from roundkeeper.engine.limits import WIDEST_MAP
from roundkeeper.engine.map_sheets import MapEncounterSheet
from roundkeeper.engine.sheets import Inherited, Path, Problem
from roundkeeper.engine.squares import NOWHERE
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.words import counted, hint, identity
from roundkeeper.games.pause.health import CRITICAL_BOXES
from roundkeeper.games.pause.house_rules import HouseRules
from roundkeeper.games.pause.inheriting import inherited
from roundkeeper.games.pause.powers import ABERRATION, CORRELATION, EXCHANGE
from roundkeeper.games.pause.profiles import PROFILES
from roundkeeper.games.pause.proofreading import character_problems
from roundkeeper.games.pause.sheets import BreakSheet, Character, Enemy, ObjectSheet, Participant, PowerSheet
from roundkeeper.games.pause.state import FEET_PER_SQUARE, TRAVEL


class PauseEncounter(MapEncounterSheet[Character, Enemy]):
    """An encounter of Pause. Distances are in feet, on 5 ft squares."""

    rules: HouseRules = Field(default_factory=HouseRules)
    the_break: BreakSheet = Field(default_factory=BreakSheet, alias="break")
    objects: Annotated[Items[ObjectSheet], Field(max_length=100)] = Field(default_factory=list)
    domains: Annotated[dict[Name, Items[PowerSheet]], Field(max_length=100)] = Field(default_factory=dict)
    """Domains beyond Correlation and Exchange, each a list of powers."""

    scale: ClassVar[int] = FEET_PER_SQUARE
    needs_enemies: ClassVar[bool] = False
    party_brings: ClassVar[tuple[str, ...]] = ("rules", "domains")

    @classmethod
    def profiles(cls) -> dict[str, dict[str, Any]]:
        return {kind: {"name": f"{kind.title()} Aberration", "type": kind} for kind in PROFILES}

    def domain_names(self) -> ByName[str]:
        """Each Domain's name, by any spelling."""
        ours = [(name, name) for name in (CORRELATION, EXCHANGE, ABERRATION)]
        return ByName(ours, [(name, name) for name in self.domains]).names()

    def inherited(self) -> Inherited:
        return inherited(self.members(), self.domains, self.the_break)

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
    for index, thing in enumerate(encounter.objects):
        yield from encounter.position_problems(("objects", index, "at"), thing.at)
        if encounter.map is not None and thing.at is None:
            yield Problem(("objects", index), f"{thing.name} needs a place on the map, under 'at'.")
    yield from (problem.under("domains") for problem in _domain_problems(encounter))
    yield from (problem.under("break") for problem in _break_problems(encounter))
    in_sight = [character for character in encounter.party if not character.hidden]
    if in_sight and all("Locked Out" in character.effects for character in in_sight):
        yield Problem((PARTY,), "With every character Locked Out, the Pause is lost before it opens (P2).")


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
    if _is_walled_off(encounter):
        yield Problem(("at",), "Walls cut the Break off from the party, and nobody has Exchange.", True)
    if (the_break.needs_clues or 0) > len(the_break.clues):
        yield Problem(
            ("needs_clues",), f"The Break has only {counted(len(the_break.clues), 'clue')} to find."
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


def _is_walled_off(encounter: PauseEncounter) -> bool:
    grid, goal = encounter.grid(), encounter.square(encounter.the_break.at)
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
