"""What differs between the game's editions. `editions.py` fills one in for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from roundkeeper.engine.editions import Edition
from roundkeeper.games.paper_story.records import Plan, Trait
from roundkeeper.games.paper_story.state import Story
from roundkeeper.games.paper_story.trait_rule import TraitRule


@dataclass(frozen=True, eq=False)
class StoryEdition(Edition):
    traits: dict[str, TraitRule]
    catalogue: tuple[str, ...]
    """The layers of bundled data, each of which states only what it changes in those before it."""

    # Building Techniques.
    refunds: Callable[[int], int]
    """How many negative traits give a refund, at a level."""
    forms_refund_apart: bool
    """Two forms of one negative trait count as two toward that."""
    finish_plan: Callable[[Plan], Plan]
    """What holds for every attack, once its traits have shaped it."""
    join_traits: Callable[["StoryEdition", list[Trait], list[Trait]], list[Trait]]
    """A Technique's traits, with those added for one use."""
    taught_to: tuple[str, ...]
    """The sources of the Techniques that can take a Tutor's gifts; empty for all."""

    # Damage and Statuses.
    strikes: Callable[[Plan, int, int, int, int, bool], list[int]]
    """Each Strike's Raw Damage: see `power.ordinary_strikes`."""
    fall_off: Callable[[int, int], int]
    """A Strike's Raw Damage, some steps from the main target."""
    resist_beats_weakness: bool
    contact_when_unhurt: bool
    """A touch sets off Contact even if the attack does nothing."""
    to_stay_aloft: Callable[[int], int]
    """The Grades of Steady that a flier needs, having lost so much HP."""
    steadies_once: bool
    """One Steady reaction covers all the Statuses that arrive together."""
    minion_crowding: int
    """The Grades that a minion loses for each other one."""

    def __getitem__(self, trait: str) -> TraitRule:
        return self.traits[trait]

    def count(self, traits: tuple[Trait, ...], role: str) -> int:
        """The copies of those that have this role."""
        copies = 0
        for trait in traits:
            if role in self.traits[trait.name].roles:
                copies += trait.copies
        return copies


FIRST_EDITION: Final = "1.6.1"
"""That of a file that names none."""
EDITIONS: Final[dict[str, StoryEdition]] = {}
"""Oldest first. They are made of the rules that look them up here, so `editions.py` enters them."""


def edition_of(story: Story) -> StoryEdition:
    return EDITIONS[story.settings.edition]


def rule_of(story: Story, trait: Trait) -> TraitRule:
    return EDITIONS[story.settings.edition].traits[trait.name]
