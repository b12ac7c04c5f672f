"""Changing a Technique's traits one copy at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence

from roundkeeper.games.paper_story.building.form_hints import example_of
from roundkeeper.games.paper_story.building.phrases import split_brackets
from roundkeeper.games.paper_story.building.trait_text import read_trait, split_copies
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.terms import ABILITIES, ELEMENTS, STAT_OF
from roundkeeper.games.paper_story.trait_rule import TraitRule


def offered_traits(edition: StoryEdition, terrains: Iterable[str]) -> dict[str, TraitRule]:
    """Every trait, in each of its forms where those can be listed."""
    forms = {"elements": ELEMENTS, "ability": ABILITIES, "skills": tuple(STAT_OF), "terrain": tuple(terrains)}
    offered = {}
    for rule in sorted(edition.traits.values(), key=lambda rule: rule.name):
        for inside in rule.choices or forms.get(rule.takes) or [example_of(rule)]:
            offered[f"{rule.name} ({inside})" if inside else rule.name] = rule
    return offered


def copies_in(traits: Sequence[str], edition: StoryEdition) -> Counter[str]:
    """How many there are of each, as it would be written once."""
    copies: Counter[str] = Counter()
    for text in traits:
        outside, inside = split_brackets(text)
        trait = read_trait(text, edition)
        if inside.isdigit():
            copies[trait.name] += trait.copies
        else:
            copies[f"{trait.name} ({inside})" if inside else trait.name] += split_copies(outside)[1]
    return copies


def with_copy(traits: Sequence[str], edition: StoryEdition, trait: str, by: int) -> list[str]:
    """With one copy more or fewer."""
    copies = copies_in(traits, edition)
    copies[trait] += by
    return [name if count == 1 else f"{name} x{count}" for name, count in copies.items() if count > 0]
