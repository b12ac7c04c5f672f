"""How a Technique hands out Statuses."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.edition import StoryEdition, edition_of
from roundkeeper.games.paper_story.perks import STATUS_UP, bonus
from roundkeeper.games.paper_story.personal_traits import RESISTIBLE, weakness, worsened
from roundkeeper.games.paper_story.records import Dose, Trait
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import Arrival, inflict, resists_weakness
from roundkeeper.games.paper_story.uses import Use

_PLAIN_DOSES: Final[dict[tuple[str, str, tuple[str, ...]], Dose]] = {}
"""Kept because a dataclass is slow to make."""
_MOST_KEPT: Final = 1000


def duration(use: Use, trait: Trait) -> int:
    return max(1, trait.copies + use.plan.lengthen)


def plain_dose(name: str, about: str, tags: tuple[str, ...]) -> Dose:
    key = (name, about, tags)
    dose = _PLAIN_DOSES.get(key)
    if dose is None:
        if len(_PLAIN_DOSES) >= _MOST_KEPT:
            _PLAIN_DOSES.clear()
        dose = _PLAIN_DOSES[key] = Dose(name, about=about, tags=tags)
    return dose


def elements_of(edition: StoryEdition, traits: tuple[Trait, ...]) -> tuple[str, ...]:
    elements: tuple[str, ...] = ()
    for trait in traits:
        if edition[trait.name].takes == "elements":
            elements += trait.words
    return elements


def with_elements(edition: StoryEdition, dose: Dose, traits: tuple[Trait, ...]) -> Dose:
    """A Status takes on the elements of the Technique that brings it."""
    elements = elements_of(edition, traits)
    return replace(dose, tags=dose.tags + elements) if elements and elements != dose.tags else dose


def apply_dose(
    story: Story,
    table: Table,
    use: Use,
    who: Fighter,
    dose: Dose,
    level: int,
    turns: int,
    source: str = "",
    drip: int = 0,
) -> None:
    if use.plan.payload is None:
        dose = with_elements(edition_of(story), dose, use.plan.traits)
    extra = bonus(story, story.fighters[use.user], STATUS_UP, use.plan.blow.tags, who)
    weak = weakness(who, use.plan.blow)
    if weak is not None and dose.is_bad() and weak.tag not in dose.tags:  # Else `inflict` sees to it.
        level, turns = worsened(weak, level, turns)
    afflict(
        story, table, use, who, dose, max(1, level + extra), max(1, turns + extra), source or use.user, drip
    )


def afflict(
    story: Story,
    table: Table,
    use: Use,
    who: Fighter,
    dose: Dose,
    level: int,
    turns: int,
    source: str,
    drip: int = 0,
) -> None:
    """One of the Statuses that a use brings, whether its own or a Weakness's."""
    plan = use.plan
    weak = weakness(who, plan.blow)
    steady = (
        weak is None
        or (RESISTIBLE in weak.riders and dose in weak.doses)
        or resists_weakness(story, who, plan.blow.tags)
    )
    arrival = Arrival(() if plan.payload is None else plan.payload.doses, steady, drip)
    for steadied, grades in use.steadied:
        if steadied == who.id:
            arrival.grades = grades
    rolled = arrival.grades >= 0
    inflict(story, table, who, dose, level, turns, source, arrival)
    if arrival.grades >= 0 and not rolled:
        use.steadied += ((who.id, arrival.grades),)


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
        apply_dose(story, table, use, who, dose, level, turns, source, use.plan.drip)
