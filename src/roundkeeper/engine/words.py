"""Telling names apart, and matching words as people type them.

Only `identity` says whether two names are the same, since `fold` and `slug` lose differences. `fold` is for
the program's own terms; `meant` and `ByName` match what a person types against users' names.
"""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from functools import lru_cache

from roundkeeper.engine.errors import Ambiguous, NotFound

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
_secrets: ContextVar[frozenset[str]] = ContextVar("secrets", default=frozenset())
# Unicode has no accent to take off these.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_SIGNS = dict(zip("\u2212\u2013\uff0d\uff0b\uff1d\uff0c\u3001\uff0f\uff44\uff24", "---+=,,/dD", strict=True))


def identity(name: str) -> str:
    """The same string only for the same name, in any case or Unicode form."""
    if name.isascii():
        return " ".join(name.lower().split())
    return " ".join(unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold()).split())


def _unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def fold(text: str) -> str:
    """The same string for every spelling of a term: case, accents, separators, British or American."""
    return _fold_term(text) if len(text) <= _LONGEST_TERM else _fold(text)


def _fold(text: str) -> str:
    letters = _SEPARATORS.sub("", _unaccented(text).translate(_PLAIN_LETTERS))
    return _BRITISH.sub(lambda word: _SPELLINGS[word.group()], letters)


_fold_term = lru_cache(maxsize=8192)(_fold)


def spelling(name: str) -> str:
    """For a name that is defined wherever it is used: `red_team` is Red Team, but Bình is not Bính."""
    return fold(name) if name.isascii() else identity(name)


def slug(text: str) -> str:
    """An id made from a name: `Zoë's cat` gives `zoe-s-cat`."""
    return "-".join(re.findall(r"[^\W_]+", _unaccented(text))) or "unnamed"


def unused_id(wish: str, taken: Container[str]) -> str:
    """Different names can have one slug. The first keeps it."""
    while wish in taken:
        wish += "-x"
    return wish


def plain_digits(text: str) -> str:
    """The text with its digits and signs in ASCII, whatever keyboard they were typed on."""
    if text.isascii():
        return text
    return "".join(_SIGNS.get(one) or str(unicodedata.decimal(one, one)) for one in text)


def printable(text: str) -> str:
    """The text with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant."""
    by_fold = {fold(name): name for name in known}
    matches = get_close_matches(fold(word[:_LONGEST_TERM]), by_fold, n=1)
    return by_fold[matches[0]] if matches else None


@contextmanager
def never_hinting(secrets: frozenset[str]) -> Iterator[None]:
    """Meanwhile no hint gives away one of these names, which are folded."""
    token = _secrets.set(secrets)
    try:
        yield
    finally:
        _secrets.reset(token)


def hint(word: str, known: Iterable[str]) -> str:
    """The sentence that follows "there is no such word": a guess, or else the choices."""
    secrets = _secrets.get()
    names = [name for name in known if fold(name) not in secrets]
    alike = meant(word, names)
    guess = "' or '".join(alike) if len(alike) > 1 else closest(word, names)
    if guess is not None:
        return f"Did you mean '{guess}'?"
    return f"Choose from: {', '.join(names)}." if names else "There are none."


def meant(word: str, known: Iterable[str]) -> list[str]:
    """The known name that is this one, or else each that it could be a spelling of."""
    names = list(dict.fromkeys(known))
    if word in names:
        return [word]
    exact, loose = identity(word), fold(word)
    same = [name for name in names if identity(name) == exact]
    return same[:1] or [name for name in names if fold(name) == loose]


def look_up(word: str, known: Iterable[str], what: str) -> str:
    """The known word that `word` is a spelling of."""
    names = list(known)
    found = meant(word, names)
    if len(found) > 1:
        raise Ambiguous(f"'{word[:_LONGEST_TERM]}' could be {listed(found, 'or')}. Say which.")
    if found:
        return found[0]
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


def capital(text: str) -> str:
    """To begin a sentence. Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def counted(number: int, one: str, many: str = "") -> str:
    """`1 die`, `3 dice`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """Whole percentages, which never round a doubt into a certainty."""
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
