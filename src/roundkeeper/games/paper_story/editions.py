"""The editions: 1.6.1 in full, and 1.6.2 as its differences."""

from typing import Final

from roundkeeper.engine.editions import revise
from roundkeeper.games.paper_story import plans, power
from roundkeeper.games.paper_story.edition import EDITIONS, FIRST_EDITION, StoryEdition
from roundkeeper.games.paper_story.records import INNATE
from roundkeeper.games.paper_story.revised import damage as revised_damage
from roundkeeper.games.paper_story.trait_rule import revise_traits
from roundkeeper.games.paper_story.traits import (
    ailments,
    approach,
    chance,
    control,
    drawbacks,
    force,
    revised_effects,
    revised_strikes,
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
    refunds=lambda level: level,
    forms_refund_apart=False,
    finish_plan=power.with_minimum,
    join_traits=plans.side_by_side,
    taught_to=(),
    strikes=power.ordinary_strikes,
    fall_off=power.fall_off,
    resist_beats_weakness=False,
    contact_when_unhurt=False,
    to_stay_aloft=lambda lost: 1,
    steadies_once=False,
    minion_crowding=1,
)

SECOND: Final = revise(
    FIRST,
    "1.6.2",
    "The edition of September 2025.",
    traits=revise_traits(
        FIRST.traits, revised_strikes.CHANGED | revised_effects.CHANGED, revised_effects.ADDED
    ),
    catalogue=("1.6.1", "1.6.2"),
    refunds=lambda level: 3 + level // 2,  # S102
    forms_refund_apart=True,
    finish_plan=revised_damage.touching,
    join_traits=plans.within_caps,
    taught_to=(INNATE,),  # S169
    strikes=revised_damage.solid_strikes,
    fall_off=revised_damage.fall_off,
    resist_beats_weakness=True,  # S155
    contact_when_unhurt=True,  # S156
    to_stay_aloft=revised_damage.to_stay_aloft,
    steadies_once=True,  # S144
    minion_crowding=0,  # S137
)

EDITIONS.update({edition.name: edition for edition in (FIRST, SECOND)})
