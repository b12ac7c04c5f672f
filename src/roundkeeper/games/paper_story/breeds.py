"""A character's species with its subspecies laid over it, and its player's choices made (SC7 to SC21)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from roundkeeper.engine.words import fold
from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.building.phrases import read_tag
from roundkeeper.games.paper_story.building.quirk_text import LIFELIKE, read_quirks
from roundkeeper.games.paper_story.building.species_sheets import (
    ANY,
    MenuSheet,
    Niche,
    SpeciesSheet,
    StockSheet,
    SubspeciesSheet,
    blanks_in,
    filled,
    read_modifiers,
    read_niches,
    read_option,
)
from roundkeeper.games.paper_story.building.tech_defaults import (
    Default,
    Defaults,
    Forms,
    read_default,
    read_forms,
)
from roundkeeper.games.paper_story.building.trait_text import read_trait
from roundkeeper.games.paper_story.personal_traits import ADDS, TRUE, WHILE_SECURE, force
from roundkeeper.games.paper_story.records import Gear, Quirk
from roundkeeper.games.paper_story.sheets import STARTING_COINS, Character

MOST_NICHES = 3
MOST_SETS = 4
SLOTS = 10
_LEVELS_A_POWER = 5
_PHYSICAL = ("", "Spikes")
_NOBODY = SpeciesSheet.model_construct(name="")


@dataclass(frozen=True)
class Menu:
    """A list of gifts or flaws, and what has been chosen from it."""

    stock: StockSheet
    sheet: MenuSheet
    is_gifts: bool
    chosen: list[tuple[str, tuple[Quirk, ...]]]
    """Each as the sheet writes it, with the traits that it comes to."""


def is_covered(quirk: Quirk, pattern: Quirk) -> bool:
    if quirk.name != pattern.name:
        return False
    if pattern.tag == LIFELIKE:
        return TRUE not in quirk.riders
    return quirk.tag not in _PHYSICAL if pattern.tag == "Elemental" else pattern.tag in ("", quirk.tag)


def merged(quirks: Sequence[Quirk]) -> tuple[Quirk, ...]:
    """The stronger of like traits, plus any that add, and no Weakness that an Immune covers (SC17)."""
    kept: dict[tuple[object, ...], Quirk] = {}
    for quirk in sorted(quirks, key=lambda one: ADDS in one.riders):
        tag = "" if quirk.tag == LIFELIKE else quirk.tag
        key = (quirk.name, tag, WHILE_SECURE in quirk.riders)
        old = kept.get(key)
        if ADDS in quirk.riders:
            kept[key] = replace(old, amount=old.amount + quirk.amount) if old else replace(quirk, riders=())
        elif old is None or force(quirk) > force(old):
            kept[key] = quirk
    immune = {one.tag for one in kept.values() if one.name == "Immune"}
    return tuple(one for one in kept.values() if one.name != "Weakness" or one.tag not in immune)


class Breed:
    """Names that the catalogue lacks are passed over, and so are lines whose choices have not been made."""

    def __init__(self, catalogue: Catalogue, member: Character) -> None:
        self.member = member
        self.edition = catalogue.edition
        known = member.species and member.species in catalogue.species
        self.species = catalogue.species[member.species or ""] if known else _NOBODY
        named = [catalogue.subspecies[name] for name in member.subspecies if name in catalogue.subspecies]
        self.templates: list[SubspeciesSheet] = list({one.name: one for one in named}.values())
        self.stocks: list[StockSheet] = [self.species, *self.templates]
        self.name = "-".join(one.name for one in (*self.templates, self.species) if one.name)
        self.blanks = member.choices.blanks()
        self.own_elements = [read_tag(one.element) for one in self.templates if one.element]
        self.blanks["element"] = self.own_elements[:1] or self.blanks["element"]

    def lines(self, written: Sequence[str], joint: str = ", ") -> list[str]:
        return list(filter(None, (filled(line, self.blanks, joint) for line in written)))

    def wanted_blanks(self) -> list[str]:
        """The choices that its lines leave to the player."""
        lines = [line for one in self.stocks for line in (*one.traits, *one.specialisations, *one.optional)]
        lines += [line for menu in self.menus for line in menu.sheet.of]
        wanted = dict.fromkeys(blank for line in lines for blank in blanks_in(line))
        return [blank for blank in wanted if blank != "element" or not self.own_elements]

    # Numbers.

    @cached_property
    def modifiers(self) -> list[dict[str, int]]:
        """Each way to take its Stat modifiers."""
        ways = product(*(read_modifiers(one.stats) for one in self.stocks))
        return [{key: sum(one.get(key, 0) for one in way) for part in way for key in part} for way in ways]

    def _number(self, key: str, extra: int = 0) -> int:
        base = min([getattr(self.species, key), *(getattr(one.base_at_most, key) for one in self.templates)])
        total = base + extra + sum(getattr(one, key) for one in self.templates)
        return int(max(0, min([total, *(getattr(one.at_most, key) for one in self.templates)])))

    def power(self) -> int:
        return self._number("power") + self.member.level // _LEVELS_A_POWER

    def defense(self) -> int:
        return self._number("defense", sum(not quirks for menu in self.menus for _, quirks in menu.chosen))

    def starting_coins(self) -> int:
        """Half as many again is had only once."""
        return STARTING_COINS + max(one.coins for one in self.stocks)

    def slots(self) -> int:
        return SLOTS + sum(one.slots for one in self.stocks)

    def gear(self) -> list[Gear]:
        """Its effects, which work as those of equipment do."""
        having = [one for one in self.stocks if one.effects]
        return [
            Gear(one.name, "Species", tuple(each.perk(one.name) for each in one.effects)) for one in having
        ]

    # Personal Traits.

    @cached_property
    def menus(self) -> list[Menu]:
        sheets = [
            (stock, sheet, sheet is stock.gifts)
            for stock in self.stocks
            for sheet in (stock.gifts, stock.flaws)
            if sheet
        ]
        menus = [Menu(*one, []) for one in sheets]
        for text in self.member.choices.traits:
            fits = [(menu, found) for menu in menus if (found := self._option(menu.sheet, text)) is not None]
            roomy = [one for one in fits if len(one[0].chosen) < one[0].sheet.most]
            for menu, quirks in (roomy or fits)[:1]:
                menu.chosen.append((text, quirks))
        return menus

    def _option(self, menu: MenuSheet, text: str) -> tuple[Quirk, ...] | None:
        """The entry of a list that a choice names, which supplies its numbers and riders."""
        wanted = read_option(text)
        options = [(line, read_option(line)) for line in self.lines(menu.of)]
        if not wanted:
            return () if any(not quirks for _, quirks in options) else None
        named = [(line, quirks) for line, quirks in options if quirks and quirks[0].name == wanted[0].name]
        for _, quirks in named:
            if not wanted[0].tag or wanted[0].tag in [one.tag for one in quirks]:
                return quirks if quirks[0].tag != ANY else None
        open_ones = [(line, quirks[0]) for line, quirks in named if quirks[0].tag == ANY]
        fitting = [line for line, quirk in open_ones if quirk.riders == wanted[0].riders]
        for line in fitting or [line for line, _ in open_ones]:
            return read_quirks(line.replace(ANY, wanted[0].tag))
        return None

    def _patterns(self, lines: Sequence[str]) -> list[Quirk]:
        return [pattern for line in self.lines(lines) for pattern in read_quirks(line, True)]

    def given_by(self, stock: StockSheet) -> list[Quirk]:
        chosen = [
            quirk
            for menu in self.menus
            if menu.stock is stock
            for _, quirks in menu.chosen
            for quirk in quirks
        ]
        return [*(quirk for line in self.lines(stock.traits) for quirk in read_quirks(line)), *chosen]

    def bars(self, template: SubspeciesSheet) -> list[Quirk]:
        """The species' traits that keep a template from it."""
        patterns = self._patterns(template.barred_by)
        return [one for one in self.given_by(self.species) if any(is_covered(one, bar) for bar in patterns)]

    @cached_property
    def quirks(self) -> tuple[Quirk, ...]:
        """What any template removes is gone, unless that template gave it (SC18)."""
        kept: list[Quirk] = []
        for stock in self.stocks:
            for quirk in self.given_by(stock):
                removers = [
                    one for one in self.templates if one is not stock and self._removes(one, stock, quirk)
                ]
                amends = [
                    line
                    for one in removers
                    for name, line in one.replaces.items()
                    if fold(name) == fold(quirk.name)
                ]
                kept += [other for line in amends for other in read_quirks(line)] if removers else [quirk]
        return merged([self._in_its_element(quirk) for quirk in kept])

    def _removes(self, template: SubspeciesSheet, stock: StockSheet, quirk: Quirk) -> bool:
        lines = [*template.removes, *(template.removes_from_base if stock is self.species else ())]
        return any(is_covered(quirk, pattern) for pattern in self._patterns(lines))

    def _in_its_element(self, quirk: Quirk) -> Quirk:
        if quirk.name != "Contact" or quirk.tag in _PHYSICAL or not self.own_elements:
            return quirk
        element = self.own_elements[0]
        return replace(
            quirk, tag=element, doses=tuple(replace(dose, tags=(element,)) for dose in quirk.doses)
        )

    # Specialisations.

    @cached_property
    def niche_lines(self) -> list[tuple[Niche, ...]]:
        """The species' lines that no template strikes out, and the templates' own (SC19)."""
        struck = {skill for one in self.templates for skill in one.strikes_out}
        lines = []
        for stock in self.stocks:
            for line in map(read_niches, self.lines(stock.specialisations, "/")):
                lines.append(tuple(one for one in line if stock is not self.species or one[0] not in struck))
        return list(dict.fromkeys(line for line in lines if line and line[0][1] != ANY)) + [
            line for line in lines if line and line[0][1] == ANY
        ]

    def most_niches(self) -> int:
        lines = len(self.niche_lines)
        return min(lines, MOST_NICHES) if any(one.specialisations for one in self.templates) else lines

    def written_niches(self) -> list[Niche]:
        return [(skill, name) for skill, names in self.member.specialisations.items() for name in names]

    @cached_property
    def niches(self) -> list[Niche]:
        """Those that the sheet names come first, and then the first of each other line.

        One with ANY in it is left open, and lets the sheet have one more of its own.
        """
        written = {(skill, fold(name)): (skill, name) for skill, name in self.written_niches()}
        taken: list[Niche] = []
        left = []
        for line in self.niche_lines:
            named = [written[key] for skill, name in line if (key := (skill, fold(name))) in written]
            fresh = [one for one in named if one not in taken]
            if fresh and len(taken) < self.most_niches():
                taken.append(fresh[0])
            else:
                left.append(line)
        for line in left:
            is_open = [one for one in line if one[1] == ANY and one[0] in self.member.specialisations]
            fresh = [one for one in (*is_open, *line) if one not in taken or one[1] == ANY]
            taken += fresh[: len(taken) < self.most_niches()]
        return taken

    def own_niches(self) -> list[Niche]:
        return [one for one in self.written_niches() if one not in self.niches]

    def specialisations(self) -> dict[str, tuple[str, ...]]:
        by_skill: dict[str, tuple[str, ...]] = {}
        for skill, name in (*(one for one in self.niches if one[1] != ANY), *self.own_niches()):
            by_skill[skill] = (*by_skill.get(skill, ()), name)
        return by_skill

    # Tech Defaults.

    def _left_of(self, stock: StockSheet, lines: Sequence[str]) -> Iterator[Default]:
        """Each default without the traits that a template removes, if any of it is left."""
        others = [one for one in self.templates if one is not stock]
        texts = [text for one in others for text in one.removes_defaults]
        texts += [text for one in others for text in one.removes_base_defaults if stock is self.species]
        gone = [form for text in texts for form in read_forms(text, self.edition)]

        def left(forms: Forms) -> Forms:
            return tuple(
                form
                for form in forms
                if not any(one.name == form.name and set(one.words) <= set(form.words) for one in gone)
            )

        for line in self.lines(lines, "/"):
            default = read_default(line, self.edition)
            if traits := tuple(filter(None, map(left, default.traits))):
                yield replace(default, traits=traits)

    @cached_property
    def fixed_sets(self) -> list[Default]:
        sets: dict[str, Default] = {}
        for stock in self.stocks:
            for sheet in stock.tech_defaults:
                tied = tuple(self._left_of(stock, sheet.optional))
                for default in self._left_of(stock, [sheet.traits]):
                    earlier = sets.get(default.label(), default).tied
                    sets[default.label()] = replace(default, tied=earlier + tied)
        return list(sets.values())

    @cached_property
    def listed_sets(self) -> list[Default]:
        menus = [(stock, stock.listed_sets.of) for stock in self.stocks if stock.listed_sets]
        fixed = [one.label() for one in self.fixed_sets]
        return [
            one for stock, lines in menus for one in self._left_of(stock, lines) if one.label() not in fixed
        ]

    def most_listed(self) -> int:
        return sum(stock.listed_sets.most for stock in self.stocks if stock.listed_sets)

    @cached_property
    def named_sets(self) -> list[Default]:
        """Those on the sheet: kept, chosen from a list, or of the player's making."""
        offered = [*self.fixed_sets, *self.listed_sets]
        named = []
        for line in self.member.tech_defaults:
            try:
                default = read_default(line, self.edition)
            except ValueError:  # Proofreading says why.
                continue
            named.append(next((one for one in offered if _is_same_set(one, default)), default))
        return list(dict.fromkeys(named))

    def custom_sets(self) -> list[Default]:
        return [one for one in self.named_sets if one not in (*self.fixed_sets, *self.listed_sets)]

    @cached_property
    def defaults(self) -> Defaults:
        """Where the sheet leaves a choice of sets open, those that its Techniques use are taken."""
        named = self.named_sets
        room = self.most_listed() - sum(one in self.listed_sets for one in named)
        unnamed = [one for one in self.fixed_sets if one not in named]
        useful = [one for one in self.listed_sets if one not in named and self._use_of(one)]
        unnamed += sorted(useful, key=self._use_of, reverse=True)[: max(0, room)]
        if self.templates:
            unnamed = sorted(unnamed, key=self._use_of, reverse=True)[: max(0, MOST_SETS - len(named))]
        sets = (*named, *unnamed)
        optional = [one for stock in self.stocks for one in self._left_of(stock, stock.optional)]
        optional += [tied for one in sets for tied in one.tied]
        required = [one for stock in self.stocks for one in self._left_of(stock, stock.required)]
        return Defaults(sets, tuple(dict.fromkeys(optional)), tuple(dict.fromkeys(required)))

    def _use_of(self, default: Default) -> int:
        """The FP that it would save."""
        saved = 0
        for technique in self.member.techniques:
            try:
                traits = [read_trait(text, self.edition) for text in technique.traits]
            except ValueError:
                continue
            saved += sum(self.edition[one.name].fp * one.copies for one in default.within(traits))
        return saved


def _is_same_set(offered: Default, written: Default) -> bool:
    """A sheet may narrow a set to one of its forms, as `Boost (Attack)` does `Boost (Any)`."""
    traits = [forms[0] for forms in written.traits]
    shape = [(forms[0].name, forms[0].copies) for forms in offered.traits]
    return sorted(shape) == sorted((one.name, one.copies) for one in traits) and len(
        offered.within(traits)
    ) == len(traits)
