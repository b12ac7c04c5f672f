"""A whole encounter file, and what is wrong between its parts."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from roundkeeper.engine.chapters import Entry
from roundkeeper.engine.encounter_sheets import Inherited
from roundkeeper.engine.fields import Items, spelt
from roundkeeper.engine.map_sheets import MapEncounterSheet
from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.state import PARTY
from roundkeeper.games.dungeons_of_olde.bundled import bundled
from roundkeeper.games.dungeons_of_olde.house_rules import HouseRules, bundled_rules
from roundkeeper.games.dungeons_of_olde.monsters import Monster
from roundkeeper.games.dungeons_of_olde.opening import open_fight
from roundkeeper.games.dungeons_of_olde.sheets import Hero
from roundkeeper.games.dungeons_of_olde.stalemates import warnings_about


class OldeEncounter(MapEncounterSheet[Hero, Monster]):
    """An encounter of Dungeons of Olde."""

    surprised: Items[Annotated[Literal["party", "enemies", "both"], spelt("side")]] = Field(
        default_factory=list
    )
    """The sides that begin with 1 AP each, and no roll."""
    rules: HouseRules = Field(default_factory=HouseRules)
    """The edition, the switches, and this table's own gear and spells."""

    @classmethod
    def profiles(cls) -> dict[str, dict[str, Any]]:
        return {name: {"name": name} | monster for name, monster in bundled()["monsters"].items()}

    def inherited(self) -> Inherited:
        book = self.rules.book
        for chapter in (book.weapons, book.armor, book.shields, book.spells, book.items, book.effects):
            for name, path in chapter.paths.items():
                usual = getattr(bundled_rules(), chapter.key).get(name, Entry()).as_written()
                yield from ((("rules", *path, key), value) for key, value in usual.items())
        for side, index, member in self.members():
            yield from (((side, index, *path), value) for path, value in member.inherited(self.rules))

    def problems(self) -> Iterator[Problem]:
        problems = [*(problem.under("rules") for problem in self.rules.problems()), *super().problems()]
        in_sight = [hero for hero in self.party if not hero.hidden]
        if in_sight and self.enemies and all(hero.wounds >= hero.most_hp(self.rules) for hero in in_sight):
            problems.append(Problem((PARTY,), "Every hero is incapacitated already, so there is no fight."))
        yield from problems
        if all(problem.warning for problem in problems):
            fight = open_fight(self)
            fighters, first = list(fight.fighters.values()), 0
            warnings = warnings_about(fight)
            for side, index, member in self.members():
                yield from (Problem((side, index), words, True) for words in warnings(fighters[first]))
                first += member.count

    def member_problems(self, member: Hero | Monster) -> Iterator[Problem]:
        yield from super().member_problems(member)
        yield from member.problems(self.rules)
