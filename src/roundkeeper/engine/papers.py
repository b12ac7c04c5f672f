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
    style: Literal["list", "boxes", "numbers", "scores"] = "list"
    """Its blocks one below another, or side by side. `numbers` and `scores` write each `aside` large.

    A number has only that and its heading, and a score has tables too.
    """
