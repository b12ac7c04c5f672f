"""Matching words as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from roundkeeper.engine.errors import NotFound

_SPELLINGS = {
    "armour": "armor",
    "centre": "center",
    "colour": "color",
    "defence": "defense",
    "isation": "ization",
    "manoeuvre": "maneuver",
    "offence": "offense",
}
_BRITISH = re.compile("|".join(_SPELLINGS))
_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_TERM = 80


def _unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def fold(text: str) -> str:
    """The same string for every spelling of a term: case, accents, separators, British or American."""
    return _fold_term(text) if len(text) <= _LONGEST_TERM else _fold(text)


def _fold(text: str) -> str:
    return _BRITISH.sub(lambda word: _SPELLINGS[word.group()], _SEPARATORS.sub("", _unaccented(text)))


_fold_term = lru_cache(maxsize=8192)(_fold)


def slug(text: str) -> str:
    """An id made from a name: `Zoë's cat` gives `zoe-s-cat`."""
    return "-".join(re.findall(r"[^\W_]+", _unaccented(text))) or "unnamed"


def printable(text: str) -> str:
    """The text with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant."""
    by_fold = {fold(name): name for name in known}
    matches = get_close_matches(fold(word[:_LONGEST_TERM]), by_fold, n=1)
    return by_fold[matches[0]] if matches else None


def hint(word: str, known: Iterable[str]) -> str:
    """The sentence that follows "there is no such word": a guess, or else the choices."""
    names = list(known)
    guess = closest(word, names)
    if guess is not None:
        return f"Did you mean '{guess}'?"
    return f"Choose from: {', '.join(names)}." if names else "There are none."


def look_up(word: str, known: Iterable[str], what: str) -> str:
    """The known word that `word` is a spelling of."""
    names = list(known)
    if word in names:
        return word
    wanted = fold(word)
    for name in names:
        if fold(name) == wanted:
            return name
    raise NotFound(f"There is no {what} '{word[:_LONGEST_TERM]}'. {hint(word, names)}")


def split_list(text: str) -> list[str]:
    """Split at commas, semicolons and line ends that are outside brackets."""
    items, depth, start = [], 0, 0
    for position, letter in enumerate(text):
        if letter in "([":
            depth += 1
        elif letter in ")]":
            depth = max(0, depth - 1)
        elif letter in ",;\n" and depth == 0:
            items.append(text[start:position])
            start = position + 1
    items.append(text[start:])
    return [item.strip() for item in items if item.strip()]


def listed(names: Iterable[str], joint: str = "and") -> str:
    """`a, b and c`."""
    items = list(names)
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, one: str, many: str = "") -> str:
    """`1 die`, `3 dice`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """Whole percentages, which never round a doubt into a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
