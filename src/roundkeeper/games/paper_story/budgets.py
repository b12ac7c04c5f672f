"""What a character may have at its level, and the warnings for one that has more (SC1 to SC26)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from roundkeeper.engine.sheets import Path, Problem
from roundkeeper.engine.words import counted, fold, listed
from roundkeeper.games.paper_story import perks
from roundkeeper.games.paper_story.breeds import MOST_SETS, Breed, Menu
from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.building.species_sheets import ANY, CustomSetSheet, SubspeciesSheet
from roundkeeper.games.paper_story.building.tech_defaults import Default, read_default
from roundkeeper.games.paper_story.building.techniques import Owner, build_technique
from roundkeeper.games.paper_story.terms import BP_A_COURAGE, MOST_SP, STAT_OF, STATS
from roundkeeper.games.paper_story.trait_wording import quirks_text

ADVISED_TECHNIQUES = 4
SHARES = ((4, 2), (3, 1), (2, 1))
"""The Skill points and Specialisations of a new character's three Stats, in any order."""
_LEVELS_A_TECHNIQUE = 5
_CHOICES = {"element": "an element", "opposing": "its opposing elements", "environment": "an environment"}


@dataclass(frozen=True)
class Budget:
    used: int
    allowed: int

    def left(self) -> int:
        return self.allowed - self.used


class Budgets:
    def __init__(self, catalogue: Catalogue, breed: Breed) -> None:
        self.catalogue = catalogue
        self.breed = breed
        self.member = member = breed.member
        self.scores = {stat: int(getattr(member.stats, stat.lower())) for stat in STATS}
        self.skills = {skill: int(getattr(member.skills, skill.lower())) for skill in STAT_OF}
        self.gains = member.level - 1

    def least_stats(self, modifiers: dict[str, int]) -> dict[str, int]:
        """Before the points that the player places. One may be below 0, and then takes some of them."""
        return {stat: 1 + modifiers.get(stat, 0) for stat in STATS}

    def _shortfall(self, modifiers: dict[str, int]) -> int:
        return sum(max(0, least - self.scores[stat]) for stat, least in self.least_stats(modifiers).items())

    def modifiers(self) -> dict[str, int]:
        """The way of taking its species' modifiers that its Stats come nearest to."""
        return min(self.breed.modifiers, key=self._shortfall)

    def stats(self) -> Budget:
        given = sum(self.modifiers().values()) if self.breed.name else 2
        return Budget(sum(self.scores.values()), len(STATS) + self.member.level + given)

    def points_in(self, stat: str) -> int:
        return sum(score for skill, score in self.skills.items() if STAT_OF[skill] == stat)

    def skill_points(self) -> Budget:
        """Each level gives two, of which one may be a Specialisation instead."""
        first = sum(points for points, _ in SHARES)
        traded = min(self.gains, max(0, -self._first_niches().left())) if self.breed.name else 0
        return Budget(sum(self.skills.values()), first + 2 * self.gains - traded)

    def niches_by_stat(self) -> tuple[Counter[str], int]:
        """Its own Specialisations in each Stat, and how many its species lets it put anywhere."""
        own = Counter(skill for skill, _ in self.breed.own_niches())
        open_ones = Counter(skill for skill, name in self.breed.niches if name == ANY)
        return Counter(STAT_OF[skill] for skill in (own - open_ones).elements()), open_ones[ANY]

    def open_niches(self) -> list[str]:
        """The Skills in which its species gives a Specialisation that has yet to be named."""
        own = Counter(skill for skill, _ in self.breed.own_niches())
        open_ones = Counter(skill for skill, name in self.breed.niches if name == ANY != skill)
        return list((open_ones - own).elements())

    def _first_niches(self) -> Budget:
        by_stat, anywhere = self.niches_by_stat()
        return Budget(by_stat.total(), sum(niches for _, niches in SHARES) + anywhere)

    def niches(self) -> Budget:
        first = self._first_niches()
        spare = sum(points for points, _ in SHARES) + 2 * self.gains - sum(self.skills.values())
        return Budget(first.used, first.allowed + max(0, min(self.gains, spare)))

    def shares(self) -> dict[str, tuple[int, int]]:
        """The order of a new character's three budgets that its sheet comes nearest to."""
        orders = [dict(zip(STATS, order, strict=True)) for order in permutations(SHARES)]
        return min(orders, key=self.overruns)

    def overruns(self, shares: dict[str, tuple[int, int]]) -> tuple[int, int]:
        """The Skill points and the Specialisations that do not fit."""
        by_stat, anywhere = self.niches_by_stat()
        points = sum(max(0, self.points_in(stat) - shares[stat][0]) for stat in STATS)
        return points, max(0, sum(max(0, by_stat[stat] - shares[stat][1]) for stat in STATS) - anywhere)

    def techniques(self) -> Budget:
        return Budget(len(self.member.techniques), 2 + self.member.level // _LEVELS_A_TECHNIQUE)

    def slots(self) -> Budget:
        """A Technique with Tool brings its Basic Gear, which fills a slot (SC5)."""
        member, gear = self.member, self.catalogue.gear
        carried = sum(count for _, count in map(self.catalogue.count_items, member.items)) + len(member.gear)
        tools = [
            one for one in member.techniques if any(fold(text).startswith("tool") for text in one.traits)
        ]
        effects = [effect for name in member.gear if name in gear for effect in gear[name].effects]
        room = sum(effect.perk("").amount for effect in effects if effect.effect == perks.SLOTS)
        return Budget(carried + len(tools), self.breed.slots() + room)

    def bp(self) -> Budget:
        badges = self.catalogue.badges
        worn = [badges[name].bp for name in self.catalogue.badge_names(self.member.badges) if name in badges]
        return Budget(sum(worn), BP_A_COURAGE * self.member.stats.courage)

    def sp(self) -> Budget:
        return Budget(
            self.member.sp,
            MOST_SP * (1 + len({*map(self.catalogue.star_powers.find, self.member.star_powers)})),
        )


def _warning(key: str | Path, message: str, rule: str) -> Problem:
    return Problem((key,) if isinstance(key, str) else key, f"{message} ({rule}).", True)


def refusal_of(breed: Breed, template: SubspeciesSheet) -> str:
    """Why the book keeps a template from this species and its other templates; empty if it does not."""
    if bars := breed.bars(template):
        return f"{template.name}- cannot be laid over a species with {quirks_text(bars, brief=True)} (SC21)."
    if fold(breed.species.name) in map(fold, template.excludes):
        return f"{template.name}- cannot be laid over the species {breed.species.name} (SC21)."
    for other in [one for one in breed.templates if one.name != template.name]:
        shared = [kind for kind in template.kinds if fold(kind) in map(fold, other.kinds)]
        barred = any(
            fold(one.name) in map(fold, two.excludes) for one, two in permutations((template, other))
        )
        if shared or barred:
            why = f": both are of the kind {shared[0]}" if shared else ""
            return f"{template.name}- cannot be combined with {other.name}-{why} (SC21)."
    return ""


def stat_refusal(budgets: Budgets) -> str:
    """Why its Stats cannot all reach 0; empty if they can."""

    def lacks(modifiers: dict[str, int]) -> int:
        below = sum(max(0, -least) for least in budgets.least_stats(modifiers).values())
        return below - modifiers.get(ANY, 0) - budgets.member.level

    if min(map(lacks, budgets.breed.modifiers)) <= 0:
        return ""
    return f"A {budgets.breed.name} of level {budgets.member.level} would have a Stat below 0 (SC16)."


def breed_faults(budgets: Budgets) -> Iterator[Problem]:
    """The book's conditions on subspecies."""
    breed, member = budgets.breed, budgets.member
    if member.subspecies and not member.species:
        yield Problem(("subspecies",), "A subspecies is laid over a species. Name one (SC16).", True)
        return
    reasons = [refusal_of(breed, template) for template in reversed(breed.templates)]
    for reason in [*filter(None, [*reasons, stat_refusal(budgets)])][:1]:
        yield Problem(("subspecies",), reason)


def warnings_of(budgets: Budgets, owner: Owner) -> Iterator[Problem]:
    """`owner` is needed only to price its Techniques."""
    member = budgets.member
    for key, what, budget, rule in (
        ("stats", "Stat points", budgets.stats(), "SC25" if budgets.breed.name else "S3"),
        ("skills", "Skill points", budgets.skill_points(), "SC25" if budgets.breed.name else "S3"),
        ("techniques", "Techniques", Budget(len(member.techniques), ADVISED_TECHNIQUES), "S82"),
        ("items", "things in the inventory", budgets.slots(), "S3"),
        ("badges", "BP of Badges", budgets.bp(), "S80"),
    ):
        if budget.left() < 0:
            yield _warning(
                key, f"{member.name} has {budget.used} {what}, where {budget.allowed} is usual", rule
            )
    if budgets.breed.name:
        yield from _number_warnings(budgets)
        yield from _skill_warnings(budgets)
        yield from _choice_warnings(budgets.breed)
        yield from _set_warnings(budgets.breed)
        yield from _technique_warnings(budgets, owner)


def _number_warnings(budgets: Budgets) -> Iterator[Problem]:
    member, breed = budgets.member, budgets.breed
    for stat, least in budgets.least_stats(budgets.modifiers()).items():
        if budgets.scores[stat] < least:
            yield _warning(("stats", stat.lower()), f"A {breed.name} has at least {least} {stat}", "SC8")
    for key, usual in (("power", breed.power()), ("defense", breed.defense())):
        if key in member.model_fields_set and getattr(member, key) != usual:
            yield _warning(key, f"A {breed.name} of level {member.level} has {usual} {key.title()}", "SC25")


def _skill_warnings(budgets: Budgets) -> Iterator[Problem]:
    name, niches = budgets.member.name, budgets.niches()
    points, extra = (0, 0) if budgets.gains else budgets.overruns(budgets.shares())
    if points and budgets.skill_points().left() >= 0:
        spread = listed(f"{budgets.points_in(stat)} under {stat}" for stat in STATS)
        message = f"{name}'s Skill points are {spread}, where a new character has 4, 3 and 2"
        yield _warning("skills", message, "SC2")
    if niches.left() < 0:
        message = (
            f"{name} has {niches.used} Specialisations beside the species', where {niches.allowed} is usual"
        )
        yield _warning("specialisations", message, "SC3")
    elif extra:
        message = "The Stat with 4 Skill points gets two Specialisations, and the others one each"
        yield _warning("specialisations", message, "SC2")


def menu_span(breed: Breed, menu: Menu) -> tuple[int, int]:
    gifts = sum(len(one.chosen) for one in breed.menus if one.is_gifts and one.stock is menu.stock)
    return max(menu.sheet.least, gifts * menu.sheet.one_for_each_gift), menu.sheet.most


def _choice_warnings(breed: Breed) -> Iterator[Problem]:
    for blank in [one for one in breed.wanted_blanks() if not breed.blanks[one]]:
        yield _warning(
            ("choices", blank), f"A {breed.name} chooses {_CHOICES[blank]}, under 'choices'", "SC7"
        )
    placed = [text for menu in breed.menus for text, _ in menu.chosen]
    for place, text in enumerate(breed.member.choices.traits):
        if text not in placed:
            yield _warning(("choices", "traits", place), f"A {breed.name} has no '{text}' to choose", "SC7")
    for menu in breed.menus:
        (least, most), count = menu_span(breed, menu), len(menu.chosen)
        if not least <= count <= most:
            bound = f"at least {least}" if count < least else f"at most {most}"
            options = listed(breed.lines(menu.sheet.of), "or")
            yield _warning(("choices", "traits"), f"{menu.stock.name} takes {bound} of {options}", "SC7")


def custom_worth(breed: Breed, default: Default, allowance: CustomSetSheet) -> int | None:
    """Its FP beyond what it may include for nothing; None if it has a negative trait."""
    traits = [forms[0] for forms in default.traits]
    prices = [breed.edition[one.name].fp * one.copies for one in traits]
    free = [
        one
        for line in breed.lines([allowance.free or ""], "/")
        for one in read_default(line, breed.edition).within(traits)
    ]
    return None if min(prices) < 0 else sum(prices) - sum(breed.edition[one.name].fp for one in free)


def _set_warnings(breed: Breed) -> Iterator[Problem]:
    allowances = [one.custom_sets for one in breed.stocks if one.custom_sets]
    custom, most = breed.custom_sets(), sum(one.count for one in allowances)
    if len(custom) > most:
        own = (
            f"makes at most {counted(most, 'set')} of its own"
            if most
            else f"has no set '{custom[0].label()}'"
        )
        yield _warning("tech_defaults", f"A {breed.name} {own}", "SC11" if most else "SC9")
    for default in custom if allowances else []:
        worths = [(custom_worth(breed, default, one), one.fp) for one in allowances]
        if not any(worth is not None and worth <= fp for worth, fp in worths):
            limit = f"positive traits worth at most {max(one.fp for one in allowances)} FP"
            yield _warning(
                "tech_defaults", f"'{default.label()}' is no custom set, which has {limit}", "SC11"
            )
    if sum(one in breed.listed_sets for one in breed.named_sets) > breed.most_listed():
        yield _warning("tech_defaults", f"A {breed.name} chooses at most {breed.most_listed()} sets", "SC9")
    if breed.templates and len(breed.named_sets) > MOST_SETS:
        yield _warning("tech_defaults", f"With a subspecies, at most {MOST_SETS} sets are kept", "SC20")


def _technique_warnings(budgets: Budgets, owner: Owner) -> Iterator[Problem]:
    member, budget = budgets.member, budgets.techniques()
    if budget.left() < 0 and budget.used <= ADVISED_TECHNIQUES:
        message = (
            f"{member.name} has {budget.used} Techniques, where level {member.level} gives {budget.allowed}"
        )
        yield _warning("techniques", message, "SC25")
    if budget.used > 1 and all(build_technique(one, owner).cost for one in member.techniques):
        yield _warning("techniques", "One Technique should cost 0 FP, as a First Strike must", "SC4")
