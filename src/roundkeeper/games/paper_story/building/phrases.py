"""Reading the short phrases of a sheet: names with brackets, abilities, tags, Statuses and Personal Traits.

Each reader raises ValueError with a message for the user.
"""

import re
from dataclasses import replace
from functools import lru_cache

from roundkeeper.engine.fields import term
from roundkeeper.engine.words import fold, split_list
from roundkeeper.games.paper_story import terms
from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.personal_traits import (
    DOUBLE_DAMAGE,
    DOUBLE_STATUSES,
    FLIPS,
    KEEPS_DEFENSE,
    TRUE,
)
from roundkeeper.games.paper_story.records import Dose, Quirk
from roundkeeper.games.paper_story.terms import ABILITIES

QUIRKS = (
    *("Fly", "Elevation", "Hover", "Contact", "Immune", "Resist", "Weakness", "Resilient", "Carrier"),
    *("Clone", "Intangibility", "Invisibility", "Latent", "Efficient", "Construct", "Undead", "Handless"),
    *("Mimicry", "State", "Aquatic", "Sinker"),
)
_RIDERS = {
    "doubledamage": DOUBLE_DAMAGE,
    "double": DOUBLE_DAMAGE,
    "x2": DOUBLE_DAMAGE,
    "doublestatuses": DOUBLE_STATUSES,
    "flipped": FLIPS,
    "flip": FLIPS,
    "keepsdefense": KEEPS_DEFENSE,
}
_QUIRK_WORDS = {
    "flying": "Fly",
    "flight": "Fly",
    "immunity": "Immune",
    "resistance": "Resist",
    "weak": "Weakness",
}
_NUMBER = re.compile(r"(?:heals?\s*|level\s*)?\+?\s*([0-9]{1,4})(?:\s*(?:damage|hp))?", re.IGNORECASE)
_TURNS = re.compile(r"\bfor\s+([0-9]{1,4})(?:\s*turns?)?|([0-9]{1,4})\s*turns?\b", re.IGNORECASE)


def known_tags() -> list[str]:
    traits = [name for edition in EDITIONS.values() for name in edition.traits]
    return [*terms.ELEMENTS, "Spikes", "Melee", "Items", *terms.STATUSES, *traits]


@lru_cache(maxsize=1024)
def read_tag(text: str) -> str:
    """Tags are free text, so any is taken; one that the game knows gets its usual spelling."""
    wanted = fold(text)
    return next((tag for tag in known_tags() if fold(tag) == wanted), " ".join(text.split()).title())


def read_ability(text: str) -> str:
    resisted = re.fullmatch(r"resist\W+(.+?)\W*", text.strip(), re.IGNORECASE)
    return f"Resist {read_tag(resisted[1])}" if resisted else term(text, ABILITIES, "ability")


def split_brackets(text: str) -> tuple[str, str]:
    """What is outside the brackets, and what is inside them."""
    text = text.replace("[", "(").replace("]", ")")
    if text.count("(") != text.count(")") or text.find("(") > text.rfind(")"):
        raise ValueError(f"The brackets in '{text}' do not match.")
    if "(" not in text:
        return text.strip(), ""
    start, end = text.index("("), text.rindex(")")
    return f"{text[:start]} {text[end + 1 :]}".strip(), text[start + 1 : end].strip()


def read_dose(text: str, turns: int = 1) -> Dose:
    """`Lingering (2) for 3 turns`, `Weakened (Attack) 2`, `Lingering (poison, 2)`."""
    lasting = _TURNS.search(text)
    if lasting:
        text, turns = text.replace(lasting[0], " "), int(lasting[1] or lasting[2])
    words = [word for word in re.split(r"[\s,()\[\]]+", text) if word and fold(word) != "level"]
    if not words:
        raise ValueError("Name a Status, like 'Dazed (1) for 3 turns'.")
    numbers = [int(word) for word in words[1:] if re.fullmatch(r"\+?[0-9]{1,4}", word)]
    rest = [word for word in words[1:] if not re.fullmatch(r"\+?[0-9]{1,4}", word)]
    if len(numbers) > 1 or 0 in numbers or (lasting and not turns):
        raise ValueError("Write a Status like 'Dazed (1) for 3 turns', with each number at least 1.")
    dose = Dose(term(words[0], terms.STATUSES, "Status"), numbers[0] if numbers else 1, turns)
    if dose.name in (terms.BOOSTED, terms.WEAKENED, terms.DISARMED):
        return replace(dose, about=read_about(dose.name, " ".join(rest)))
    return replace(dose, tags=tuple(read_tag(word) for word in rest))


def read_about(status: str, text: str) -> str:
    """The ability that a Status names."""
    if status == terms.DISARMED:
        return read_tag(text or "Melee")
    if status in (terms.BOOSTED, terms.WEAKENED):
        return read_ability(text or terms.ATTACK)
    if text:
        raise ValueError(f"{status} is not about an ability. Only Boosted, Weakened and Disarmed are.")
    return ""


def read_quirk(text: str) -> Quirk:
    """`Fly`, `Resist 2 (Fire)`, `Weakness (Fire, +2, Lingering)`, `Contact (Spikes)`, `True Undead`."""
    outside, inside = split_brackets(text)
    parts = split_list(inside)
    head = re.fullmatch(r"(true\s+)?(.*?)\s*\+?([0-9]{1,4})?", outside, re.IGNORECASE)
    assert head is not None
    name = _QUIRK_WORDS.get(fold(head[2])) or term(head[2], QUIRKS, "Personal Trait")
    parts += [part for part in (head[3], head[1] and TRUE) if part]
    quirk = Quirk(name, amount=int(name in ("Contact", "Resist")))
    if name in ("Contact", "Immune", "Resist", "Weakness"):
        return _with_details(quirk, parts)
    if name in ("Construct", "Undead"):
        return replace(quirk, riders=tuple(term(part, [TRUE], f"kind of {name}") for part in parts))
    if name == "Latent":
        return _latent(quirk, parts)
    return quirk


def _latent(quirk: Quirk, parts: list[str]) -> Quirk:
    price = re.fullmatch(r"([0-9]{1,4})\s*(?:fp)?", parts[-1], re.IGNORECASE) if len(parts) == 2 else None
    if len(parts) != 1 and price is None:
        raise ValueError(
            "Name its Item or Power-Up, like 'Latent (small heal)' or 'Latent (small heal, 3 FP)'."
        )
    return replace(quirk, tag=" ".join(parts[0].lower().split()), amount=int(price[1]) if price else 5)


def _with_details(quirk: Quirk, parts: list[str]) -> Quirk:
    statuses = [fold(name) for name in terms.STATUSES]
    for part in parts:
        number, first_word = _NUMBER.fullmatch(part), fold(re.split(r"[\s(]", part)[0])
        if number:
            quirk = replace(quirk, amount=int(number[1]))
        elif quirk.name == "Weakness" and fold(part) in _RIDERS:
            quirk = replace(quirk, riders=(*quirk.riders, _RIDERS[fold(part)]))
        elif first_word in statuses and (quirk.name == "Contact" or (quirk.name == "Weakness" and quirk.tag)):
            # A Weakness's Status lasts as many turns as the damage taken, unless it says otherwise.
            quirk = replace(quirk, doses=(*quirk.doses, read_dose(part, int(quirk.name == "Contact"))))
        elif not quirk.tag:
            quirk = replace(quirk, tag=read_tag(part))
        elif quirk.name == "Weakness":
            term(part, [*dict.fromkeys(_RIDERS.values()), *terms.STATUSES], "rider of a Weakness")
        else:
            raise ValueError(f"{quirk.name} takes one tag. Write another {quirk.name} for '{part}'.")
    if not quirk.tag and quirk.name != "Contact":
        raise ValueError(f"Say what it is for, like '{quirk.name} (Fire)'.")
    tags = (quirk.tag,) if quirk.tag else ()
    return replace(quirk, doses=tuple(replace(dose, tags=(*dose.tags, *tags)) for dose in quirk.doses))
