"""What can be answered: an option, and the details that it takes.

This module is not compiled: the web's API is described from its annotations, which compiling erases.
"""

from dataclasses import dataclass, field
from typing import Literal

from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.engine.limits import LONGEST_TEXT
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.squares import NOWHERE, Square


@dataclass(frozen=True)
class Amount:
    low: int
    high: int
    default: int
    unit: str
    rule: str


@dataclass(frozen=True)
class Slot:
    key: str
    label: str
    most: int
    lot: int = 1
    """Points here do something only so many at a time."""


@dataclass(frozen=True)
class Allotment:
    """Up to `points` to spread over the slots."""

    points: int
    slots: list[Slot]
    rule: str


@dataclass(frozen=True)
class Zone:
    """Destinations that cost the same, and so are drawn alike."""

    style: Literal["free", "paid", "risky"]
    label: str
    """What all zones of this style are called, such as `Run`."""
    cost: int
    note: str
    squares: list[Square]


@dataclass(frozen=True)
class Destinations:
    squares: list[Square]
    rule: str
    reason: str
    """Why any other square is refused."""
    zones: list[Zone] = field(default_factory=list)
    """The same squares by what they cost, if that differs."""
    through: list[Square] = field(default_factory=list)
    """Other squares that a `Move` may cross on its way. This and the next are for drawing its path."""
    cuts_corners: bool = True


@dataclass(frozen=True)
class Route:
    """The way that an option would take its mover, when the game chooses the squares."""

    squares: tuple[Square, ...]
    """Without the one that it starts from."""
    by_amount: bool = False
    """It stops after as many of them as the option's amount."""
    proviso: str = ""
    """If the dice have a say, such as `on a success`."""


@dataclass
class Option:
    """One action on one target. Options that share an action are shown together."""

    action: str
    label: str
    rule: str
    target: str = ""
    """The id of a combatant or token, or any other key."""
    target_label: str = ""
    kind: str = ""
    """The family of actions that it belongs to, such as `Move` or `Technique`."""
    cost: str = ""
    note: str = ""
    refusal: Refusal | None = None
    aliases: list[str] = field(default_factory=list)
    """Other words that a player may type for the label."""
    amount: Amount | None = None
    destinations: Destinations | None = None
    allotment: Allotment | None = None
    text_prompt: str = ""
    """Set if the option takes a line of free text."""
    face: int = 0
    """Set if tapping a die that shows this face picks the option."""
    way_of: str = ""
    """In a question that `continues` a move: the action that this is one way of taking."""

    def takes_details(self) -> bool:
        return (
            (self.amount is not None and self.amount.low < self.amount.high)
            or (self.destinations is not None and len(self.destinations.squares) > 1)
            or self.allotment is not None
            or bool(self.text_prompt)
        )

    def move(
        self,
        amount: int | None = None,
        square: Square | None = None,
        shares: dict[str, int] | None = None,
        text: str = "",
    ) -> Move:
        """This option with its details checked, and a default for an amount that is left out."""
        if self.refusal is not None:
            raise Illegal(self.refusal.rule, self.refusal.reason)
        if len(text) > LONGEST_TEXT:
            raise Malformed(f"Keep it to {LONGEST_TEXT} characters.")
        return Move(
            self.action,
            self.target,
            self._checked_amount(amount),
            self._checked_square(NOWHERE if square is None else square),
            self._checked_shares(shares or {}),
            text.strip() if self.text_prompt else "",
        )

    def _checked_amount(self, amount: int | None) -> int:
        allowed = self.amount
        if allowed is None:
            if amount:
                raise Illegal(self.rule, f"{self.label} takes no amount.")
            return 0
        if amount is None:
            return allowed.default
        if not allowed.low <= amount <= allowed.high:
            span = str(allowed.low) if allowed.low == allowed.high else f"{allowed.low} to {allowed.high}"
            raise Illegal(allowed.rule, f"{self.label} takes {span} {allowed.unit} now, not {amount}.")
        return amount

    def _checked_square(self, square: Square) -> Square:
        allowed = self.destinations
        if allowed is None:
            if square != NOWHERE:
                raise Illegal(self.rule, f"{self.label} takes no square.")
        elif square == NOWHERE:
            if len(allowed.squares) != 1:
                raise Malformed(f"{self.label} needs a square.")
            return allowed.squares[0]
        elif square not in allowed.squares:
            raise Illegal(allowed.rule, allowed.reason)
        return square

    def _checked_shares(self, shares: dict[str, int]) -> dict[str, int]:
        allowed = self.allotment
        if allowed is None:
            if shares:
                raise Illegal(self.rule, f"{self.label} has nothing to share out.")
            return {}
        slots = {slot.key: slot for slot in allowed.slots}
        for key, points in shares.items():
            if key not in slots:
                raise Illegal(allowed.rule, f"Points cannot go to '{key}'.")
            if not 0 <= points <= slots[key].most:
                raise Illegal(allowed.rule, f"{slots[key].label} takes 0 to {slots[key].most}, not {points}.")
        if sum(shares.values()) > allowed.points:
            raise Illegal(allowed.rule, f"There are only {allowed.points} to share out.")
        return {key: points for key, points in shares.items() if points}
