"""The parts of a Pause encounter file."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from roundkeeper.engine.fields import (
    Count,
    Items,
    Name,
    Number,
    Position,
    Positive,
    Sentences,
    Text,
    between,
    spelt,
)
from roundkeeper.engine.map_sheets import SizedSheet
from roundkeeper.engine.sheets import Sheet
from roundkeeper.games.pause.fields import (
    TRAIT_WORDS,
    Rank,
    Ranks,
    Score,
    TargetNumber,
    Time,
    TraitName,
    Wound,
    as_scores,
)
from roundkeeper.games.pause.powers import CORRELATION, EXCHANGE
from roundkeeper.games.pause.profiles import PROFILES
from roundkeeper.games.pause.state import FEET_PER_SQUARE, TRAITS

_DOMAIN_CHOICES: dict[str, Any] = {
    "x-choices": {
        CORRELATION: "Heals, harms, hastens or delays someone within 5 ft",
        EXCHANGE: "Trades oneself or an object with empty space, 30 ft off at rank 1",
    },
    "x-choices-from": ["domains"],
}
THE_BREAK = "the Break"
_SIGHT_CHOICES: dict[str, Any] = {
    "x-choices": {THE_BREAK: "Once it is found"},
    "x-choices-from": ["places", "objects"],
}


class SomeTraits(Sheet):
    """The scores that differ from an enemy's profile."""

    strength: Score | None = Field(default=None, alias="str", title="STR")
    agility: Score | None = Field(default=None, alias="agi", title="AGI")
    health: Score | None = Field(default=None, alias="hea", title="HEA")
    knowledge: Score | None = Field(default=None, alias="kno", title="KNO")
    sociability: Score | None = Field(default=None, alias="soc", title="SOC")
    perception: Score | None = Field(default=None, alias="per", title="PER")

    synonyms: ClassVar[dict[str, str]] = {name: short.lower() for name, short in TRAIT_WORDS.items()}

    def given(self) -> dict[str, int]:
        return self.model_dump(exclude_none=True)


class AllTraits(SomeTraits):
    """A new character shares 15 points among them, 1 to 5 each."""

    strength: Score = Field(alias="str", title="STR")
    agility: Score = Field(alias="agi", title="AGI")
    health: Score = Field(alias="hea", title="HEA")
    knowledge: Score = Field(alias="kno", title="KNO")
    sociability: Score = Field(alias="soc", title="SOC")
    perception: Score = Field(alias="per", title="PER")


class Anchor(Sheet):
    name: Name = "Anchor"
    weapon: Annotated[Literal["melee", "ranged"], spelt("weapon form")] = "melee"
    damage: Annotated[Wound, Field(ge=1)] | None = None
    """1 lgt for a new melee weapon, 1 mod for a ranged one."""
    mode: Annotated[Literal["weapon", "tool"], spelt("mode", tools="tool")] = "weapon"
    """The mode that it opens the Pause in."""

    shorthand: ClassVar[str] = "name"


class Participant(SizedSheet):
    domains: Ranks = Field(default_factory=dict, json_schema_extra=_DOMAIN_CHOICES)
    """Each Domain's rank. A new character shares out as many ranks as its KNO (our ruling)."""
    pt: Time | None = Field(default=None, title="Personal Time")
    """Starting Personal Time: 5 for a new character."""
    tn: TargetNumber | None = Field(default=None, title="Target number")
    """The target number to hit it: 6 for a character."""
    wounds: Wound = 0
    """Damage taken before the Pause, like `1 mod + 1 lgt`, or in half-boxes."""
    extra_boxes: Annotated[Number, between(0, 100)] = 0
    """Normal health boxes beyond HEA."""
    effects: Items[Annotated[Literal["Braced", "Locked Out"], spelt("effect")]] = Field(default_factory=list)
    """In force as the Pause opens."""
    corrupted: bool = False
    """A corrupted character has no Anchor, and cannot be Locked Out."""

    synonyms: ClassVar[dict[str, str]] = {"personal time": "pt", "target number": "tn"}

    def scores(self) -> dict[str, int]:
        raise NotImplementedError


class Character(Participant):
    traits: Annotated[AllTraits, BeforeValidator(as_scores)]
    anchor: Anchor = Field(default_factory=Anchor)
    domain_points: Count = 0
    """Earned and not yet spent."""
    pauses: Count = 0
    """How many Pauses it has come through. Each allows for a Trait point and a reward."""
    days_healed: Count = 0
    """Days already spent healing the worst marked box. Only a campaign reads it."""

    def scores(self) -> dict[str, int]:
        return self.traits.given()


class Enemy(Participant):
    type: Annotated[Literal["lesser", "normal", "greater", "corrupted"], spelt("type")] = "normal"
    """A ready-made profile. Whatever else is given overrides it."""
    traits: Annotated[SomeTraits, BeforeValidator(as_scores)] = Field(default_factory=SomeTraits)
    melee: Wound | None = None
    """The damage of its melee attack; 0 for none."""
    ranged: Wound = 0
    """The damage of its ranged attack, if it has one; usually `1 mod`."""
    ranged_surcharge: Annotated[Number, between(0, 20)] = 0
    """What a ranged attack on it costs beyond 3 PT."""

    rollable: ClassVar[tuple[tuple[str, ...], ...]] = (("extra_boxes",), ("traits", "hea"))
    synonyms: ClassVar[dict[str, str]] = Participant.synonyms | {"profile": "type"}

    def scores(self) -> dict[str, int]:
        profile = PROFILES[self.type]
        return {name: profile.trait(short) for short, name in TRAITS.items()} | self.traits.given()


class PowerSheet(Sheet):
    """One thing that a Domain of the Coordinator's does."""

    name: Name | None = None
    """What players call it. It is needed only to tell apart powers of one rank and effect."""
    rank: Rank = 1
    """Also its cost in PT."""
    tn: TargetNumber | None = Field(default=None, title="Target number")
    """4 + rank unless given."""
    effect: Annotated[
        Literal["heal", "harm", "crit", "hasten", "delay", "travel", "ruling"],
        spelt("effect", damage="harm", coordinator="ruling", gm="ruling"),
    ] = "ruling"
    """`ruling` leaves it to the Coordinator."""
    amount: Annotated[Wound, Field(ge=1)] = 1
    """The wound healed or dealt, or the places shifted."""
    range: Positive = FEET_PER_SQUARE
    """In feet."""
    text: Text = ""
    """What it does, for the Coordinator to rule on."""

    @model_validator(mode="after")
    def _says_what_it_does(self) -> Self:
        if self.effect == "ruling" and not self.text:
            raise ValueError("Give this power an 'effect', or a 'text' for the Coordinator to rule on.")
        return self


class PlaceSheet(Sheet):
    """Something that players can see and examine, such as a room or a frozen bystander."""

    name: Name
    at: Position | None = None
    trait: TraitName = "PER"
    """What examining it rolls."""
    tn: TargetNumber = Field(default=6, title="Target number")
    """For examining it."""

    shorthand: ClassVar[str] = "name"


class ObjectSheet(PlaceSheet):
    heavy: bool = False


class ClueSheet(Sheet):
    text: Annotated[Text, Field(min_length=1)]
    where: Name | None = Field(default=None, json_schema_extra=_SIGHT_CHOICES)
    """The place or object to examine for it, or the Break. With none, investigating finds it."""
    counts: bool = Field(default=True, title="Counts toward the cure")
    keep: bool | None = Field(default=None, title="Keep for later Pauses")
    """Unless given, it is kept if it does not count, or the encounter is in normal time."""
    finds_break: bool = Field(default=False, title="Shows where the Break is")
    """A hidden Break is then found by this, and not by investigating."""

    shorthand: ClassVar[str] = "text"
    synonyms: ClassVar[dict[str, str]] = {"clue": "text", "place": "where", "object": "where"}


class Cure(Sheet):
    trait: TraitName | None = None
    """STR unless given, or KNO with a Domain."""
    domain: Name | None = Field(default=None, json_schema_extra=_DOMAIN_CHOICES)
    """A Domain that mends in place of the Anchor's tools."""
    rank: Rank = 1

    shorthand: ClassVar[str] = "trait"


class BreakSheet(Sheet):
    at: Position | None = None
    tn: TargetNumber = Field(default=6, title="Target number")
    successes: Positive = 3
    clues: Annotated[Sentences, Field(max_length=100)] = Field(default_factory=list)
    """Found in order by investigating. Those that are tied to a place go under the encounter's own clues."""
    needs_clues: Count | None = None
    """How many must be found before mending; all that count, unless given."""
    hidden: bool = False
    """The first successful investigation finds it."""
    cure: Cure = Field(default_factory=Cure)
