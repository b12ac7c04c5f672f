"""The editions: 1.6.1 in full, and 1.6.2 as its differences."""

from typing import Final

from roundkeeper.engine.editions import revise
from roundkeeper.games.paper_story.edition import EDITIONS, FIRST_EDITION, StoryEdition
from roundkeeper.games.paper_story.trait_rule import revise_traits
from roundkeeper.games.paper_story.traits import (
    ailments,
    approach,
    chance,
    control,
    drawbacks,
    force,
    support,
    targets,
)

_FAMILIES: Final = (
    approach.RULES,
    targets.RULES,
    force.RULES,
    chance.RULES,
    ailments.RULES,
    support.RULES,
    control.RULES,
    drawbacks.RULES,
)

FIRST: Final = StoryEdition(
    name=FIRST_EDITION,
    summary="The edition of November 2023, with the errata of December 2024.",
    revisions=(),
    traits={rule.name: rule for family in _FAMILIES for rule in family},
    catalogue=("1.6.1",),
)

SECOND: Final = revise(
    FIRST,
    "1.6.2",
    "The edition of September 2025.",
    traits=revise_traits(
        FIRST.traits, {"Burst": {"fp": 1}, "Group": {"fp": 5}, "Spillover": {"fp": 2}, "Split": {"fp": 2}}
    ),
    catalogue=("1.6.1", "1.6.2"),
)

EDITIONS.update({edition.name: edition for edition in (FIRST, SECOND)})
