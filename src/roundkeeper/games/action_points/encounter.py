"""A whole encounter file, and what is wrong between its parts."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from roundkeeper.engine.encounter_sheets import Inherited
from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.state import PARTY
from roundkeeper.games.action_points.health import is_fatal
from roundkeeper.games.action_points.house_rules import HouseRules
from roundkeeper.games.action_points.inheriting import inherited
from roundkeeper.games.action_points.proofreading import rule_problems
from roundkeeper.games.action_points.sheets import Member, Muster
from roundkeeper.games.action_points.stalemates import stalemate_warnings


class ActionPointsEncounter(Muster):
    """An encounter of Action Points, Roundkeeper's own light game, every rule of which is data."""

    rules: HouseRules = Field(default_factory=HouseRules)
    """What this table plays by in place of our defaults."""

    @classmethod
    def profiles(cls) -> dict[str, dict[str, Any]]:
        profiles: list[dict[str, Any]] = [
            {"name": "Hobgoblin", "spirit": 5, "health": 14, "armor": 1, "weapon": "Sword"},
            {"name": "Cutpurse", "finesse": 8, "might": 4, "health": 8, "weapon": "Sword"},
            {"name": "Poacher", "might": 6, "health": 10, "weapon": "Bow", "spare_weapons": ["Sword"]},
            {"name": "Hedge Witch", "might": 4, "spirit": 8, "health": 12, "spells": ["Ember", "Hobble"]},
            {"name": "Ogre", "finesse": 5, "might": 12, "health": 34, "armor": 2, "weapon": "Mace"},
        ]
        return {profile["name"]: profile for profile in profiles}

    def inherited(self) -> Inherited:
        return inherited(self, self.rules.book)

    def problems(self) -> Iterator[Problem]:
        problems = [problem.under("rules") for problem in rule_problems(self.rules.book)]
        problems += super().problems()
        in_sight = [member for member in self.party if not member.hidden]
        if in_sight and all(member.wounds >= member.health for member in in_sight):
            problems.append(Problem((PARTY,), "Every character is down already, so there is no fight."))
        yield from problems
        if all(problem.warning for problem in problems):
            yield from stalemate_warnings(self, self.rules)

    def member_problems(self, member: Member) -> Iterator[Problem]:
        yield from super().member_problems(member)
        yield from member.reference_problems(self.rules.book)
        left = member.health - member.wounds
        if left <= 0 and is_fatal(self.rules.settings(), member.might, left):
            yield Problem(("wounds",), f"Those wounds would leave {member.name} dead (A31).")
