"""Tech Defaults: the traits that an Innate Technique has for nothing, or must have (S40, SC9, SC10).

Each reader raises ValueError with a message for the user.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from roundkeeper.engine.words import fold, split_list
from roundkeeper.games.paper_story.building.phrases import split_brackets
from roundkeeper.games.paper_story.building.pricing import same_form
from roundkeeper.games.paper_story.building.trait_text import every_trait, read_trait
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.records import Trait
from roundkeeper.games.paper_story.terms import STAT_OF
from roundkeeper.games.paper_story.trait_rule import WIELDED

Forms = tuple[Trait, ...]
"""One trait, in each of the forms that `Element (Air/Water)` allows."""

_ON = re.compile(r"\s+on\s+(?![^()]*\))", re.IGNORECASE)
_OR = re.compile(r"\s+or\s+(?![^()]*\))", re.IGNORECASE)
_CASE = re.compile(
    r"(?:(melee|speciali[sz]ed|any)\b)?\s*(.*?)\s*(?:\b(attacks?|techniques?))?", re.IGNORECASE
)


@dataclass(frozen=True)
class Case:
    """One way to meet a default's condition, such as `Indirect attacks`."""

    manner: str
    trait: Forms
    attack: bool


@dataclass(frozen=True)
class Default:
    """A set, or an Optional or Required default."""

    traits: tuple[Forms, ...]
    condition: str = ""
    cases: tuple[Case, ...] = ()
    tied: tuple["Default", ...] = ()
    """The Optional defaults that come only with this set."""

    def label(self) -> str:
        return ", ".join(map(forms_text, self.traits)) + (f" on {self.condition}" if self.condition else "")

    def holds(self, traits: Sequence[Trait], edition: StoryEdition, specialised: bool) -> bool:
        return not self.cases or any(_meets(case, traits, edition, specialised) for case in self.cases)

    def within(self, traits: Sequence[Trait]) -> list[Trait]:
        """Those of its traits that a Technique has, each in the form that it has it."""
        found = [
            next((_named(one) for one in forms if _is_among(one, traits)), None) for forms in self.traits
        ]
        return [one for one in found if one is not None]


def forms_text(forms: Forms) -> str:
    first, inside = forms[0], "/".join(", ".join(one.words) for one in forms)
    copies = f" x{first.copies}" if first.copies > 1 else ""
    return first.name + (f" ({inside})" if inside else "") + copies


@lru_cache(maxsize=1024)
def read_forms(text: str, edition: StoryEdition) -> Forms:
    outside, inside = split_brackets(text)
    if fold(inside) == "any":
        return (read_trait(outside, edition),)
    if "/" not in inside or "(" in inside:
        return (read_trait(text, edition),)
    return tuple(read_trait(f"{outside} ({one})", edition) for one in inside.split("/"))


@lru_cache(maxsize=1024)
def read_default(text: str, edition: StoryEdition) -> Default:
    """`Strong, Tool (Ranged)`, or `Element (Blast) on Indirect or Ranged attacks`."""
    traits, *rest = _ON.split(" ".join(text.split()).removesuffix("."), maxsplit=1)
    condition = "".join(rest)
    forms = tuple(read_forms(part, edition) for part in split_list(traits))
    if not forms:
        raise ValueError("Name a trait, like 'Daze x2' or 'Element (Fire) on Ranged attacks'.")
    return Default(forms, condition, tuple(_cases(condition, edition)) if condition else ())


def _cases(condition: str, edition: StoryEdition) -> Iterator[Case]:
    noun = ""
    for part in reversed(_OR.split(condition)):  # In `Daze or Ranged attacks`, the noun is for both.
        case = _CASE.fullmatch(part)
        assert case is not None
        noun = fold(case[3] or noun)
        yield Case(
            fold(case[1] or ""), read_forms(case[2], edition) if case[2] else (), noun.startswith("attack")
        )


def _named(wanted: Trait) -> Trait:
    """A Variant is matched by its Skill."""
    skills = tuple(word for word in wanted.words if word in STAT_OF)
    return replace(wanted, words=skills) if every_trait()[wanted.name].takes == "skills" else wanted


def _is_among(wanted: Trait, traits: Sequence[Trait]) -> bool:
    if "Primary" in wanted.words and any(word in STAT_OF for word in wanted.words):
        traits = [one for one in traits if "Secondary" not in one.words or one.copies > 1]
    inner = [one for trait in traits for slot in trait.slots for one in slot]
    return any(same_form(_named(wanted), trait) for trait in (*traits, *inner))


def _has(wanted: Trait, traits: Sequence[Trait], edition: StoryEdition) -> bool:
    """A Tool gives Indirect or Ranged, and some traits bring Indirect with them."""
    given = any(WIELDED in edition[trait.name].roles and wanted.name in trait.words for trait in traits)
    brought = edition[wanted.name].priced == "indirect" and any(
        edition[trait.name].frees_indirect for trait in traits
    )
    return given or brought or _is_among(wanted, traits)


def _meets(case: Case, traits: Sequence[Trait], edition: StoryEdition, specialised: bool) -> bool:
    if case.attack and _is_among(Trait("Harmless"), traits):
        return False
    if case.manner == "melee" and _has(Trait("Ranged"), traits, edition):
        return False
    if case.manner.startswith("special") and not specialised:
        return False
    return not case.trait or any(_has(wanted, traits, edition) for wanted in case.trait)


@dataclass(frozen=True)
class Defaults:
    """All that one character has."""

    sets: tuple[Default, ...] = ()
    optional: tuple[Default, ...] = ()
    required: tuple[Default, ...] = ()

    def missing(self, traits: Sequence[Trait], edition: StoryEdition, specialised: bool) -> list[Trait]:
        """The Required traits that a Technique leaves out, and has all the same."""
        binding = [one for one in self.required if one.holds(traits, edition, specialised)]
        return [forms[0] for one in binding for forms in one.traits if not Default((forms,)).within(traits)]

    def offers(
        self, traits: Sequence[Trait], edition: StoryEdition, specialised: bool, chosen: Sequence[Trait]
    ) -> list[list[Trait]]:
        """Each list of free traits that a Technique could have. `chosen` is a set that it names itself."""

        def met(defaults: Sequence[Default]) -> list[list[Trait]]:
            return [one.within(traits) for one in defaults if one.holds(traits, edition, specialised)]

        always = [trait for found in met((*self.optional, *self.required)) for trait in found]
        if chosen:
            return [[*chosen, *(one for one in always if not any(same_form(one, own) for own in chosen))]]
        return [[*found, *always] for found in ([], *filter(None, met(self.sets)))]
