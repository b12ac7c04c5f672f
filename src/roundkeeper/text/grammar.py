"""Matching a command's words to its forms, such as `EFFECT [LEVEL] to|on WHO [for TURNS turns, hidden]`.

A small word stands for itself, and `a|b` for either. A word in capitals is a slot. What stands in brackets
may be left out, and clauses between commas there may come in any order.

Words that fit no form are taken for the one that they miss most narrowly, whose slots say what is wrong.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeAlias

from roundkeeper.engine.squares import read_square_name
from roundkeeper.text.lines import MOST_WORDS, Usage, number, plain, quoted
from roundkeeper.text.names import LONGEST_PHRASE, Names

Form: TypeAlias = list["str | list[Form]"]


@dataclass(frozen=True)
class Slot:
    fits: Callable[[list[str]], object]
    read: Callable[[list[str]], Any]
    """Raises if the words do not fit, or fit several things."""
    offers: Sequence[str] = ()
    """For completion and help."""
    longest: int = LONGEST_PHRASE
    is_name: bool = True
    """A name takes as many words as it can, and may be misspelt. All else takes the fewest that fit."""


def naming(names: Names[Any]) -> Slot:
    return Slot(names.matching, names.one, names.names())


def literal(parse: Callable[[str], Any], problem: str, longest: int = 1, offers: Sequence[str] = ()) -> Slot:
    """`parse` gives None for text that does not fit, and `problem` is said if none does."""

    def read(words: list[str]) -> Any:
        if not words:
            raise Usage(problem)
        return parse(" ".join(words))

    return Slot(lambda words: parse(" ".join(words)) is not None, read, offers, longest, is_name=False)


NUMBER = literal(number, "That needs a number.")
SQUARE = literal(lambda word: read_square_name(plain(word)), "That needs a square.")
TEXT = literal(str, "That needs some text.", MOST_WORDS)


def slots_in(form: str) -> list[str]:
    return re.findall("[A-Z]+", form)


def match(forms: Iterable[str], words: list[str], slot: Callable[[str], Slot]) -> tuple[str, dict[str, Any]]:
    """The first form that fits best, and what each of its slots was given, by its name in small letters."""
    splitter = _Splitter(words, slot)
    splits = ((form, split) for form in forms for split in splitter.splits(_parsed(form), _Split(0, {}, 0)))
    form, best = min(splits, key=lambda pair: pair[1].distance(len(words)))
    empty_first = sorted(best.slots.items(), key=lambda pair: bool(pair[1]))
    values = {name.lower(): splitter.slot(name).read(said) for name, said in empty_first}
    if words[best.end :]:
        raise Usage(f"There is no use for {quoted(words[best.end :])}.")
    return form, values


@lru_cache(maxsize=512)
def _parsed(form: str) -> Form:
    brackets: list[list[Form]] = [[[]]]
    for token in re.findall(r"[\[\],]|[^\[\],\s]+", form):
        if token == "[":
            brackets.append([[]])
        elif token == ",":
            brackets[-1].append([])
        else:
            part = brackets.pop() if token == "]" else token
            brackets[-1][-1].append(part)
    return brackets[0][0]


class _Split(NamedTuple):
    """One way to share the words before `end` among a form's slots."""

    end: int
    slots: dict[str, list[str]]
    misfits: int
    """How many of those words name nothing."""

    def distance(self, length: int) -> tuple[int, int]:
        """From a perfect fit: the words that it cannot explain, and then the slots that it leaves empty."""
        return self.misfits + length - self.end, sum(not words for words in self.slots.values())


class _Splitter:
    def __init__(self, words: list[str], slot: Callable[[str], Slot]) -> None:
        self._words = words
        self.slot = cache(slot)
        self._spans = cache(self._find_spans)

    def splits(self, form: Form, split: _Split) -> Iterator[_Split]:
        if not form:
            yield split
            return
        for further in self._take(form[0], split):
            yield from self.splits(form[1:], further)

    def _take(self, part: str | list[Form], split: _Split) -> Iterator[_Split]:
        if isinstance(part, list):
            for clause in part if all(split.slots.values()) else []:
                for further in self.splits(clause, split):
                    if further.end > split.end:
                        yield from self._take([other for other in part if other is not clause], further)
            yield split
        elif not part.isupper():
            if split.end < len(self._words) and plain(self._words[split.end]) in part.split("|"):
                yield split._replace(end=split.end + 1)
        elif part not in split.slots:
            for words, misfits in self._spans(part, split.end):
                yield _Split(split.end + len(words), split.slots | {part: words}, split.misfits + misfits)

    def _find_spans(self, name: str, start: int) -> list[tuple[list[str], int]]:
        """The words that a slot could take, best first, each with how many at their end do not fit."""
        slot, rest = self.slot(name), self._words[start:]
        spans = [rest[:length] for length in range(1, min(len(rest), slot.longest) + 1)]
        fitting = [span for span in spans if slot.fits(span)]
        if not slot.is_name:
            return [(span, 0) for span in [*fitting, []]]
        known = len(fitting[-1]) if fitting else 0
        good = [(span, 0) for span in reversed(fitting)]
        misspelt = [(span, len(span) - known) for span in reversed(spans[known:])]
        # A stray word after a name is no part of it; but `rat 7` is a wrong name, and a comma goes on.
        strays = known and misspelt and number(rest[known]) is None and not rest[known - 1].endswith(",")
        return [*(good + misspelt if strays else misspelt + good), ([], 0)]
