"""Events put into words, once for the GM and once for the players."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

from roundkeeper.engine.events import Event
from roundkeeper.engine.state import DRAW, ENEMIES, OVER, PARTY, Combatant
from roundkeeper.engine.views import Viewer
from roundkeeper.engine.words import counted

_SECRET = re.compile(r"\[\[(.*?)\]\]")
_VERDICTS = {
    "": "",
    PARTY: "The party wins",
    ENEMIES: "The enemies win",
    OVER: "The scene is over",
    DRAW: "The fight is a draw",
}


@dataclass(frozen=True)
class LogLine:
    """One line of the log, as one reader may see it."""

    text: str
    rule: str
    detail: str = ""
    heading: bool = False
    faces: list[int] = field(default_factory=list)
    sides: int = 0


@dataclass(frozen=True)
class LogEntry:
    line: LogLine
    public: LogLine | None
    """What players read, if anything."""


def seen_by(viewer: Viewer, entries: list[LogEntry]) -> list[LogLine]:
    lines = [entry.line if viewer.gm else entry.public for entry in entries]
    return [line for line in lines if line is not None]


def lines_in_common(old: list[Any], new: list[Any]) -> int:
    """How many of a log's first lines still stand."""
    if new[: len(old)] == old:
        return len(old)
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (was, now) in pairs if was != now), len(new))


def outcome_in_words(outcome: str, mid_sentence: bool = False) -> str:
    words = _VERDICTS.get(outcome, f"Victory goes to {outcome}")
    return words[:1].lower() + words[1:] if mid_sentence else words


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Combatant):
            return value.name
        if isinstance(value, list):
            return ", ".join(self.format_field(item, "") for item in value)
        if "|" in format_spec:
            return counted(value, *format_spec.split("|"))
        return format(value, format_spec)


_WORDING = _Wording()


def _names_hidden(fact: object) -> bool:
    if isinstance(fact, list):
        return any(_names_hidden(item) for item in fact)
    return isinstance(fact, Combatant) and fact.hidden


def write_entry(event: Event, facts: Sequence[object]) -> LogEntry:
    worded = [event.show[index](fact) if index in event.show else fact for index, fact in enumerate(facts)]
    faces = next((list(fact) for fact in facts if isinstance(fact, list)), []) if event.sides else []

    def words(template: str, secrets: str) -> str:
        return template and _WORDING.format(_SECRET.sub(secrets, template), *worded)

    def line(secrets: str) -> LogLine:
        text, detail = words(event.text, secrets), words(event.detail, secrets)
        return LogLine(text, event.rule, detail, event.heading, faces, event.sides)

    full = line(r"\1")
    if event.gm_only or any(_names_hidden(fact) for fact in facts):
        return LogEntry(full, None)
    owner = facts[event.about]
    is_open = "[[" not in event.text + event.detail or (isinstance(owner, Combatant) and owner.public())
    return LogEntry(full, full if is_open else line(""))
