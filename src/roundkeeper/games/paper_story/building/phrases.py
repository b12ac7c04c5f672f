"""Reading the short phrases of a sheet: names with brackets, abilities, tags and Statuses.

Each reader raises ValueError with a message for the user.
"""

import re
from dataclasses import replace
from functools import lru_cache

from roundkeeper.engine.fields import term
from roundkeeper.engine.words import fold
from roundkeeper.games.paper_story import terms
from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.records import Dose
from roundkeeper.games.paper_story.terms import ABILITIES

_FLAVOURS = ("Crushing", "Dizzying", "Fumes", "Life Magic", "Magic", "Scent", "Sleep")
_TURNS = re.compile(r"\bfor\s+([0-9]{1,4})(?:\s*turns?)?|([0-9]{1,4})\s*turns?\b", re.IGNORECASE)


def known_tags() -> list[str]:
    traits = [name for edition in EDITIONS.values() for name in edition.traits]
    return [*terms.ELEMENTS, "Spikes", "Melee", "Items", *terms.STATUSES, *traits, *_FLAVOURS]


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
