"""How a Technique hands out Statuses."""

from dataclasses import replace

from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.damage import weakness
from roundkeeper.games.paper_story.perks import STATUS_UP, bonus
from roundkeeper.games.paper_story.records import Dose, Trait
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import inflict
from roundkeeper.games.paper_story.uses import Use


def duration(use: Use, trait: Trait) -> int:
    return max(1, trait.copies + use.plan.lengthen)


def with_elements(dose: Dose, traits: tuple[Trait, ...]) -> Dose:
    """A Status takes on the elements of the Technique that brings it."""
    elements = [word for trait in traits if trait.name == "Element" for word in trait.words]
    return replace(dose, tags=(*dose.tags, *elements)) if elements else dose


def apply_dose(
    story: Story, table: Table, use: Use, who: Fighter, dose: Dose, level: int, turns: int, source: str = ""
) -> None:
    if use.plan.payload is None:
        dose = with_elements(dose, use.plan.traits)
    extra = bonus(story, story.fighters[use.user], STATUS_UP, use.plan.blow.tags)
    steady = weakness(who, use.plan.blow) is None
    inflict(story, table, who, dose, max(1, level + extra), max(1, turns + extra), source or use.user, steady)


def standard_effect(
    story: Story,
    table: Table,
    use: Use,
    trait: Trait,
    targets: list[Fighter],
    level: int,
    dose: Dose,
    source: str = "",
) -> None:
    """X turns of a Status. Star Power spent on Statuses goes to the first that the Technique gives."""
    level, turns = level + use.extra_level, duration(use, trait) + use.extra_turns
    for who in targets:
        apply_dose(story, table, use, who, dose, level, turns, source)
