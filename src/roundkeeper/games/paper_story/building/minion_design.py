"""The price and the limits of a minion."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from roundkeeper.engine.sheets import Problem
from roundkeeper.games.paper_story.building.design import with_slots
from roundkeeper.games.paper_story.building.move_sheets import MinionSheet
from roundkeeper.games.paper_story.building.phrases import read_quirk
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.minions import HP_A_POINT, POINTS_A_GRADE, QUALITY_PRICE
from roundkeeper.games.paper_story.records import PLAIN_ATTACK, Minion, Sheet, Technique, Trait
from roundkeeper.games.paper_story.terms import grade_name

_NEGATIVE_QUIRKS = ("Weakness", "Handless", "Sinker")
_NEEDS_A_PLAYER = ("Minion", "Alternative")


def bare_minion(written: MinionSheet) -> Sheet:
    quirks = tuple(map(read_quirk, written.traits))
    return Sheet(max_hp=written.hp, power=written.power, defense=written.defense, quirks=quirks)


def _bought_and_borne(sheet: Sheet) -> tuple[int, int]:
    """Its positive Personal Traits that no negative one pays for, and its negative ones."""
    negative = sum(quirk.name in _NEGATIVE_QUIRKS for quirk in sheet.quirks)
    return max(0, len(sheet.quirks) - 2 * negative), negative


def design_minion(written: MinionSheet, technique: Technique) -> Minion:
    sheet = bare_minion(written)
    qualities = written.power + written.defense + _bought_and_borne(sheet)[0]
    points = ceil((written.hp - 1) / HP_A_POINT) + QUALITY_PRICE * qualities + technique.cost
    key = technique.key if technique.plan.harmless else PLAIN_ATTACK
    sheet = replace(sheet, techniques=(replace(technique, key=key, cost=0),))
    grades = max(1, ceil(points * written.count / POINTS_A_GRADE))
    return Minion(written.name, written.count, grades, sheet, written.place == "front")


def minion_faults(written: MinionSheet, traits: Sequence[Trait]) -> Iterator[Problem]:
    for trait in with_slots(traits):
        if trait.name in _NEEDS_A_PLAYER:
            yield Problem(("technique",), f"A minion's Technique cannot have {trait.name}.")
    if any(quirk.name == "Latent" for quirk in bare_minion(written).quirks):
        yield Problem(("traits",), "A minion has no FP for Latent.")


def minion_doubts(minion: Minion, edition: StoryEdition, copies: int) -> Iterator[Problem]:
    """Where it goes beyond what this many copies of Minion allow."""
    assert minion.sheet is not None
    prices = [edition[trait.name].fp for trait in minion.sheet.techniques[0].written]
    bought, borne = _bought_and_borne(minion.sheet)
    for path, what, count in (
        (("count",), "minions", minion.count),
        (("traits",), "positive Personal Traits to pay for", bought),
        (("traits",), "negative Personal Traits", borne),
        (("technique",), "positive traits", sum(price > 0 for price in prices)),
        (("technique",), "negative traits", sum(price < 0 for price in prices)),
    ):
        if count > copies:
            yield Problem(path, f"That is {count} {what}, and Minion x{copies} allows {copies} (S43).", True)
    if minion.grades > copies:
        reach = f"Minion x{copies} counts only {grade_name(copies)}"
        yield Problem(
            (), f"{minion.name} takes the points of {grade_name(minion.grades)}, and {reach} (S43).", True
        )
