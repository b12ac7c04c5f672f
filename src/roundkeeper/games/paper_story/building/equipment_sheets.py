"""How a file writes Items, Gear, Badges, Power-Ups and Terrain, over one vocabulary of effects."""

import re
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from roundkeeper.engine.fields import Count, Items, Name, Number, Positive, Text, between, spelt, term
from roundkeeper.engine.sheets import Sheet
from roundkeeper.engine.words import fold, listed
from roundkeeper.games.paper_story import perks
from roundkeeper.games.paper_story.building.design import complete
from roundkeeper.games.paper_story.building.move_sheets import (
    FEW,
    QuirkList,
    StatusList,
    Tags,
    TechniqueSheet,
    TraitList,
)
from roundkeeper.games.paper_story.building.phrases import read_quirk, read_tag, split_brackets
from roundkeeper.games.paper_story.building.trait_text import every_trait, read_trait
from roundkeeper.games.paper_story.records import Perk
from roundkeeper.games.paper_story.terms import PURPOSES, STAT_OF, STATS

_ADDABLE = (
    *("Element", "Piercing", "Homing", "Indirect", "Ranged"),
    *("Reach", "Aerial", "Selective", "Strong", "Drain"),
)
_CHECKS = (*STAT_OF, *PURPOSES)
_ON: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(
        (perks.ATTACK_UP, perks.STATUS_UP, perks.HURT, perks.HURT_DODGED, perks.HURT_FAILED), read_tag
    ),
    perks.DICE: lambda word: term(word, _CHECKS, "check"),
    perks.HARDER: lambda word: term(word, (*_CHECKS, "Melee"), "check"),
    perks.STAT_UP: lambda word: term(word, STATS, "Stat"),
}


class EffectSheet(Sheet):
    """One effect. It may also be one line, like `attack +1`, `dice +2 (Guard)` or `trait (Fly)`."""

    effect: Annotated[
        Literal[
            "attack", "power", "defense", "stat", "dice", "harder", "statuses", "regain-hp", "regain-fp",
            "hurt", "hurt-dodged", "hurt-failed", "halve-damage", "discount", "add-on", "trait", "free-swap",
            "no-first-strike", "dodge-then-block", "victory-hp", "victory-fp", "victory-coins",
        ],
        spelt("effect"),
    ]  # fmt: skip
    amount: Number | None = None
    """1 unless given; for an add-on, the Attack that it adds, 0 unless given."""
    on: Tags = Field(default_factory=list)
    """The elements, checks or Stats that it is limited to; for `hurt`, the damage's element."""
    when: Annotated[Literal["always", "low-hp", "grounded"], spelt("condition")] = "always"
    """`low-hp` is 5 HP or less."""
    only: QuirkList = Field(default_factory=list)
    """It works only on those with one of these Personal Traits."""
    unless: QuirkList = Field(default_factory=list)
    """It does not work on those with one of these Personal Traits."""
    gives: QuirkList = Field(default_factory=list)
    """For `trait`: the Personal Traits that it gives."""
    fp: Count = 0
    """For `add-on`: its price."""
    adds: TraitList = Field(default_factory=list)
    """For `add-on`: the Technique traits that it adds."""
    roll: Annotated[Number, between(0, 6)] = 0
    """For `regain-hp` and `regain-fp`: what a d6 must reach."""
    flat: bool = False
    """On a Terrain: the amount is not multiplied by its level."""
    rising: bool = False
    """On a Terrain: the amount goes up by 1 each round."""
    half: bool = False
    """On a Terrain: the amount is halved."""
    aimed: Annotated[Literal["from", "into", "both"], spelt("direction")] | None = None
    """On a Terrain: the attacks that it is for. Else a benefit is for those from it, a drawback for both."""

    @model_validator(mode="wrap")
    @classmethod
    def _from_a_line(cls, data: Any, handler: Callable[[Any], Self]) -> Self:
        if isinstance(data, str):
            outside, inside = split_brackets(data.replace("\u2212", "-"))
            amount = re.search(r"(?:^|(?<=\s)|(?=\+))[+-]?[0-9]+", outside)
            name = outside.replace(amount[0], "") if amount else outside
            key = "gives" if fold(name) == "trait" else "on"
            data = {"effect": name.strip(), "amount": amount and amount[0].lstrip("+"), key: inside or None}
        sheet = handler(data)
        sheet.perk("")
        return sheet

    def perk(self, source: str) -> Perk:
        if self.on and self.effect not in _ON:
            raise ValueError(f"The effect '{self.effect}' cannot be limited to {listed(self.on)}.")
        for key, effect in (("gives", "trait"), ("adds", "add-on"), ("fp", "add-on")):
            if getattr(self, key) and self.effect != effect:
                raise ValueError(f"'{key}' belongs to the effect '{effect}'.")
        if self.effect == "trait" and not self.gives:
            raise ValueError("Say which Personal Trait it gives, like 'trait (Fly)'.")
        added = [read_trait(text, every_trait()) for text in self.adds]
        for trait in added:
            term(trait.name, _ADDABLE, "trait for an add-on called")
        return Perk(
            kind=self.effect,
            amount=int(self.effect != perks.ADD_ON) if self.amount is None else self.amount,
            on=tuple(_ON[self.effect](word) for word in self.on),
            when=self.when,
            only=tuple(map(read_quirk, self.only)),
            unless=tuple(map(read_quirk, self.unless)),
            flat=self.flat,
            fp=self.fp,
            roll=self.roll,
            rising=self.rising,
            traits=complete(added, every_trait()),
            quirks=tuple(map(read_quirk, self.gives)),
            source=source,
            aimed=self.aimed or "",
            half=self.half,
        )


Effects = Annotated[Items[EffectSheet], FEW]


class GearSheet(Sheet):
    """A piece of Gear, a Badge or a Power-Up."""

    name: Name
    effects: Effects = Field(default_factory=list)
    techniques: Annotated[Items[TechniqueSheet], FEW] = Field(default_factory=list)
    """Those that it gives its wearer."""
    bp: Count = 0
    """What a Badge takes of its wearer's BP."""
    refunds: Count = 0
    """How many negative traits refund on its Techniques; the wearer's level, unless given."""
    coins: Count = 0


class ItemSheet(Sheet):
    name: Name
    coins: Count = 0
    targets: Annotated[Literal["one", "group", "foes"], spelt("choice of targets", all="foes")] = "one"
    """A harmful Item is aimed at foes, and any other at its user's side."""
    range: Annotated[Literal["ranged", "melee", "quake"], spelt("range")] = "ranged"
    hp: Count = 0
    fp: Count = 0
    cures: bool = False
    """It ends every bad Status."""
    revives: bool = False
    automatic: bool = False
    """It revives its holder by itself."""
    damage: Count = 0
    piercing: bool = False
    tags: Tags = Field(default_factory=list)
    """Its elements."""
    statuses: StatusList = Field(default_factory=list)
    effects: Effects = Field(default_factory=list)
    """These last for `turns`."""
    turns: Positive = 3
    power_up: Name | None = None
    """The Power-Up that it gives."""
    text: Text = ""
    """An effect that the GM is asked to rule on."""

    synonyms: ClassVar[dict[str, str]] = {"elements": "tags", "element": "tags"}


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
