"""The making of a character, step by step. A game describes each step, and an interface draws it.

The sheet is a sound one throughout: a change that would give it an error is refused, with that error.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from roundkeeper.engine.papers import Block


@dataclass(frozen=True)
class Meter:
    """A budget that counts down. It may go below 0."""

    label: str
    left: int
    out_of: int | None = None


@dataclass(frozen=True)
class Entry:
    name: str
    text: str = ""
    count: int = 0
    """How many the character has."""
    tag: str = ""
    """Such as its price."""
    group: str = ""
    refusal: str = ""
    """Why it cannot be taken, or taken again."""


@dataclass(frozen=True)
class Touch:
    """What was done to a control."""

    entry: str = ""
    by: int = 1
    """1 to take the entry, or -1 to give one back."""
    text: str = ""


@dataclass(frozen=True)
class Control:
    key: str
    kind: Literal["pick", "tally", "text", "phrase", "button"]
    """Entries to take or leave, entries to count, a line to edit, or a line to add under an entry."""
    label: str
    apply: Callable[[Touch], object]
    """Changes the written sheet that the steps were made for."""
    entries: Sequence[Entry] = ()
    text: str = ""
    hint: str = ""
    search: str = ""
    """The label of a button. With one, the entries not taken are in a searchable list behind it."""
    single: bool = False
    """Taking an entry ends the search."""


@dataclass(frozen=True)
class Section:
    title: str
    controls: Sequence[Control] = ()
    shows: Sequence[Block] = ()
    """What the choices come to."""


@dataclass(frozen=True)
class Step:
    key: str
    title: str
    hint: str
    sections: Callable[[], Sequence[Section]]
    meters: Sequence[Meter] = ()
    wanting: str = ""
    """What has still to be done in it."""
    keys: Sequence[str] = ()
    """Those of the sheet whose warnings it shows."""
