"""How an encounter file writes a character or an enemy."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from roundkeeper.engine.chapters import COUNTED, TIMED
from roundkeeper.engine.fields import Count, Items, Name, Positive, may_guess
from roundkeeper.engine.map_sheets import MapEncounterSheet, SizedSheet
from roundkeeper.engine.sheets import Path, Problem, Sheet
from roundkeeper.engine.words import hint, identity
from roundkeeper.games.action_points.defaults import named_in
from roundkeeper.games.action_points.entries import Shift, WeaponSheet
from roundkeeper.games.action_points.house_rules import Rulebook, Score
from roundkeeper.games.action_points.state import ORDINARY

_LONGEST_LIST = 50


class HeldWeapon(WeaponSheet):
    """A weapon from the rules by its name, or one written out here."""

    name: Annotated[Name, named_in("weapons")] = "Weapon"
    """Whatever is given beside the name of a known weapon changes it, for this combatant alone."""

    shorthand: ClassVar[str] = "name"


class CarriedItem(Sheet):
    name: Annotated[Name, named_in("items")]
    """One of the rules' items."""
    count: Positive = 1
    """How many; also written `Healing Potion x2`."""

    shorthand: ClassVar[str] = "name"


class StartingEffect(Sheet):
    name: Annotated[Name, named_in("effects")]
    """One of the rules' long-term effects."""
    turns: Positive | None = None
    """The turns left, if not all; also written `Poisoned (2)`."""

    shorthand: ClassVar[str] = "name"
    synonyms: ClassVar[dict[str, str]] = {"duration": "turns"}


Short = Field(max_length=_LONGEST_LIST)


class Member(SizedSheet):
    """A character or an enemy."""

    finesse: Score = ORDINARY
    """Chooses the die for AP. 7 is ordinary."""
    might: Score = ORDINARY
    """Chooses the die for a weapon's damage."""
    spirit: Score = ORDINARY
    """Chooses the die for healing and spells."""
    health: Positive
    """Its maximum Health."""
    armor: Count = 0
    """Comes off the damage of each hit."""
    attack: Shift = 0
    """The starting position of its Attack track; above 0 with training."""
    defense: Shift = 0
    """The starting position of its Defense track; above 0 with training or a shield."""
    weapon: HeldWeapon = Field(default_factory=lambda: HeldWeapon(name="Unarmed"))
    """The weapon in hand."""
    spare_weapons: Annotated[Items[HeldWeapon], Short] = Field(default_factory=list)
    """Those that it can swap to."""
    items: Annotated[Items[Annotated[CarriedItem, COUNTED]], Short] = Field(default_factory=list)
    """What it carries."""
    actions: Annotated[Items[Name], Short, named_in("actions")] = Field(default_factory=list)
    """Its actions beyond those that everyone has."""
    spells: Annotated[Items[Name], Short, named_in("spells")] = Field(default_factory=list)
    """The spells that it can cast."""
    coins: Count = 0
    """What it has to spend; an enemy leaves them as loot."""
    wounds: Count = 0
    """Health lost before the fight."""
    effects: Annotated[Items[Annotated[StartingEffect, TIMED]], Short] = Field(default_factory=list)
    """Long-term effects in force as the fight opens."""

    synonyms: ClassVar[dict[str, str]] = {"hp": "health", "max health": "health"}

    def weapons(self) -> list[tuple[Path, HeldWeapon]]:
        spares = [(("spare_weapons", index), weapon) for index, weapon in enumerate(self.spare_weapons)]
        return [(("weapon",), self.weapon), *spares]

    def reference_problems(self, book: Rulebook) -> Iterator[Problem]:
        seen = set()
        for path, weapon in self.weapons():
            if weapon.model_fields_set <= {"name"}:
                yield from book.weapons.unknown(path, weapon.name)
            name = identity(book.weapons.find(weapon.name) or weapon.name)
            if name in seen:
                yield Problem(path, f"{self.name} has two weapons called {weapon.name}.")
            seen.add(name)
        for index, item in enumerate(self.items):
            yield from book.items.unknown(("items", index), item.name)
        for index, effect in enumerate(self.effects):
            if book.effect(effect.name) is None:
                yield from book.effects.unknown(("effects", index), effect.name)
        for key, names in (("actions", self.actions), ("spells", self.spells)):
            for index, name in enumerate(names):
                if book.deed(name) is None:
                    advice = hint(name, book.deeds) if may_guess() else ""
                    yield Problem((key, index), f"There is no action or spell '{name}'. {advice}".strip())


Muster = MapEncounterSheet[Member, Member]
"""Who fights, and where: an encounter apart from its house rules."""
