"""Words marked with the part that they play, which each interface styles in its own way or not at all."""

from collections.abc import Sequence
from typing import NamedTuple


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


class Verbatim(str):
    """To be copied, and so not to be wrapped."""


Line = str | list[str]
"""The parts of a list are set apart, and empty ones left out."""


class Table(NamedTuple):
    rows: Sequence[Sequence[Line]]
    headings: Sequence[str] = ()
    numbers: Sequence[int] = ()
    """The columns that hold numbers."""


class Hint(NamedTuple):
    items: Sequence[Line]
    """Where room is short, the last give way."""
    key: str = ""
    """`Enter` or `Tab`, if they are what it would do."""
