"""What a typed command asks for: one of a fight's commands, or something that leads to some."""

from dataclasses import dataclass
from typing import Literal

from roundkeeper.engine.options import Option
from roundkeeper.engine.squares import Square
from roundkeeper.live.commands.free_rolls import FreeRoll
from roundkeeper.live.commands.orders import OrderCopies
from roundkeeper.live.commands.rulings import AddNote, ChangeRoll, MakeEdit, ReopenRoll
from roundkeeper.live.controls import Control
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply

When = Literal["now", "after"]
Detail = Literal["target", "square", "shares", "amount", "text"]


@dataclass(frozen=True)
class Answers:
    replies: dict[str, Reply]
    """By question id."""
    heading_for: Square | None = None
    """A square for a move that asks for it only after its roll."""


@dataclass(frozen=True)
class Draft:
    """An answer that still lacks a detail."""

    question: OpenQuestion
    options: list[Option]
    """Those that it could still be; all share an action."""
    amount: int | None = None
    square: Square | None = None
    shares: dict[str, int] | None = None
    text: str | None = None
    narration: str = ""
    missing: Detail = "target"


@dataclass(frozen=True)
class Orders:
    scopes: list[str]
    control: Control


@dataclass(frozen=True)
class Show:
    what: Literal[
        "board",
        "options",
        "odds",
        "log",
        "sheet",
        "values",
        "rule",
        "controls",
        "post",
        "rolls",
        "help",
        "clues",
    ]
    about: str = ""


@dataclass(frozen=True)
class Steer:
    verb: Literal["undo", "redo", "go", "back", "quit"]
    times: int = 1


@dataclass(frozen=True)
class Address:
    """In a scene, turn to a character's question, or with no id back to the first."""

    who: str = ""
    then: Show | None = None


Intent = (
    Address
    | Answers
    | Draft
    | MakeEdit
    | ChangeRoll
    | ReopenRoll
    | AddNote
    | FreeRoll
    | OrderCopies
    | Orders
    | Show
    | Steer
)
Unfinished = Draft | MakeEdit
"""What the next line may complete: a missing detail, or an edit's "now or after"."""
