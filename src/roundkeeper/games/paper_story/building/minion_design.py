"""The price and the limits of a minion."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from roundkeeper.engine.sheets import Problem
from roundkeeper.games.paper_story.building.design import with_slots
from roundkeeper.games.paper_story.building.move_sheets import MinionSheet
from roundkeeper.games.paper_story.building.quirk_text import read_all_quirks
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.minions import HP_A_POINT, POINTS_A_GRADE, QUALITY_PRICE
from roundkeeper.games.paper_story.records import PLAIN_ATTACK, Minion, Sheet, Technique, Trait
from roundkeeper.games.paper_story.revised.minions import HP_A_TIER, POINTS_A_TIER
from roundkeeper.games.paper_story.terms import NEGATIVE_QUIRKS, divide, grade_name
from roundkeeper.games.paper_story.trait_rule import ANY_NUMBER, PAYS, PICKED, SHIFTS_GRADES, SUMMONS


@dataclass(frozen=True)
class Draft:
    """A minion as written, with its Technique at the full price."""

    edition: StoryEdition
    written: MinionSheet
    sheet: Sheet
    technique: Technique

    @property
    def borne(self) -> int:
        """Its negative Personal Traits."""
        return sum(quirk.name in NEGATIVE_QUIRKS for quirk in self.sheet.quirks)

    @property
    def bought(self) -> int:
        """Its positive Personal Traits that no negative one pays for."""
        return max(0, len(self.sheet.quirks) - 2 * self.borne)

    def points(self, quality: int) -> int:
        """Given the price of 1 Power or 1 Defense."""
        qualities = quality * (self.sheet.power + self.sheet.defense) + QUALITY_PRICE * self.bought
        return ceil((self.sheet.max_hp - 1) / HP_A_POINT) + qualities + self.technique.cost

    def traits(self, sign: int) -> int:
        return sum(sign * self.edition[trait.name].fp > 0 for trait in self.technique.written)


def bare_minion(written: MinionSheet) -> Sheet:
    quirks = read_all_quirks(written.traits)
    return Sheet(max_hp=written.hp, power=written.power, defense=written.defense, quirks=quirks)


def _grades_for_points(draft: Draft) -> int:
    return max(1, ceil(draft.points(QUALITY_PRICE) * draft.written.count / POINTS_A_GRADE))


def _doubts_of_points(draft: Draft, copies: int) -> Iterator[Problem]:
    for path, what, count in (
        ("count", "minions", draft.written.count),
        ("traits", "positive Personal Traits to pay for", draft.bought),
        ("traits", "negative Personal Traits", draft.borne),
        ("technique", "positive traits", draft.traits(1)),
        ("technique", "negative traits", draft.traits(-1)),
    ):
        if count > copies:
            yield Problem(
                (path,), f"That is {count} {what}, and Minion x{copies} allows {copies} (S43).", True
            )
    if (grades := _grades_for_points(draft)) > copies:
        reach = f"Minion x{copies} counts only {grade_name(copies)}"
        yield Problem(
            (), f"{draft.written.name} takes the points of {grade_name(grades)}, and {reach} (S43).", True
        )
    if draft.written.tier:
        yield Problem(("tier",), "Minions have no Tiers in this edition (S43).", True)


def _past_tier(draft: Draft, tier: int) -> Iterator[Problem]:
    sheet, half = draft.sheet, divide(tier, 2)
    numbers = [one.amount for one in sheet.quirks if one.name not in NEGATIVE_QUIRKS]
    for path, what, count, most, rule in (
        ((), "build points", draft.points(1), POINTS_A_TIER * tier, "S138"),
        (("hp",), "HP", sheet.max_hp, HP_A_TIER * tier, "S138"),
        (("power",), "Power", sheet.power, half, "S138"),
        (("defense",), "Defense", sheet.defense, half, "S138"),
        (("traits",), "positive Personal Traits to pay for", draft.bought, tier, "S138"),
        (("traits",), "negative Personal Traits", draft.borne, tier, "S138"),
        (("traits",), "in a Personal Trait", max(numbers, default=0), half, "S138"),
        (("technique",), "positive traits", draft.traits(1), 2 * tier, "S139"),
        (("technique",), "negative traits", draft.traits(-1), tier, "S139"),
        (
            ("technique",),
            "copies of a trait",
            max((one.copies for one in draft.technique.written), default=0),
            tier,
            "S139",
        ),
    ):
        if count > most:
            yield Problem(path, f"That is {count} {what}, and Tier {tier} allows {most} ({rule}).", True)


def _tier(draft: Draft) -> int:
    allowing = (tier for tier in range(1, ANY_NUMBER) if not any(_past_tier(draft, tier)))
    return draft.written.tier or next(allowing, ANY_NUMBER)


def _doubts_of_tiers(draft: Draft, copies: int) -> Iterator[Problem]:
    name, tier = draft.written.name, _tier(draft)
    yield from _past_tier(draft, tier)
    if tier > copies:
        yield Problem(
            (), f"{name} is of Tier {tier}, and Minion x{copies} yields only {copies} (S137).", True
        )
    if draft.written.count > 1:
        yield Problem(("count",), "How many come is chosen on each use, from the Tiers rolled (S137).", True)
    for trait in with_slots(draft.technique.written, draft.edition):
        if SHIFTS_GRADES in draft.edition[trait.name].roles:
            yield Problem(("technique",), f"A minion's Technique cannot have {trait.name} (S139).", True)


_DESIGNS: dict[str, tuple[Callable[[Draft], int], Callable[[Draft, int], Iterator[Problem]]]] = {
    "points": (_grades_for_points, _doubts_of_points),
    "tiers": (_tier, _doubts_of_tiers),
}
"""For each way of designing: the Grades that a design takes, and the limits that it breaks."""


def _designs(edition: StoryEdition) -> str:
    return next(rule.designs for rule in edition.traits.values() if rule.designs)


def design_minion(draft: Draft) -> Minion:
    written, technique = draft.written, draft.technique
    key = technique.key if technique.plan.harmless else PLAIN_ATTACK
    sheet = replace(draft.sheet, techniques=(replace(technique, key=key, cost=0),))
    grades = _DESIGNS[_designs(draft.edition)][0](draft)
    return Minion(written.name, written.count, grades, sheet, written.place == "front")


def minion_doubts(draft: Draft, copies: int) -> Iterator[Problem]:
    return _DESIGNS[_designs(draft.edition)][1](draft, copies)


def minion_faults(written: MinionSheet, traits: Sequence[Trait], edition: StoryEdition) -> Iterator[Problem]:
    for trait in with_slots(traits, edition):
        if {SUMMONS, PAYS, PICKED} & {*edition[trait.name].roles}:
            yield Problem(("technique",), f"A minion's Technique cannot have {trait.name}.")
    if any(quirk.name == "Latent" for quirk in bare_minion(written).quirks):
        yield Problem(("traits",), "A minion has no FP for Latent.")
