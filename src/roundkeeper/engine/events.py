"""The things that a game can say have happened."""

from collections.abc import Callable
from typing import Any


class Event:
    """A sentence and the rule behind it: a constant, filled in by `Table.say` only when someone listens.

    `{0}`, `{1}`... stand for the facts passed to `say`. A combatant shows as its name, a list as its items,
    `{1:die|dice}` as a count, and `show` maps a fact's position to a function that words it.

    Words in `[[double brackets]]` are secrets of the combatant at position `about`: players read them only
    if that combatant's numbers are public. An event that is `gm_only`, or names a hidden combatant, never
    reaches players.

    `detail` is the arithmetic behind the sentence. With `sides`, the first list among the facts is drawn
    as dice of that size. `success` marks the event whose chance is quoted as an action's odds.
    """

    def __init__(
        self,
        rule: str,
        text: str,
        *,
        detail: str = "",
        about: int = 0,
        gm_only: bool = False,
        show: dict[int, Callable[[Any], str]] | None = None,
        sides: int = 0,
        success: bool = False,
        heading: bool = False,
    ) -> None:
        self.rule = rule
        self.text = text
        self.detail = detail
        self.about = about
        self.gm_only = gm_only
        self.show = show or {}
        self.sides = sides
        self.success = success
        self.heading = heading
