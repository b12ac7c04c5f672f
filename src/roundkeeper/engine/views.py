"""What a seat may see of a fight, as plain data. The terminal and the browser draw it and know no game.

A view is built up from what is permitted, never by deleting secrets.
"""

from dataclasses import dataclass, field
from typing import Final, Literal

from roundkeeper.engine.scenery import Frame
from roundkeeper.engine.squares import Square, footprint
from roundkeeper.engine.state import ENEMIES, PARTY, Combatant, State

Tone = Literal["plain", "good", "bad"]


@dataclass(frozen=True)
class Viewer:
    gm: bool = False
    holds: tuple[str, ...] = ()
    """The ids of the combatants that a player answers for.

    A view must read this only through `knows`: players who know the same are sent one drawing.
    """

    def sees(self, who: Combatant) -> bool:
        return not who.removed and (self.gm or not who.hidden)

    def knows(self, who: Combatant) -> bool:
        """Whether this seat may see the combatant's numbers."""
        return self.gm or who.public() or who.id in self.holds

    def mask(self, state: State) -> State:
        """Blank in this state, which is a copy, the numbers that this seat may not see."""
        for who in state.combatants():
            if not self.knows(who):
                who.mask()
                who.temporary = 0
        return state


GM: Final = Viewer(gm=True)
SPECTATOR: Final = Viewer()


@dataclass(frozen=True)
class Track:
    """A number, and how to draw it.

    `bar`: filled up to `value` out of `high`. `dice`: a pool of `value` dice. `boxes`: a row of `marks`,
    each two points long, crossed off from the left until `value` points of `high` remain. `counter`: a
    marker on a scale from `low` to `high`, coloured by `tone`. `number`: just the number.
    """

    key: str
    label: str
    value: int
    style: Literal["bar", "dice", "boxes", "counter", "number"] = "number"
    low: int = 0
    high: int = 0
    text: str = ""
    """The value in words, where the number alone will not do."""
    tone: Tone = "plain"
    marks: list[str] = field(default_factory=list)
    step: int = 0
    """If the log tells of a phase in lines that begin `Step 1: `, the one at which this track moves."""

    def share(self) -> float:
        """How full it is, from 0 to 1."""
        span = self.high - self.low
        return max(0, min(1, (self.value - self.low) / span)) if span > 0 else 0

    def in_words(self) -> str:
        """The value, for where nothing can be drawn."""
        amount = f"{self.value}/{self.high}" if self.style in ("bar", "boxes") else str(self.value)
        if self.style == "counter" or not self.text or amount in self.text:
            return self.text or amount
        return f"{amount} ({self.text})"


@dataclass(frozen=True)
class Badge:
    text: str
    tone: Tone = "plain"
    rule: str = ""
    effect: str = ""
    """The name under which the GM can end it, if it is an effect."""


@dataclass(frozen=True)
class Fact:
    label: str
    text: str


@dataclass(frozen=True)
class Card:
    id: str
    name: str
    side: str
    standing: bool
    hidden: bool
    revealed: bool
    tracks: list[Track]
    badges: list[Badge]
    sheet: list[Fact]
    """What seldom changes: scores, weapons, powers, items."""
    portrait: str = ""
    """A picture's name."""

    def gauge(self) -> Track | None:
        """The track to draw beside its figure."""
        return next((one for one in self.tracks if one.style in ("bar", "boxes") and one.high > 0), None)


def card(who: Combatant, tracks: list[Track], badges: list[Badge], sheet: list[Fact]) -> Card:
    return Card(
        who.id,
        who.name,
        who.side,
        who.standing(),
        who.hidden,
        who.revealed,
        tracks,
        badges,
        sheet,
        who.portrait,
    )


@dataclass(frozen=True)
class Token:
    id: str
    name: str
    at: Square
    kind: Literal["combatant", "object", "goal", "place"] = "combatant"
    span: int = 1
    """How many squares across it is, from `at` rightward and down."""

    def squares(self) -> list[Square]:
        return footprint(self.at, self.span)


@dataclass(frozen=True)
class SquareBoard:
    width: int
    height: int
    walls: list[Square]
    tokens: list[Token]
    scale: int = 1
    """How many units a square is across."""
    unit: str = "steps"
    kind: Literal["squares"] = "squares"
    fog: list[Square] = field(default_factory=list)
    """This and the rest are not for a game to fill in."""
    picture: str = ""
    """A picture's name."""
    frame: Frame | None = None


@dataclass(frozen=True)
class Line:
    name: str
    side: str
    members: list[str]
    """Ids, front to back."""
    aloft: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class LineBoard:
    lines: list[Line]
    kind: Literal["lines"] = "lines"


@dataclass(frozen=True)
class Place:
    """One entry in the order of play."""

    id: str
    progress: Literal["done", "now", "waiting"]
    note: str = ""


@dataclass(frozen=True)
class ClueCard:
    text: str
    source: str = ""
    """Where it was found and by whom; or, until then, where it is."""
    found: bool = True
    """Only the GM sees those that are not."""
    kept: bool = False
    """For the GM: it carries into the campaign's later fights."""


@dataclass(frozen=True)
class ClueBoard:
    cards: list[ClueCard]
    editable: bool = False
    """This seat may hand clues out, and write more."""


@dataclass(frozen=True)
class View:
    phase: str
    """Where the fight stands, such as `Round 2`."""
    cards: list[Card]
    order: list[Place] = field(default_factory=list)
    board: SquareBoard | LineBoard | None = None
    pools: list[Track] = field(default_factory=list)
    """Tracks that belong to the whole table."""
    facts: list[Fact] = field(default_factory=list)
    clues: ClueBoard | None = None
    backdrop: str = ""
    """The name of a picture, for behind a fight that has no squares."""

    def tokens(self) -> list[Token]:
        """None, where there are no squares."""
        return self.board.tokens if isinstance(self.board, SquareBoard) else []

    def lines(self) -> list[Line]:
        """The game's formation lines, or else the two sides."""
        if isinstance(self.board, LineBoard):
            return self.board.lines
        return [
            Line("", side, [one.id for one in self.cards if one.side == side]) for side in (PARTY, ENEMIES)
        ]

    def things(self) -> list[Token]:
        """The tokens that are not combatants."""
        return [token for token in self.tokens() if token.kind != "combatant"]
