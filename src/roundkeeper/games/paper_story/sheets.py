"""The shape of a Paper Story encounter file."""

import re
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from roundkeeper.engine.encounter_sheets import EncounterSheet, MemberSheet
from roundkeeper.engine.fields import (
    Count,
    Items,
    Name,
    Number,
    Positive,
    Sentences,
    Text,
    between,
    spelt,
    term,
)
from roundkeeper.engine.sheets import Sheet
from roundkeeper.engine.words import fold, spelling, split_list
from roundkeeper.games.paper_story.building import form_hints
from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.building.catalogue_hints import from_catalogue
from roundkeeper.games.paper_story.building.equipment_sheets import CatalogueSheet, TerrainSheet
from roundkeeper.games.paper_story.building.move_sheets import (
    FEW,
    AttackSheet,
    QuirkList,
    Skill,
    StatusList,
    StatusName,
    Tags,
    TechniqueSheet,
    readable,
)
from roundkeeper.games.paper_story.building.phrases import read_ability, split_brackets
from roundkeeper.games.paper_story.building.species_sheets import read_option
from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.house_rules import HouseRules
from roundkeeper.games.paper_story.terms import STAT_OF

Score = Annotated[Number, between(0, 50)]
Names = Annotated[Items[Name], FEW]
STARTING_COINS = 100
_NOT_IN_A_TAG = re.compile(r"[^\w\s'-]|\d")


def _scores(value: Any) -> Any:
    """`Aim 2, Magic 1` in place of a mapping."""
    if not isinstance(value, str | list):
        return value
    scores: dict[str, Any] = {}
    for item in split_list(value) if isinstance(value, str) else value:
        written = re.fullmatch(r"([^\s:=0-9]+)[\s:=]*([0-9]+)", item[:200]) if isinstance(item, str) else None
        pairs = {written[1]: written[2]} if written else item
        if not isinstance(pairs, dict) or scores.keys() & pairs.keys():
            raise ValueError("Give each name once, with its number, like 'Aim 2'.")
        scores |= pairs
    return scores


def _by_skill(value: Any) -> Any:
    """`Trickery (Stealth), Aim (Slings)` in place of a mapping."""
    items = split_list(value) if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        return value
    niches: dict[str, list[str]] = {}
    for skill, names in map(split_brackets, items):
        niches.setdefault(term(skill, STAT_OF, "Skill"), []).extend(split_list(names))
    return niches


def read_initiative(text: str) -> tuple[str, list[str]]:
    """The Skill, and the Specialisations that fit."""
    skill, niches = split_brackets(text)
    return term(skill, STAT_OF, "Skill"), split_list(niches)


class Stats(Sheet):
    """A new character has 6 points in all."""

    heart: Score = 1
    """Gives 5 HP a point."""
    spirit: Score = 1
    """Gives 5 FP a point."""
    courage: Score = 1
    """Gives 3 BP a point."""


class Skills(Sheet):
    """A new character has 9 points in all. Each is a die."""

    aim: Score = 0
    athletics: Score = 0
    coordination: Score = 0
    guard: Score = 0
    heal: Score = 0
    crafts: Score = 0
    knowhow: Score = 0
    magic: Score = 0
    notice: Score = 0
    trickery: Score = 0
    bully: Score = 0
    cheer: Score = 0
    persuade: Score = 0
    perform: Score = 0
    steady: Score = 0


class Choices(Sheet):
    """What some species and subspecies leave to the player."""

    element: Tags = Field(default_factory=list)
    opposing: Tags = Field(default_factory=list, title="Opposing elements")
    environment: Names = Field(default_factory=list)
    status: StatusName = "Dazed"
    """The bad Status of an Elementalist's Weakness and Contact."""
    boosted: Annotated[Name, readable(read_ability), form_hints.ANY_ABILITY] = "Attack"
    """What an Elementalist's Immune Boosts."""
    traits: Annotated[Items[Annotated[Text, readable(read_option)]], FEW] = Field(default_factory=list)
    """Those chosen from its lists, as in `Hover, 1 Resist (Ice), Handless`."""

    def blanks(self) -> dict[str, list[str]]:
        named = {"element": self.element, "opposing": self.opposing, "environment": self.environment}
        words = {
            key: [_NOT_IN_A_TAG.sub(" ", one).strip() for one in chosen] for key, chosen in named.items()
        }
        return {key: list(filter(None, chosen)) for key, chosen in words.items()} | {
            "status": [self.status],
            "boosted": [self.boosted],
        }


class SinceRest(Sheet):
    """Each makes the next need 1 more Grade."""

    cheers: Count = 0
    appeals: Count = 0
    first_aids: Count = 0
    """Those that it has been given."""
    crafts: Count = 0
    """Checks on its unfinished work."""


class Project(Sheet):
    name: Name
    progress: Count = 0
    """In Coins of its price."""


class Participant(MemberSheet):
    group: Name | None = None
    """Makes a rival party or an enemy faction."""
    attack: Number = 0
    """Added to every Strike."""
    defense: Count = 0
    traits: QuirkList = Field(default_factory=list)
    """Personal Traits, as in `Fly, Weakness (Blast, Fire, +2), 1 Resist (Ice)`."""
    items: Annotated[Names, from_catalogue("items", "power_ups")] = Field(default_factory=list)
    """By name, as in `Mushroom x2, Life Shroom`."""
    wounds: Count = 0
    """HP lost before the fight. All of it means knocked out."""
    knocked_out: bool = False
    """It starts knocked out, whatever its HP."""
    statuses: StatusList = Field(default_factory=list)
    """In force as the fight opens."""
    aloft: bool | None = None
    """Whether it starts in the air. Those with Fly or Elevation do, unless this says no."""
    power_up: Annotated[Name, from_catalogue("power_ups")] | None = None
    """Active as the fight opens."""

    synonyms: ClassVar[dict[str, str]] = {
        "effects": "statuses",
        "personal traits": "traits",
        "inventory": "items",
    }


class Character(Participant):
    species: Annotated[Name, from_catalogue("species")] | None = None
    """It brings Power, Defense, Personal Traits, Specialisations and Tech Defaults."""
    subspecies: Annotated[Names, from_catalogue("subspecies")] = Field(default_factory=list)
    choices: Choices = Field(default_factory=Choices)
    level: Annotated[Number, between(1, 99)] = 1
    stats: Annotated[Stats, BeforeValidator(_scores)]
    skills: Annotated[Skills, BeforeValidator(_scores)] = Field(default_factory=Skills)
    specialisations: Annotated[dict[Skill, Names], BeforeValidator(_by_skill)] = Field(default_factory=dict)
    """Each Skill's niches."""
    power: Score | None = None
    """Its species', or else 1, and 1 more at every 5th level, unless given."""
    techniques: Annotated[Items[TechniqueSheet], FEW] = Field(default_factory=list)
    tech_defaults: Annotated[Sentences, FEW] = Field(default_factory=list)
    """Tech Default sets, one a line: those that it chooses, makes or keeps. Techniques take the best."""
    initiative: Annotated[Name, readable(read_initiative), form_hints.SKILLS] = "Athletics"
    """The Skill rolled, with any Specialisation that fits: `Trickery (Stealth)`."""
    reaction: Annotated[Literal["best", "guard", "dodge"], spelt("reaction", block="guard")] = "best"
    """The defence that it makes when its player is not asked."""
    gear: Annotated[Names, from_catalogue("gear")] = Field(default_factory=list)
    badges: Annotated[Names, from_catalogue("badges")] = Field(default_factory=list)
    spare_badges: Annotated[Names, from_catalogue("badges")] = Field(default_factory=list)
    """Owned, but not worn."""
    star_powers: Annotated[Names, from_catalogue("star_powers")] = Field(
        default_factory=list, title="Star Power Techniques"
    )
    """Each raises the most SP by 10."""
    fp_spent: Count = 0
    """FP used before the fight."""
    sp: Count = 0
    """Star Power in hand."""
    coins: Count = STARTING_COINS
    """Left out, its species' starting Coins."""
    experience: Count = 0
    """Toward the next level."""
    since_rest: SinceRest = Field(default_factory=SinceRest, title="Since the last rest")
    recipes: Names = Field(default_factory=list)
    """The things and mixtures whose making it knows."""
    project: Project | None = Field(None, title="Unfinished work")
    """What it is crafting."""


class Enemy(Participant):
    hp: Positive
    fp: Count = 0
    attacks: Annotated[Items[AttackSheet], FEW] = Field(default_factory=lambda: [AttackSheet(strikes=[1])])
    """The first is its plain attack. Left out, it has one of 1 damage."""
    difficulty: Annotated[Number, between(0, 20)] = 0
    """The extra Grades that players' Techniques need against it."""
    status_resistance: Annotated[Number, between(0, 20)] = 0
    """Taken off the level and the turns of each bad Status."""
    experience: Count = 0
    """What beating it is worth. In a campaign the party shares that."""
    coins: Count = 0
    """What it carries."""


class GroupSheet(Sheet):
    name: Name
    allies: Names = Field(default_factory=list)
    """The groups on its side. Those in no group of their own are called `party` and `enemies`."""

    synonyms: ClassVar[dict[str, str]] = {"allied with": "allies"}


def _rolled(value: Any) -> bool | str:
    words = dict.fromkeys(("yes", "true", "on", "roll", "1"), True) | dict.fromkeys(
        ("no", "false", "off", "skip", "none", "0"), False
    )
    word = fold(str(value))
    return words[word] if word in words else term(value, STAT_OF, "Skill")


class WrittenStory(EncounterSheet[Character, Enemy]):
    # All that opening a fight needs. `proofreading.StoryEncounter` adds the checks, some of which open one.

    rules: HouseRules = Field(default_factory=HouseRules)
    initiative: Annotated[bool | Skill, BeforeValidator(_rolled), form_hints.OPENINGS] = True
    """The Skill that suits the opening, for all who name none of their own. `no` skips the Surprise Round."""
    groups: Annotated[Items[GroupSheet], FEW] = Field(default_factory=list)
    """Alliances. All other groups are hostile to each other."""
    terrain: Annotated[Items[TerrainSheet], FEW, from_catalogue("terrains")] = Field(default_factory=list)
    """In force as the fight opens, as in `Rain, Dark 2`."""
    # Validating an empty one would build the models of every shelf a second time.
    catalogue: CatalogueSheet = Field(default_factory=CatalogueSheet.model_construct)

    party_brings: ClassVar[tuple[str, ...]] = ("rules", "catalogue")
    synonyms: ClassVar[dict[str, str]] = {"catalog": "catalogue"}

    @classmethod
    def profiles(cls) -> dict[str, dict[str, Any]]:
        from roundkeeper.games.paper_story.profiles import PROFILES

        return PROFILES

    @cached_property
    def shelves(self) -> Catalogue:
        """The bundled things together with its own."""
        return Catalogue(EDITIONS[self.rules.edition], self.catalogue)

    def has_opposition(self) -> bool:
        return bool(self.enemies) or len({spelling(member.group or "party") for member in self.party}) > 1
