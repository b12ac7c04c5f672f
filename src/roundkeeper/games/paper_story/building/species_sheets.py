"""How a file writes a species or a subspecies."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from roundkeeper.engine.fields import Count, Items, Name, Number, Text, between, term
from roundkeeper.engine.sheets import Sheet
from roundkeeper.engine.words import fold, split_list
from roundkeeper.games.paper_story.building.effect_sheets import Effects
from roundkeeper.games.paper_story.building.move_sheets import FEW, Skill, readable
from roundkeeper.games.paper_story.building.phrases import split_brackets
from roundkeeper.games.paper_story.building.quirk_text import read_quirks
from roundkeeper.games.paper_story.building.tech_defaults import read_default, read_forms
from roundkeeper.games.paper_story.building.trait_text import every_trait
from roundkeeper.games.paper_story.records import Quirk
from roundkeeper.games.paper_story.terms import STAT_OF, STATS

ANY = "Any"
BLANKS = {
    "element": "Fire",
    "opposing": "Water",
    "environment": "Lava",
    "status": "Dazed",
    "boosted": "Attack",
}
"""What a line may leave in braces for the player to choose, each with an example."""
MORE_DEFENSE = "+1 Defense"

Niche = tuple[str, str]
"""A Skill and a Specialisation, either of which may be ANY."""

_OR = re.compile(r",?\s+or\s+(?![^()]*\))", re.IGNORECASE)
_BLANK = re.compile(r"\{(\w*)\}")


def blanks_in(line: str) -> list[str]:
    return [term(word, BLANKS, "choice") for word in _BLANK.findall(line)]


def filled(line: str, choices: Mapping[str, Sequence[str]], joint: str = ", ") -> str:
    """The line with its blanks filled in; empty if one of them has not been chosen."""
    if not all(choices.get(blank) for blank in blanks_in(line)):
        return ""
    return _BLANK.sub(lambda blank: joint.join(choices[term(blank[1], BLANKS, "choice")]), line)


def read_modifiers(text: str) -> list[dict[str, int]]:
    """`+2 Courage or +1 Spirit, +1 Courage`. Points in ANY go where the player likes."""
    options = []
    for option in _OR.split(text.replace("\u2212", "-")):
        modifiers: dict[str, int] = {}
        for part in split_list(re.sub(r"\s+and\s+", ", ", option)):
            written = re.fullmatch(r"([+-]?[0-9]{1,2})\s*(.+?)(?:\s+stat)?", part, re.IGNORECASE)
            if written is None:
                raise ValueError("Write Stat modifiers like '+1 Heart, +1 Spirit' or '+2 Heart or +2 Any'.")
            stat = term(written[2], (*STATS, ANY), "Stat")
            modifiers[stat] = modifiers.get(stat, 0) + int(written[1])
        options.append(modifiers)
    return options


def read_niches(line: str) -> tuple[Niche, ...]:
    """`Athletics (Shells) or Athletics (Swim)`, `Knowhow (Any)` or `Any`."""
    niches = []
    for skill, name in (split_brackets(part.lstrip("+ ")) for part in _OR.split(line)):
        known = term(skill, (*STAT_OF, ANY), "Skill")
        if not name and known != ANY:
            raise ValueError(f"Name the Specialisation, like '{known} (Any)'.")
        niches.append((known, ANY if known == ANY or fold(name) == "any" else name))
    return tuple(niches)


def _with_examples(read: Callable[[str], object]) -> object:
    examples = {blank: [example] for blank, example in BLANKS.items()}
    return readable(lambda line: read(filled(line, examples)))


def read_option(line: str) -> tuple[Quirk, ...]:
    """An entry of a list of gifts or flaws. More Defense is no Personal Trait."""
    return () if fold(line) == fold(MORE_DEFENSE) else read_quirks(line)


DefaultText = Annotated[Text, _with_examples(lambda line: read_default(line, every_trait()))]
_BY_LINE = BeforeValidator(lambda value: value.strip().splitlines() if isinstance(value, str) else value)
DefaultLines = Annotated[list[DefaultText], _BY_LINE, FEW]
TraitLines = Annotated[Items[Annotated[Text, _with_examples(read_quirks)]], FEW]
Patterns = Annotated[Items[Annotated[Text, _with_examples(lambda line: read_quirks(line, True))]], FEW]
FormList = Annotated[Items[Annotated[Text, readable(lambda text: read_forms(text, every_trait()))]], FEW]
Names = Annotated[Items[Name], FEW]
Some = Annotated[Number, between(0, 50)]


class SetSheet(Sheet):
    """A Tech Default set. It may also be just its traits."""

    traits: DefaultText
    optional: DefaultLines = Field(default_factory=list)
    """The Optional defaults that come only with this set."""

    shorthand: ClassVar[str] = "traits"


class MenuSheet(Sheet):
    """Personal Traits from which the player chooses."""

    of: Annotated[Items[Annotated[Text, _with_examples(read_option)]], FEW]
    """Each a Personal Trait, where `Any` stands for a tag of the player's, or `+1 Defense`."""
    least: Some = 0
    most: Some = 50
    one_for_each_gift: bool = False
    """For flaws: there must be as many as the gifts chosen."""


class SetMenuSheet(Sheet):
    """Tech Default sets from which the player chooses."""

    of: DefaultLines
    most: Some = 1


class CustomSetSheet(Sheet):
    """Tech Default sets that the player makes from positive traits."""

    count: Some = 1
    fp: Some = 2
    """The most that each may be worth."""
    free: DefaultText | None = None
    """A trait that each may include beyond that."""


class StockSheet(Sheet):
    """What a species and a subspecies have in common."""

    name: Name
    stats: Annotated[Name, readable(read_modifiers)] = "+0 Any"
    """As in `+1 Heart, +1 Spirit`, or `+2 Courage or +2 Heart`."""
    specialisations: Annotated[Items[Annotated[Text, _with_examples(read_niches)]], FEW] = Field(
        default_factory=list
    )
    """As in `Guard (Melee)`, `Athletics (Run) or Athletics (Swim)` or `Knowhow (Any)`."""
    traits: TraitLines = Field(default_factory=list, title="Personal Traits")
    """`{element}`, `{opposing}` and `{environment}` stand for the player's choices."""
    gifts: MenuSheet | None = None
    flaws: MenuSheet | None = None
    effects: Effects = Field(default_factory=list)
    tech_defaults: Annotated[list[SetSheet], _BY_LINE, FEW] = Field(default_factory=list)
    """Its sets, one a line."""
    listed_sets: SetMenuSheet | None = None
    custom_sets: CustomSetSheet | None = None
    optional: DefaultLines = Field(default_factory=list, title="Optional defaults")
    """As in `Element (Blast) on Indirect or Ranged attacks`."""
    required: DefaultLines = Field(default_factory=list, title="Required defaults")
    """As in `Unwieldy (Primary) on attacks`."""
    slots: Some = 0
    """Inventory slots beyond the usual 10."""
    coins: Count = 0
    """Starting Coins beyond the usual 100."""


class SpeciesSheet(StockSheet):
    power: Some = 1
    defense: Some = 0


class LimitSheet(Sheet):
    power: Some = 50
    defense: Some = 50


class SubspeciesSheet(StockSheet):
    """A template that is laid over a species."""

    power: Annotated[Number, between(-50, 50)] = 0
    """Added to the species'."""
    defense: Annotated[Number, between(-50, 50)] = 0
    """Added to the species'."""
    base_at_most: LimitSheet = Field(default_factory=LimitSheet)
    """Limits on the species' own numbers."""
    at_most: LimitSheet = Field(default_factory=LimitSheet)
    """Limits on the final numbers."""
    element: Name | None = None
    """The element that any elemental Contact takes on, and that a species which chooses one must have."""
    strikes_out: Annotated[Items[Skill], FEW] = Field(default_factory=list)
    """The Skills in which the species loses its Specialisations."""
    removes: Patterns = Field(default_factory=list)
    """Personal Traits that go, whatever gave them. `Contact (elemental)` is any but spikes."""
    removes_from_base: Patterns = Field(default_factory=list)
    """Those that go only if the species gave them."""
    replaces: dict[Name, Annotated[Text, readable(read_quirks)]] = Field(default_factory=dict)
    """What is given for a trait that it removes."""
    removes_defaults: FormList = Field(default_factory=list)
    """Traits that leave every Tech Default."""
    removes_base_defaults: FormList = Field(default_factory=list)
    """Those that leave only the species' own."""
    kinds: Names = Field(default_factory=list)
    """Two subspecies of one kind, such as Size, cannot be combined."""
    excludes: Names = Field(default_factory=list)
    """The species and subspecies with which it cannot be combined."""
    barred_by: Patterns = Field(default_factory=list)
    """It cannot be laid over a species with one of these."""
