"""An enemy's sheet, which may start from one of the bundled monsters."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, field_serializer, model_validator

from roundkeeper.engine.encounter_sheets import Inherited
from roundkeeper.engine.fields import Name, term
from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.words import meant
from roundkeeper.games.dungeons_of_olde.bundled import bundled
from roundkeeper.games.dungeons_of_olde.catalogue import STATS
from roundkeeper.games.dungeons_of_olde.entries import offers
from roundkeeper.games.dungeons_of_olde.house_rules import HouseRules
from roundkeeper.games.dungeons_of_olde.sheets import Member

_MONSTERS = bundled()["monsters"]
_OF_ITS_OWN = {"type", "hp", "weapon", *STATS}

MonsterName = Annotated[
    Name, AfterValidator(lambda name: term(name, _MONSTERS, "monster")), offers(list(_MONSTERS))
]


def _profile(name: str) -> Member:
    return Member.model_validate({"name": name} | _MONSTERS[name])


class Monster(Member):
    """An enemy. An ordinary adult has 4 or 5 in each Stat."""

    type: MonsterName | None = None
    """One of Roundkeeper's own monsters. Each key that is given takes the place of that monster's."""

    @model_validator(mode="after")
    def _take_after_its_type(self) -> Self:
        if self.type:
            profile = _profile(self.type)
            # Not by assignment, which would count as written.
            for key in profile.model_fields_set - self.model_fields_set:
                self.__dict__[key] = getattr(profile, key)
        return self

    @field_serializer("armor", "shield", mode="wrap", when_used="json")
    def _write_none(self, value: Any, handler: Callable[[Any], Any]) -> Any:
        """A key with no value counts as left out, which would bring the type's back."""
        return "none" if value is None and self.type else handler(value)

    def inherited(self, rules: HouseRules) -> Inherited:
        usual = _profile(self.type).as_written() if self.type else {}
        given = {(key,): value for key, value in usual.items() if key != "name"}
        yield from (dict(super().inherited(rules)) | given).items()

    def problems(self, rules: HouseRules) -> Iterator[Problem]:
        yield from super().problems(rules)
        if not self.model_fields_set & _OF_ITS_OWN:
            for name in meant(self.name, _MONSTERS):
                advice = f"For Roundkeeper's {name}, add `type: {name}`."
                yield Problem((), f"{self.name} has no Stats, and so is an unarmed adult. {advice}", True)
