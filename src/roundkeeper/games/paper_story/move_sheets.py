"""How a file writes Statuses, Techniques and enemies' attacks."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from roundkeeper.engine.fields import Count, Items, Name, Number, Positive, Text, between, spelt
from roundkeeper.engine.sheets import Sheet
from roundkeeper.games.paper_story import form_hints
from roundkeeper.games.paper_story.building.phrases import read_about, read_dose, read_quirk, read_tag
from roundkeeper.games.paper_story.building.trait_text import every_trait, read_trait
from roundkeeper.games.paper_story.records import Dose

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
    form_hints.TECHNIQUE_TRAITS,
]
QuirkList = Annotated[Items[Annotated[Text, readable(read_quirk)]], FEW, form_hints.PERSONAL_TRAITS]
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
