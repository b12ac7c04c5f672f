"""Words marked with the part that they play, which each interface styles in its own way or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass


class Key(str):
    """What can be typed."""


class Strong(str):
    """What a line is about."""


class Quiet(str):
    """Small print."""


class Chance(str):
    """Odds."""


class Wrong(str):
    """Why something cannot be done."""


Line = str | list[str]
"""The parts of a list are set apart, and empty ones left out."""


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[Line]]
    headings: Sequence[str] = ()
    numbers: Sequence[int] = ()
    """The columns that hold numbers."""
