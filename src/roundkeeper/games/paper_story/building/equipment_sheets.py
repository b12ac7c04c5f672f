"""How a file writes Items, Gear, Badges, Power-Ups, Star Power Techniques and Terrain."""

import re
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from roundkeeper.engine.fields import Count, Items, Name, Number, Positive, Text, between, spelt
from roundkeeper.engine.sheets import Sheet
from roundkeeper.games.paper_story.building.effect_sheets import Effects, Marks
from roundkeeper.games.paper_story.building.move_sheets import (
    FEW,
    Skill,
    StatusList,
    Tags,
    TechniqueSheet,
    TraitList,
)
from roundkeeper.games.paper_story.building.species_sheets import SpeciesSheet, SubspeciesSheet

Skills = Annotated[Items[Skill], FEW]
Names = Annotated[Items[Name], FEW]
Deed = Annotated[
    Literal["drains", "swaps", "lifts", "dispels", "banishes", "peeks", "poisons", "renews"], spelt("deed")
]


class WareSheet(Sheet):
    name: Name
    coins: Count = 0
    kinds: Names = Field(default_factory=list)
    """What a shop files it under, such as Curative."""
    listed: bool = True
    """Shops and forms offer it."""


class ItemSheet(WareSheet):
    targets: Annotated[
        Literal["one", "group", "foes", "self", "ally", "anyone"], spelt("choice of targets", all="foes")
    ] = "one"
    """For `one` and `group`, a harmful Item is aimed at foes, and any other at its user's side."""
    range: Annotated[Literal["ranged", "melee", "quake"], spelt("range")] = "ranged"
    hp: Count = 0
    fp: Count = 0
    cures: bool = False
    """It ends every bad Status."""
    revives: bool = False
    automatic: bool = False
    """It revives its holder by itself."""
    damage: Count = 0
    times: Annotated[Number, between(1, 20)] = 1
    """How many Strikes deal that damage."""
    piercing: bool = False
    tags: Tags = Field(default_factory=list)
    """Its elements."""
    traits: TraitList = Field(default_factory=list)
    """Technique traits that need no check, such as Overrun or Homing."""
    statuses: StatusList = Field(default_factory=list)
    effects: Effects = Field(default_factory=list)
    """These last for `turns`."""
    user_effects: Effects = Field(default_factory=list)
    """Likewise, but on its user."""
    turns: Positive = 3
    does: Annotated[Items[Deed], FEW] = Field(default_factory=list)
    """Its rarer effects."""
    outcomes: Annotated[Items[Name], FEW] = Field(default_factory=list)
    """The Items that it may turn out to be: 6 for a d6, or 11 for the totals of 2d6."""
    if_aloft: Name | None = None
    """An Item that a target in the air first uses on a foe."""
    power_up: Name | None = None
    """The Power-Up that it gives."""
    text: Text = ""
    """An effect that the GM is asked to rule on."""

    synonyms: ClassVar[dict[str, str]] = {"elements": "tags", "element": "tags"}

    def parts(self) -> list[str]:
        """The other Items that it names."""
        return [*self.outcomes, *filter(None, [self.if_aloft])]


class CopySheet(Sheet):
    """What each further copy of a Badge adds, if it is used too."""

    fp: Count = 0
    traits: TraitList = Field(default_factory=list)


class ActionSheet(ItemSheet):
    """Something that works as an Item does, again and again, for a cost."""

    cost: Count = 0
    """In FP, or in SP for a Star Power Technique."""
    like: Name | None = None
    """An Item whose effects it has, in place of any of its own."""
    check: Skills = Field(default_factory=list)
    """It takes a check in the best of these. A bad Status then lasts a turn a Grade, up to its own turns."""
    free: bool = False
    """It does not use the action, and can be used once a turn."""
    uses_power: bool = False
    """Its damage is its user's Power and Attack."""
    each_copy: CopySheet | None = None


class GivenTechniqueSheet(TechniqueSheet):
    """A Technique that comes with equipment."""

    fp: Count | None = None
    """Its cost; that of its traits, unless given."""
    primary_skills: Skills = Field(default_factory=list)
    """The Primary Check takes the best of these."""
    secondary_skills: Skills = Field(default_factory=list)
    """The Secondary Check takes the best of these."""
    strikes_of: Count = 0
    """It is a Multi-Strike of as many Strikes of this size as twice its Power makes."""
    plummets: bool = False
    """It is made from the air, needs 1 more Grade and grounds its user."""
    each_copy: CopySheet | None = None


class GearSheet(WareSheet):
    """A piece of Gear, a Badge or a Power-Up."""

    effects: Effects = Field(default_factory=list)
    techniques: Annotated[Items[GivenTechniqueSheet], FEW] = Field(default_factory=list)
    """Those that it gives its wearer."""
    actions: Annotated[Items[ActionSheet], FEW] = Field(default_factory=list)
    """What else it lets its wearer do."""
    add_ons_fit: Marks = Field(default_factory=list)
    """What a Technique must be to take any of its add-ons, as in `Innate/Gear`."""
    bp: Count = 0
    """What a Badge takes of its wearer's BP."""
    refunds: Count = 0
    """How many negative traits refund on its Techniques; else by its kind (Super) or the wearer's level."""
    wilts_to: Name | None = None
    """The Item that a Power-Up serves as once it has wilted."""
    poison: StatusList = Field(default_factory=list)
    """Whoever takes the Power-Up must shake this off, or lose half their HP and go without."""


class TerrainKindSheet(Sheet):
    name: Name
    effects: Effects = Field(default_factory=list)
    """At level 1. Amounts are multiplied by the level."""
    text: Text = ""
    """What is left to the GM."""
    family: Name | None = None
    """Such as weather or hazard. Laying a Terrain overrides one of its family."""


class TerrainSheet(Sheet):
    """A Terrain in force as the fight opens."""

    name: Name
    level: Annotated[Number, between(1, 20)] = 1
    turns: Count = 0
    """0 if it lasts."""
    at: Name | None = None
    """The combatant whose place it covers. Without one it covers everyone."""

    @model_validator(mode="wrap")
    @classmethod
    def _from_a_line(cls, data: Any, handler: Callable[[Any], Self]) -> Self:
        if isinstance(data, str):
            written = re.fullmatch(r"(.*?)[\s(]*([0-9]{1,4})?\)?", data[:200].strip(), re.DOTALL)
            data = {"name": written[1], "level": written[2]} if written else data
        return handler(data)


class CatalogueSheet(Sheet):
    """Things that sheets refer to by name. One with the name of a bundled one replaces it."""

    items: Items[ItemSheet] = Field(default_factory=list)
    gear: Items[GearSheet] = Field(default_factory=list)
    badges: Items[GearSheet] = Field(default_factory=list)
    power_ups: Items[GearSheet] = Field(default_factory=list)
    terrains: Items[TerrainKindSheet] = Field(default_factory=list)
    star_powers: Items[ActionSheet] = Field(default_factory=list, title="Star Power Techniques")
    species: Items[SpeciesSheet] = Field(default_factory=list)
    subspecies: Items[SubspeciesSheet] = Field(default_factory=list)
