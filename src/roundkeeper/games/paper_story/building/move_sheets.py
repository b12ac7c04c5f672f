"""How a file writes Statuses, Techniques and enemies' attacks."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from roundkeeper.engine.fields import Count, Items, Name, Number, Positive, Text, between, spelt
from roundkeeper.engine.sheets import Sheet
from roundkeeper.games.paper_story.building import form_hints
from roundkeeper.games.paper_story.building.phrases import read_about, read_dose, read_tag
from roundkeeper.games.paper_story.building.printed_slots import with_slots_folded
from roundkeeper.games.paper_story.building.quirk_text import read_quirks
from roundkeeper.games.paper_story.building.trait_text import every_trait, read_trait
from roundkeeper.games.paper_story.records import Dose
from roundkeeper.games.paper_story.trait_rule import ANY_NUMBER

MOST_ON_A_SHEET = 50
"""Of traits, Techniques, Strikes, Items or the like."""
FEW = Field(max_length=MOST_ON_A_SHEET)


def readable(read: Callable[[str], object]) -> AfterValidator:
    """The text is kept as written, once it is known to make sense."""

    def check(text: str) -> str:
        read(text)
        return text

    return AfterValidator(check)


Skill = Annotated[
    Literal[
        "Aim", "Athletics", "Coordination", "Guard", "Heal",
        "Crafts", "Knowhow", "Magic", "Notice", "Trickery",
        "Bully", "Cheer", "Persuade", "Perform", "Steady",
    ],
    spelt("Skill"),
]  # fmt: skip
StatusName = Annotated[
    Literal[
        "Boosted", "Weakened", "Charmed", "Confused", "Dazed", "Disarmed", "Disoriented",
        "Hustled", "Lingering", "Provoked", "Secure", "Stunned", "Tutored",
    ],
    spelt("Status"),
]  # fmt: skip
TraitList = Annotated[
    Items[Annotated[Text, readable(lambda text: read_trait(text, every_trait()))]],
    FEW,
    BeforeValidator(with_slots_folded),
    form_hints.TECHNIQUE_TRAITS,
]
QuirkList = Annotated[Items[Annotated[Text, readable(read_quirks)]], FEW, form_hints.PERSONAL_TRAITS]
Tags = Annotated[Items[Name], FEW, form_hints.TAGS]
Strikes = Annotated[Items[Count], FEW]


class StatusSheet(Sheet):
    """A Status. It may also be one line, like `Dazed (2) for 3 turns` or `Weakened (Attack) 1`."""

    name: StatusName
    level: Positive = 1
    turns: Positive = 1
    ability: Annotated[Name, form_hints.ANY_ABILITY] | None = None
    """What is Boosted, Weakened or Disarmed."""
    tags: Tags = Field(default_factory=list)
    """Its flavours, such as poison, for Immune, Resist and Weakness."""
    source: Name | None = None
    """For a Status that someone starts with: the charmer, or the foe that it is Provoked at."""

    synonyms: ClassVar[dict[str, str]] = {
        "status": "name",
        "duration": "turns",
        "of": "ability",
        "by": "source",
    }

    @model_validator(mode="wrap")
    @classmethod
    def _from_a_line(cls, data: Any, handler: Callable[[Any], Self]) -> Self:
        if isinstance(data, str):
            dose = read_dose(data)
            fields = {"ability": dose.about or None, "tags": list(dose.tags) or None}
            data = {"name": dose.name, "level": dose.level, "turns": dose.turns, **fields}
        sheet = handler(data)
        sheet.dose()
        return sheet

    def dose(self) -> Dose:
        about = read_about(self.name, self.ability or "")
        return Dose(self.name, self.level, self.turns, about, tuple(read_tag(tag) for tag in self.tags))


StatusList = Annotated[Items[StatusSheet], FEW]


class MinionSheet(Sheet):
    """What a Minion Technique summons. Each Grade gives 5 build points, or in 1.6.2 a Tier of 5 points."""

    name: Name = "Minion"
    count: Annotated[Number, between(1, ANY_NUMBER)] = 1
    """In 1.6.1: how many come at once. They share the points."""
    tier: Annotated[Number, between(1, ANY_NUMBER)] | None = None
    """In 1.6.2: what each one costs, and scores on its checks. The least that allows it, unless given."""
    hp: Positive = 1
    """Each point buys 2, beyond the first."""
    power: Annotated[Number, between(0, 50)] = 0
    """2 points each, or in 1.6.2 one."""
    defense: Count = 0
    """2 points each, or in 1.6.2 one."""
    traits: QuirkList = Field(default_factory=list, title="Personal Traits")
    """2 points for each positive one. Each negative one brings a positive one free."""
    technique: TraitList = Field(default_factory=list, title="Technique traits")
    """The traits of its one Technique, at a point for each FP. With none, a plain attack."""
    place: Annotated[Literal["back", "front"], spelt("place in the line")] = "back"
    """Where they stand, when their summoner's player is not asked."""


class TechniqueSheet(Sheet):
    name: Name
    traits: TraitList = Field(default_factory=list)
    """As in `Strong x2, Weaken (Defense), Coin Toss (Strong | Exhausting)`. With none, a plain attack."""
    free: TraitList = Field(default_factory=list, title="Free traits")
    """The Tech Defaults that it uses, Optional and Required ones included."""
    strikes: Strikes = Field(default_factory=list)
    """For a Multi-Strike, how twice its Power is split."""
    primary: Skill | None = None
    """The Skill of the Primary Check; the best one allowed, unless given."""
    secondary: Skill | None = None
    """The Skill of the Secondary Check; the best one allowed, unless given."""
    specialised: bool = False
    """A Specialisation of the Skill rolled always fits it."""
    minions: Annotated[Items[MinionSheet], FEW] = Field(default_factory=list)
    """With the Minion trait, what it can summon. If the roll pays for none of them, the GM is asked."""


class AttackSheet(Sheet):
    """One of an enemy's actions. It simply works, and the players react."""

    name: Name = "Attack"
    range: Annotated[
        Literal["melee", "reach", "selective", "aerial", "ranged", "quake", "underfoot"],
        spelt("range", burrow="selective"),
    ] = "melee"
    """`selective` gets past the front at its own height, as by burrowing."""
    targets: Annotated[
        Literal["one", "group", "foes", "all", "self", "ally", "allies"],
        spelt("choice of targets", everyone="all"),
    ] = "one"
    strikes: Strikes = Field(default_factory=list)
    """The damage of each Strike."""
    piercing: bool = False
    tags: Tags = Field(default_factory=list)
    """Its elements."""
    statuses: StatusList = Field(default_factory=list)
    heals: Count = 0
    cooldown: Annotated[Number, between(0, 20)] = 0
    """The turns that must pass before it is used again."""
    fp: Count = 0
    """Its cost, for an enemy that has FP."""
    traits: TraitList = Field(default_factory=list)
    """Technique traits that need no check, such as Homing, Burst, Drain or Delayed."""
    text: Text = ""
    """An effect that the GM is asked to rule on."""

    synonyms: ClassVar[dict[str, str]] = {"damage": "strikes", "elements": "tags", "element": "tags"}
