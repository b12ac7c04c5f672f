"""Reading traits as players write them: `Strong x2`, `Lacking (Daze)`, `Coin Toss (Strong | Exhausting)`.

Each reader raises ValueError with a message for the user.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from roundkeeper.engine.fields import term
from roundkeeper.engine.words import fold, split_list
from roundkeeper.games.paper_story.building.phrases import (
    read_ability,
    read_dose,
    read_tag,
    split_brackets,
)
from roundkeeper.games.paper_story.building.quirk_text import read_quirks
from roundkeeper.games.paper_story.edition import EDITIONS, FIRST_EDITION, StoryEdition
from roundkeeper.games.paper_story.records import Placing, Trait
from roundkeeper.games.paper_story.terms import STAT_OF
from roundkeeper.games.paper_story.trait_rule import ANY_NUMBER, LIMITS, PICKED, RANDOM, TraitRule
from roundkeeper.games.paper_story.traits.force import CHECKS

_TIMES = "[x\u00d7*]"
_COPIES = re.compile(
    rf"(?:([0-9]{{1,6}})\s*{_TIMES}\s+)?(.*?)(?:\s*(?:{_TIMES}\s*)?([0-9]{{1,6}}))?", re.IGNORECASE
)
_EMPTY_SLOT = ("", "none", "nothing", "empty")
_CONDITION = re.compile(r"\s*,?\s*(?::|\b(?=only\b|when\b|if\b|while\b|against\b))\s*", re.IGNORECASE)
_STRIKE = re.compile(r"strike\s*([1-9][0-9]?)?", re.IGNORECASE)
_DEEPEST = 4
_FLAVOURED = ("Aerial", "Dismiss", "Minion", "Secure")
"""The book describes these in brackets, as in `Secure (Burrowed)`, which changes nothing."""
_BUILT_IN = re.compile(r"built.?in", re.IGNORECASE)


@cache
def every_trait() -> StoryEdition:
    """The traits of all editions. Which edition is played is known only once the whole file is read."""
    traits = {name: rule for edition in EDITIONS.values() for name, rule in edition.traits.items()}
    return replace(EDITIONS[FIRST_EDITION], traits=traits)


def split_copies(text: str) -> tuple[str, int]:
    written = _COPIES.fullmatch(" ".join(text.split()))
    assert written is not None
    return written[2], int(written[1] or written[3] or 1)


def _rule_called(name: str, edition: StoryEdition) -> TraitRule:
    if name in edition.traits:
        return edition[name]
    rules = {alias: rule for rule in edition.traits.values() for alias in rule.aliases} | edition.traits
    later = [one.name for one in EDITIONS.values() if fold(name) in map(fold, one.traits)]
    if later and fold(name) not in map(fold, rules):
        raise ValueError(
            f"{name} is a trait of edition {later[0]}. Set 'rules: {{edition: {later[0]}}}' to use it."
        )
    return rules[term(name, rules, "Technique trait")]


def read_trait(text: str, edition: StoryEdition) -> Trait:
    if text.count("(") > _DEEPEST * ANY_NUMBER or "(" * _DEEPEST in re.sub(r"[^()]", "", text):
        raise ValueError("That trait has too many brackets.")
    outside, inside = split_brackets(text)
    name, copies = split_copies(outside)
    rule = _rule_called(name, edition)
    if re.fullmatch("[0-9]{1,6}", inside) and copies == 1:
        inside, copies = "", int(inside)
    if not 1 <= copies <= ANY_NUMBER:
        raise ValueError(f"A trait has 1 to {ANY_NUMBER} copies.")
    if copies > 1 and rule.cap == 1:
        raise ValueError(f"{rule.name} cannot be taken more than once.")
    if inside and not rule.takes:
        if rule.name in _FLAVOURED or (rule.frees_indirect and fold(inside) == "indirect"):
            return Trait(rule.name, copies)
        raise ValueError(f"{rule.name} takes nothing in brackets.")
    trait = Trait(rule.name, copies)
    inside = _BUILT_IN.sub("", inside).strip(" ,") if rule.takes == "choice" else inside
    return _READERS[rule.takes](trait, inside, rule, edition) if inside else trait


def read_traits(text: str, edition: StoryEdition) -> tuple[Trait, ...]:
    return tuple(read_trait(part, edition) for part in split_list(text))


def with_default(trait: Trait, edition: StoryEdition) -> Trait:
    """A trait whose brackets were left out, as the program takes it."""
    rule = edition[trait.name]
    if trait.words or trait.slots or trait.doses or not rule.default:
        return trait
    filled = _READERS[rule.takes](trait, rule.default, rule, edition)
    size = 2 * trait.copies
    return replace(filled, doses=tuple(replace(dose, level=size, turns=size) for dose in filled.doses))


def _words(inside: str) -> list[str]:
    return [
        word for part in split_list(inside) for word in re.split(r"\s*(?:/|\+|&|\band\b)\s*", part) if word
    ]


def _choice(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    return replace(trait, words=(term(inside, rule.choices, f"form of {rule.name}"),))


def _checks(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    parts = CHECKS if fold(inside) == "both" else _words(inside)
    words = [
        term(name, CHECKS, "check")
        for name, copies in map(split_copies, parts)
        for _ in range(min(copies, 20))
    ]
    return replace(trait, words=tuple(words), copies=max(trait.copies, len(words)))


def _elements(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    words = tuple(dict.fromkeys(read_tag(word) for word in _words(inside)))
    if trait.copies not in (1, len(words)):
        raise ValueError(f"Element x{trait.copies} takes {trait.copies} elements.")
    return replace(trait, words=words, copies=len(words))


def _skills(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    inside = re.sub(r"\s+only\b", "", inside.replace(" - ", ", "), flags=re.IGNORECASE)
    words = tuple(term(word, [*STAT_OF, *CHECKS], "Skill") for word in _words(inside))
    skills = len([word for word in words if word in STAT_OF])
    if not 1 <= skills <= rule.cap:
        raise ValueError("Name the Skill, like 'Variant (Athletics)' or 'Variant (Magic, Secondary)'.")
    return replace(trait, words=words, copies=max(trait.copies, skills))


def _one(read: Callable[[str], str]) -> "Reader":
    return lambda trait, inside, rule, edition: replace(trait, words=(read(inside),))


def _statuses(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    doses = tuple(read_dose(part) for part in split_list(inside))
    bad = rule.takes == "bad statuses"
    if any(dose.is_bad() != bad for dose in doses):
        raise ValueError(f"{rule.name} takes only {'bad' if bad else 'useful'} Statuses.")
    return replace(trait, doses=doses)


def _slots(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    wanted = rule.slots
    parts = inside.split("|")
    if len(parts) == 1 and len(split_list(inside)) == wanted > 1:
        parts = split_list(inside)
    parts += [""] * (len(parts) == 1 and wanted == 2)
    if len(parts) != wanted:
        raise ValueError(f"{rule.name} has {wanted} slot{'s, with | between them' if wanted > 1 else ''}.")
    slots = tuple(() if fold(part) in _EMPTY_SLOT else read_traits(part, edition) for part in parts)
    if any(RANDOM in edition[inner.name].families for slot in slots for inner in slot):
        raise ValueError("A random slot cannot hold another Random trait (S41).")
    return replace(trait, slots=slots)


def _named_traits(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    names, *condition = _CONDITION.split(inside, maxsplit=1) if LIMITS in rule.roles else [inside]
    named = read_traits(names, edition)
    return replace(trait, slots=(named,) if named else (), words=tuple(condition))


def _split(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    parts = split_list(inside)
    names = [part for part in parts if fold(part) not in ("self", "user")]
    named = tuple(read_trait(name, edition) for name in names)
    return replace(trait, slots=(named,) if named else (), words=("self",) * (len(names) < len(parts)))


def _choices(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    inside = re.sub(r"\bvs\.? ", "", inside, flags=re.IGNORECASE)
    chosen = {term(word, rule.choices, f"form of {rule.name}") for word in _words(inside)}
    words = tuple(word for word in rule.choices if word in chosen)
    return replace(trait, words=words, copies=max(trait.copies, len(words)))


def _quirk(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    return replace(trait, words=(inside,), quirks=read_quirks(inside))


def _between_bars(inside: str) -> list[str]:
    """Split at each | that is outside brackets."""
    parts = [""]
    for piece in inside.split("|"):
        is_open = parts[-1].count("(") > parts[-1].count(")")
        parts[-1:] = [f"{parts[-1]}|{piece}"] if is_open else [parts[-1], piece]
    return parts[1:]


def _options(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    slots = tuple(read_traits(part, edition) for part in _between_bars(inside))
    if any(PICKED in edition[inner.name].roles for slot in slots for inner in slot):
        raise ValueError(f"A slot of {rule.name} cannot hold another.")
    return replace(trait, slots=slots, copies=max(trait.copies, len(slots)))


def _parts(trait: Trait, inside: str, rule: TraitRule, edition: StoryEdition) -> Trait:
    """Each slot holds traits, and perhaps `Strike 2` and `first`."""
    slots, placings = [], []
    for part in _between_bars(inside):
        items = ["Self" if fold(item) == "user" else item for item in split_list(part)]
        strikes = {item: found for item in items if (found := _STRIKE.fullmatch(item))}
        first = [item for item in items if fold(item) == "first"]
        slots.append(tuple(read_trait(item, edition) for item in items if item not in (*strikes, *first)))
        placings.append(
            Placing(bool(first), tuple(sorted({int(one[1] or 1) - 1 for one in strikes.values()})))
        )
    return replace(trait, slots=tuple(slots), placings=tuple(placings))


Reader = Callable[[Trait, str, TraitRule, StoryEdition], Trait]
_READERS: dict[str, Reader] = {
    "choice": _choice,
    "checks": _checks,
    "elements": _elements,
    "skills": _skills,
    "ability": _one(read_ability),
    "tag": _one(read_tag),
    "terrain": _one(str.strip),
    "text": _one(str.strip),
    "bad statuses": _statuses,
    "good statuses": _statuses,
    "slots": _slots,
    "traits": _named_traits,
    "split": _split,
    "choices": _choices,
    "quirk": _quirk,
    "options": _options,
    "parts": _parts,
}
