"""What differs between the game's editions. `editions.py` fills one in for each."""

from dataclasses import dataclass
from typing import Final

from roundkeeper.engine.editions import Edition
from roundkeeper.games.paper_story.records import Trait
from roundkeeper.games.paper_story.state import Story
from roundkeeper.games.paper_story.trait_rule import TraitRule


@dataclass(frozen=True, eq=False)
class StoryEdition(Edition):
    traits: dict[str, TraitRule]
    catalogue: tuple[str, ...]
    """The layers of bundled data, each of which states only what it changes in those before it."""

    def __getitem__(self, trait: str) -> TraitRule:
        return self.traits[trait]


FIRST_EDITION: Final = "1.6.1"
"""That of a file that names none."""
EDITIONS: Final[dict[str, StoryEdition]] = {}
"""Oldest first. They are made of the rules that look them up here, so `editions.py` enters them."""


def edition_of(story: Story) -> StoryEdition:
    return EDITIONS[story.settings.edition]


def rule_of(story: Story, trait: Trait) -> TraitRule:
    return EDITIONS[story.settings.edition].traits[trait.name]
