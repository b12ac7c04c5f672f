"""Named things under `rules:`, such as weapons, where a table's own are laid over a game's."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BeforeValidator, Field

from roundkeeper.engine.by_name import ByName
from roundkeeper.engine.fields import Name, may_guess
from roundkeeper.engine.sheets import Path, Problem, Sheet
from roundkeeper.engine.words import hint, split_list

_MOST_ENTRIES = 200
_SIGNED = re.compile(r"([^0-9+-]*?)[\s:]*([+-]?\s*[0-9]+)\s*(?:to\s)?([^0-9]*)")
_SCORE_FIRST = re.compile(r"([a-z]{2,})\s*([+-].*)?")
_SCORE_LAST = re.compile(r"(.*)\+\s*([a-z]{2,})")


class Entry(Sheet):
    """One with the name of a default changes only what it gives."""

    def over(self, default: Self | None) -> Self:
        if default is None:
            return self
        return default.model_copy(update={name: getattr(self, name) for name in self.model_fields_set})

    def problems(self) -> Iterator[Problem]:
        return iter(())


E = TypeVar("E", bound=Entry)
Named = Annotated[dict[Name, E], Field(max_length=_MOST_ENTRIES)]


class Chapter(Generic[E]):
    """Our entries of one kind with the table's laid over them, to be found in any spelling."""

    def __init__(self, key: str, what: str, defaults: Mapping[str, E], written: Mapping[str, E]) -> None:
        self.key = key
        self.what = what
        self.entries = dict(defaults)
        self.paths: dict[str, Path] = {}
        """Where in `rules:` each of the table's entries is."""
        self._names = ByName(defaults.items(), written.items()).names()
        for spelling, entry in written.items():
            name = self._names[spelling]
            self.entries[name] = entry.over(self.entries.get(name))
            self.paths[name] = (key, spelling)

    def find(self, spelling: str) -> str | None:
        return self._names.find(spelling)

    def name(self, spelling: str) -> str:
        return self._names[spelling]

    def unknown(self, path: Path, spelling: str) -> Iterator[Problem]:
        if self.find(spelling) is None:
            advice = f"{hint(spelling, self.entries)} " if may_guess() else ""
            where = f"Your own go in the house rules, under '{self.key}'."
            yield Problem(path, f"There is no {self.what} '{spelling}'. {advice}{where}")


def _in_brief(entry: dict[str, Any]) -> str:
    def part(key: str, value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{stat} {amount:+}" for stat, amount in value.items())
        words = key.replace("_", " ")
        return words if value is True else f"{words} {', '.join(value) if isinstance(value, list) else value}"

    return " · ".join(part(key, value) for key, value in entry.items() if key != "aliases")


def offering(written: Callable[[], Any], chapter: str) -> Any:
    """Has forms offer the game's entries of a chapter, each with what it means, and the table's own."""

    def add(schema: dict[str, Any]) -> None:
        schema["x-choices"] = {name: _in_brief(entry) for name, entry in written()[chapter].items()}
        schema["x-choices-from"] = [f"rules.{chapter}"]

    return Field(json_schema_extra=add)


def _written_like(*patterns: str) -> BeforeValidator:
    def read(value: Any) -> Any:
        texts = [value.strip()[:200]] if isinstance(value, str) else []
        matches = (re.fullmatch(pattern, text, re.IGNORECASE) for text in texts for pattern in patterns)
        return next((match.groupdict() for match in matches if match), value)

    return BeforeValidator(read)


COUNTED = _written_like(
    r"(?P<name>.*\S)\s+\(?[x\u00d7]\s*(?P<count>[0-9]+)\)?",
    r"(?P<name>.*\S)\s*\((?P<count>[0-9]+)\)",
    r"(?P<count>[0-9]+)\s*[x\u00d7]\s+(?P<name>.*)",
)
"""Reads `Healing Potion x2` as a `name` and a `count`."""
TIMED = _written_like(r"(?P<name>.*\S)\s*\((?P<turns>[0-9]+)(?:\s*turns?)?\)")
"""Reads `Poisoned (2)` as a `name` and `turns`."""


def _plain_signs(text: str) -> str:
    return text.lower().replace("\u2212", "-").replace("\u2013", "-").strip()


def split_formula(text: str) -> tuple[str, str]:
    """The score that `might + 1d4` names, if it names one, and the dice that are added."""
    text = _plain_signs(text)
    if first := _SCORE_FIRST.fullmatch(text):
        return first[1], first[2] or "0"
    last = _SCORE_LAST.fullmatch(text)
    return (last[2], last[1]) if last else ("", text)


def join_formula(score: str, dice: str) -> str:
    if not score or dice == "0":
        return score or dice
    return f"{score}+{dice}".replace("+-", "-")


def as_adjustments(value: Any) -> Any:
    """`Defense -1, +2 Attack` in place of a mapping."""
    if not isinstance(value, str | list):
        return value
    written: dict[str, Any] = {}
    for part in split_list(value) if isinstance(value, str) else value:
        signed = _SIGNED.fullmatch(_plain_signs(part)[:80]) if isinstance(part, str) else None
        pairs = {(signed[1] + signed[3]).strip(): signed[2].replace(" ", "")} if signed else part
        if not isinstance(pairs, dict) or written.keys() & pairs.keys():
            raise ValueError("Give each stat once, with its number, like 'Defense -1'.")
        written |= pairs
    return written
