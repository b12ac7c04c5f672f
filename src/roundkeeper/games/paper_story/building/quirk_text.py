"""Reading Personal Traits as the book prints them: `1 Resist (Water)`, `Weakness (Blast, Fire, +2)`.

Each reader raises ValueError with a message for the user.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from roundkeeper.engine.fields import term
from roundkeeper.engine.words import fold, split_list
from roundkeeper.games.paper_story import personal_traits as riders
from roundkeeper.games.paper_story import terms
from roundkeeper.games.paper_story.building.phrases import read_dose, read_tag, split_brackets
from roundkeeper.games.paper_story.records import Quirk

QUIRKS = (
    *("Fly", "Elevation", "Hover", "Contact", "Immune", "Resist", "Weakness", "Resilient", "Carrier"),
    *("Clone", "Intangibility", "Invisibility", "Latent", "Efficient", "Construct", "Undead", "Handless"),
    *("Mimicry", "State", "Aquatic", "Sinker", "Adapted", "Devotion", "Legless", "Mirage"),
)
LIFELIKE = "Lifelike"
RIDERS = {
    "Weakness": {
        riders.DOUBLE_DAMAGE: "takes double damage",
        riders.DOUBLE_STATUSES: "Statuses have double the level and turns",
        riders.LONGER_STATUSES: "Statuses have +1 level and turn",
        riders.FLIPS: "flipped: no Defense and Stunned (6) for 2 turns",
        riders.KEEPS_DEFENSE: "Defense still counts",
        riders.NO_DEFENSE: "Defense does not count against the hit",
        riders.LOSES_DEFENSE: "no Defense for a turn for each damage",
        riders.ALWAYS_HURTS: "takes 2 Piercing from what deals no damage",
        riders.HEALING_HURTS: "healing hurts instead",
        riders.RESISTIBLE: "Steady may resist its Status",
        riders.LEVEL_BY_DAMAGE: "its Status has a level for each damage",
        riders.LEVEL_BY_HALF: "its Status has a level for each 2 damage",
        riders.WHILE_SECURE: "only while Secure",
        riders.GROUNDED: "falls to the ground",
        riders.CRUMBLES: "is knocked out, but keeps its HP",
        riders.ENDS_IT: "loses what gave it this Weakness",
        riders.CHANGES_STATE: "may be forced into its State",
        riders.CHARGES: "gains a Contact of that element",
    },
    "Resist": {riders.CHARGES: "gains a Contact of that element"},
    "Immune": {
        riders.ABSORBS: "heals the Raw Damage",
        riders.SOFTENS: "Defense and Resists are Weakened a level more",
    },
    "Contact": {riders.NICE_AT_MOST: "its Status lasts 1 turn"},
}
"""Those that each trait takes, with what they do to its owner."""

_RIDER_WORDS = {"double": riders.DOUBLE_DAMAGE, "x2": riders.DOUBLE_DAMAGE, "flip": riders.FLIPS}
_QUIRK_WORDS = {
    **dict.fromkeys(("flying", "flight"), "Fly"),
    **dict.fromkeys(("weak", "weaken"), "Weakness"),
    "immunity": "Immune",
    "resistance": "Resist",
}
_TAG_WORDS = {
    "stars": "Star",
    "suddenlight": "Light",
    "shockattacks": "Shock",
    "charm": terms.CHARMED,
    "confuse": terms.CONFUSED,
    "daze": terms.DAZED,
    "disarm": terms.DISARMED,
    "disorient": terms.DISORIENTED,
    "provoke": terms.PROVOKED,
    "stun": terms.STUNNED,
    "weaken": terms.WEAKENED,
}
_WITH_A_THEME = ("Adapted", "Carrier", "Clone", "Devotion", "Efficient", "State")
_HEAD = re.compile(
    r"(?:(\+?)\s*([0-9]{1,4})\s*)?(true\s+|lifelike\s+)?(.*?)\s*\+?([0-9]{1,4})?", re.IGNORECASE
)
_NUMBER = re.compile(r"(?:heals?\s*|level\s*)?\+?\s*([0-9]{1,4})(?:\s*(?:damage|hp))?", re.IGNORECASE)
_LATENT_FP = 5
_MOST_TAGS = 20


def read_all_quirks(lines: Iterable[str]) -> tuple[Quirk, ...]:
    return tuple(quirk for line in lines for quirk in read_quirks(line))


@lru_cache(maxsize=2048)
def read_quirks(text: str, bare: bool = False) -> tuple[Quirk, ...]:
    """One for each tag that the line names (SC12). `bare` lets it name none, to mean all of its kind."""
    outside, inside = split_brackets(text)
    parts = split_list(inside)
    if len(parts) > _MOST_TAGS:
        raise ValueError(f"A Personal Trait has at most {_MOST_TAGS} things in its brackets.")
    head = _HEAD.fullmatch(" ".join(outside.split()))
    assert head is not None
    plus, leading, kind, word, trailing = head.groups()
    name = _QUIRK_WORDS.get(fold(word)) or term(word, QUIRKS, "Personal Trait")
    quirk = Quirk(name, amount=int(name in ("Contact", "Resist")))
    if name in RIDERS:
        quirk = replace(quirk, riders=(riders.ADDS,)) if plus and name == "Resist" else quirk
        return _with_details(quirk, [*parts, *filter(None, (leading, trailing))], bare)
    if name in ("Construct", "Undead"):
        kinds = [
            term(one.strip(), (riders.TRUE, LIFELIKE), f"kind of {name}") for one in (*parts, kind) if one
        ]
        if riders.TRUE in kinds:
            return (replace(quirk, riders=(riders.TRUE,)),)
        return (replace(quirk, tag=LIFELIKE if kinds else ""),)
    if name == "Latent":
        return (_latent(quirk, [*parts, *filter(None, [trailing])]),)
    if name in _WITH_A_THEME and parts:
        return tuple(replace(quirk, tag=read_tag(part)) for part in parts)
    return (quirk,)


def _latent(quirk: Quirk, parts: list[str]) -> Quirk:
    price = re.fullmatch(r"([0-9]{1,4})\s*(?:fp)?", parts[-1], re.IGNORECASE) if len(parts) == 2 else None
    if len(parts) != 1 and price is None:
        raise ValueError("Name its Item or Power-Up, like 'Latent (Mushroom)' or 'Latent (Mushroom, 3 FP)'.")
    return replace(quirk, tag=" ".join(parts[0].split()), amount=int(price[1]) if price else _LATENT_FP)


def _with_details(quirk: Quirk, parts: list[str], bare: bool) -> tuple[Quirk, ...]:
    known = {fold(rider): rider for rider in RIDERS[quirk.name]}
    known |= _RIDER_WORDS if quirk.name == "Weakness" else {}
    tags: list[str] = []
    for part in parts:
        number = _NUMBER.fullmatch(part)
        if number:
            quirk = replace(quirk, amount=int(number[1]))
        elif fold(part) in known:
            quirk = replace(quirk, riders=(*quirk.riders, known[fold(part)]))
        elif _is_a_status(quirk.name, part, bool(tags)):
            # Its Status lasts as many turns as the damage, unless it says otherwise.
            quirk = replace(quirk, doses=(*quirk.doses, read_dose(part, int(quirk.name == "Contact"))))
        elif tags and (near := get_close_matches(fold(part), known, 1, 0.8)):
            raise ValueError(
                f"There is no rider of a {quirk.name} '{part}'. Did you mean '{known[near[0]]}'?"
            )
        elif tags and quirk.name == "Contact":
            raise ValueError(f"Contact takes one tag. Write another Contact for '{part}'.")
        else:
            tags.append(_TAG_WORDS.get(fold(part)) or read_tag(part))
    if not tags and quirk.name != "Contact" and not bare:
        raise ValueError(f"Say what it is for, like '{quirk.name} (Fire)'.")
    if riders.ABSORBS in quirk.riders:
        quirk = replace(quirk, amount=max(1, quirk.amount))
    return tuple(_about(quirk, tag) for tag in dict.fromkeys(tags)) or (quirk,)


def _is_a_status(name: str, part: str, after_a_tag: bool) -> bool:
    """Whether it is one that the trait gives, and not one that it answers."""
    first_word = fold(re.split(r"[\s(]", part)[0])
    if name == "Immune":
        return after_a_tag and first_word == fold(terms.BOOSTED)
    gives = name == "Contact" or (name == "Weakness" and after_a_tag)
    return gives and first_word in map(fold, terms.STATUSES)


def _about(quirk: Quirk, tag: str) -> Quirk:
    doses = tuple(replace(dose, tags=(*dose.tags, tag)) if dose.is_bad() else dose for dose in quirk.doses)
    return replace(quirk, tag=tag, doses=doses)
