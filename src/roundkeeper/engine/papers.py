"""A character's sheet as it is laid out on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from roundkeeper.engine.views import Fact


@dataclass(frozen=True)
class Rows:
    facts: Sequence[Fact]
    caption: str = ""


@dataclass(frozen=True)
class Block:
    heading: str = ""
    aside: str = ""
    """A few characters beside the heading, such as a cost."""
    text: str = ""
    tables: Sequence[Rows] = ()


@dataclass(frozen=True)
class Part:
    title: str
    blocks: Sequence[Block]
    style: Literal["list", "boxes", "numbers"] = "list"
    """Its blocks one below another, side by side, or side by side with each `aside` written large."""
