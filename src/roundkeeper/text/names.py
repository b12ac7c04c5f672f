"""Matching names as they are typed at a busy table: in part, in any case, or by their mark on the board."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from string import ascii_lowercase
from typing import Generic, TypeVar

from roundkeeper.engine.errors import Ambiguous, NotFound
from roundkeeper.engine.words import closest, fold, identity, listed, plain_digits, slug
from roundkeeper.text.lines import quoted

T = TypeVar("T")

LONGEST_PHRASE = 12
"""In words. Part of a longer name still finds it."""
LONGEST_WHOLE_NAME = 16
"""Up to this, a name is not shortened: the table calls Tamsin Foldwell by her first name."""
_LONGEST_KIND = 12
_KIND = re.compile("^The |[0-9]$")
"""Such a name says what something is, and its last word is enough."""
_MOST_LISTED = 8
_SMALL_WORDS = ("to", "at", "on", "in", "as", "by", "of", "me", "gm", "go")
"""These have work to do in commands, so they are nobody's mark."""
_PART = re.compile(r"[0-9]+|[^\W0-9_]+")


class Fit(IntEnum):
    """The lower, the better."""

    EXACT = 0
    WORDS = 1
    BEGINNINGS = 2
    NONE = 3


@lru_cache(maxsize=8192)
def _spelling(text: str) -> tuple[str, tuple[str, ...]]:
    """The text folded, and its runs of letters and of digits."""
    text = plain_digits(text)
    parts = _PART.findall(slug(text)) if _PART.search(text) else []
    return fold(text), tuple(map(fold, parts))


def folded(text: str) -> str:
    return _spelling(text)[0]


def fit(typed: str, name: str) -> Fit:
    """`crawler 2`, `cr 2` and `c2` all fit `Turnstile crawler 2`. A number must be whole."""
    (whole, parts), (whole_name, name_parts) = _spelling(typed), _spelling(name)
    if whole and whole == whole_name:
        return Fit.EXACT
    if not parts or parts[0] not in "".join(name_parts) or not all(map(_PART.search, typed.split())):
        return Fit.NONE
    if parts == name_parts:
        return Fit.EXACT
    remaining = iter(name_parts)
    if all(part in remaining for part in parts):
        return Fit.WORDS
    remaining = iter(name_parts)
    if all(any(_begins(part, word) for word in remaining) for part in parts):
        return Fit.BEGINNINGS
    return Fit.NONE


def _begins(part: str, word: str) -> bool:
    return part == word if part.isdigit() else word.startswith(part)


class Names(Generic[T]):
    """Things that each go by a name, and perhaps by other words that count only when typed in full."""

    def __init__(self, what: str, things: Iterable[tuple[T, str, Sequence[str]]]) -> None:
        self.what = what
        self._things = list(things)

    @staticmethod
    def of(what: str, names: Iterable[str]) -> "Names[str]":
        return Names(what, [(name, name, ()) for name in names])

    def names(self) -> list[str]:
        return list(dict.fromkeys(name for _, name, _ in self._things))

    def _best(self, words: Sequence[str]) -> list[tuple[T, str]]:
        typed = " ".join(words).rstrip(",:")
        # A whole name comes before another thing's mark or id, and that before a part of a name.
        ranked, as_typed = [], (identity(typed), identity(" ".join(words)))
        for thing, name, others in self._things:
            rank = fit(typed, name) * 2
            if rank and any(other and fit(typed, other) == Fit.EXACT for other in others):
                rank = 1
            if identity(name) in as_typed:
                rank = -1
            ranked.append((rank, thing, name))
        best = min((rank for rank, _, _ in ranked), default=0)
        return [(thing, name) for rank, thing, name in ranked if rank == best < Fit.NONE * 2]

    def matching(self, words: Sequence[str]) -> list[T]:
        """Those that fit best."""
        return [thing for thing, _ in self._best(words)]

    def leading(self, words: Sequence[str], spare: int = 0) -> int:
        """How many of the first words name something, leaving `spare` words over; 0 if none do."""
        lengths = range(min(len(words) - spare, LONGEST_PHRASE), 0, -1)
        return next((length for length in lengths if self._best(words[:length])), 0)

    def one(self, words: Sequence[str]) -> T:
        found = self._best(words)
        if not found:
            raise self.unknown(words)
        if len(found) > 1:
            raise ambiguous(words, [name for _, name in found])
        return found[0][0]

    def first(self, words: list[str], spare: int = 0) -> tuple[T, list[str]]:
        """The thing that the first words name, and the words after them."""
        length = self.leading(words, spare) or 1
        return self.one(words[:length]), words[length:]

    def unknown(self, words: Sequence[str]) -> NotFound:
        names, typed = self.names(), " ".join(words)
        by_ending = {ending: name for name in names for ending in (*endings(name), name.partition(" ")[0])}
        guess = closest(typed, by_ending)
        choices = f"Choose from: {some_of(names)}." if names else "There are none."
        advice = f"Did you mean '{guess}'?" if guess else choices
        problem = f"There is no {self.what} {quoted(list(words))}." if words else f"Which {self.what}?"
        return NotFound(f"{problem} {advice}")


def some_of(names: Sequence[str]) -> str:
    extra = len(names) - _MOST_LISTED
    return listed([*names[:_MOST_LISTED], f"{extra} more"] if extra > 1 else names, "or")


def ambiguous(words: Sequence[str], names: Sequence[str]) -> Ambiguous:
    return Ambiguous(f"{quoted(list(words))} could be {some_of(names)}. Say which.")


def endings(name: str) -> list[str]:
    """`crawler 2`, then `Turnstile crawler 2`."""
    words = name.split()
    return [" ".join(words[start:]) for start in range(len(words) - 1, -1, -1) if not words[start].isdigit()]


def short_names(names: Iterable[str]) -> dict[str, str]:
    """For each long name, the shortest ending that is nobody else's."""
    unique = list(dict.fromkeys(names))
    uses = Counter(_spelling(ending)[1] for name in unique for ending in endings(name))
    return {
        name: next((end for end in endings(name) if len(end) > 3 and uses[_spelling(end)[1]] == 1), name)
        if len(name) > (_LONGEST_KIND if _KIND.search(name) else LONGEST_WHOLE_NAME)
        else name
        for name in unique
    }


def board_marks(names: Mapping[str, str]) -> dict[str, str]:
    """Two characters for each id: `Ma` for Mara, `c2` for the second crawler."""
    marks: dict[str, str] = {}
    taken = set(_SMALL_WORDS)
    for key, name in names.items():
        # Plain letters only, so that every mark is two columns wide and on every keyboard.
        marks[key] = next((one for one in _possible_marks(name) if one.lower() not in taken), "??")
        taken.add(marks[key].lower())
    return marks


def _possible_marks(name: str) -> Iterable[str]:
    parts = [part for part in _spelling(name)[1] if part.isascii()]
    words = [part for part in parts if part.isalpha() and part not in ("the", "a", "an")] or ["x"]
    if parts and parts[-1].isdigit() and len(parts[-1]) <= 2:
        yield from (f"{word[0]}{parts[-1]}"[-2:] for word in reversed(words))
    letters = "".join(words)
    yield from (letters[0].upper() + letter for letter in letters[1:] + ascii_lowercase)
    yield from (first.upper() + second for first in ascii_lowercase for second in ascii_lowercase)
