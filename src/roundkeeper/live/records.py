"""What is stored of a fight. These fields are the format: never rename one, or change its default."""

from dataclasses import dataclass, field
from typing import Any, Literal

from roundkeeper.engine.log import LogLine
from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import NOWHERE

Source = Literal["person", "bot", "order", "dice"]
"""Who gave an answer: `order` is a standing order, a routine default or a queued turn; `dice` the program."""

EditKind = Literal[
    "set",
    "change",
    "rename",
    "add",
    "remove",
    "hide",
    "reveal",
    "show-numbers",
    "hide-numbers",
    "move",
    "extra-turn",
    "apply",
    "end-effect",
    "check",
    "clue",
    "keep-clue",
    "end",
    "damage",
    "heal",
    "temporary",
    "condition",
    "show-health",
    "hide-health",
    "portrait",
    "picture",
    "fog",
    "unfog",
]


@dataclass(frozen=True)
class Wish:
    """A slot of an allotment whose points are not known yet."""

    key: str
    most: int | None = None
    """Unless given, all that the slot takes."""


@dataclass(frozen=True)
class Reply:
    """A person's answer. An empty one takes the suggestion, or has the program roll."""

    action: str = ""
    target: str = ""
    amount: int | None = None
    square: tuple[int, int] | None = None
    shares: dict[str, int] = field(default_factory=dict)
    text: str = ""
    dice: str = ""
    """Real dice as typed: the faces (`4 7 2`) or the result (`good`, `3 successes`, `hit`, a total)."""
    narration: str = ""
    topic: str = ""
    """In a queued turn: this answers what a move leads to, and is passed over if that is not asked."""
    wishes: list[Wish] = field(default_factory=list)
    """In place of `shares`: the points go to each of these in turn, for as long as they last."""

    @classmethod
    def of(cls, move: Move) -> "Reply":
        square = None if move.square == NOWHERE else move.square
        return cls(move.action, move.target, move.amount, square, dict(move.shares), move.text)

    def as_move(self) -> Move:
        square = self.square or NOWHERE
        return Move(self.action, self.target, self.amount or 0, square, self.shares, self.text)


@dataclass(frozen=True)
class Edit:
    """One change by the GM.

    | kind | takes |
    |---|---|
    | `set`, `change` (by a difference) | `who` (none for the table's values), `name`, `value` |
    | `rename` | `who`, `name` |
    | `add` | `side`, `sheet`, and optionally `square` |
    | `remove`, `hide`, `reveal`, `show-numbers`, `hide-numbers`, `extra-turn` | `who` |
    | `move` | `who` (or any token) and `square`; or `who`, `value` (1 is the front) and `name` (a line) |
    | `apply` | `who`, `name`, `value` (the level), `turns` |
    | `end-effect` | `who`, `name` |
    | `check` | `who`, `name`, `value` (the target), `dice` |
    | `clue` | `name` (the words of a clue to hand out, or of a new one) |
    | `keep-clue` | `name`, `value` (1 to keep it for later fights, 0 not to) |
    | `end` | `name` (the outcome) |
    | `damage`, `heal`, `temporary` (health) | `who`, `value` |
    | `condition` (a made-up one) | `who`, `name`, `adjustments`, and `turns` or `until_turn` of `follows` |
    | `show-health`, `hide-health` (in a word) | `who` |
    | `portrait` | `who`, `name` (a picture's reference, or none) |
    | `picture` (the map's, or the backdrop) | `name` (the same), `frame` (left, top, width, height) |
    | `fog`, `unfog` | `name` (areas, such as `C4, K1-T8` or `all`) |

    All that take `who`, but for `rename` and `move`, also take `others`.
    """

    kind: EditKind
    who: str = ""
    name: str = ""
    value: int = 0
    turns: int = 0
    dice: int = 0
    square: tuple[int, int] | None = None
    side: Literal["party", "enemies"] = "enemies"
    sheet: dict[str, Any] = field(default_factory=dict)
    others: tuple[str, ...] = ()
    """Those to whom the same is done, in the same step. Any to whom it cannot be done are left out."""
    adjustments: dict[str, int] = field(default_factory=dict)
    """By the key of a value."""
    follows: str = ""
    """Whose turns a condition counts, if not its bearer's."""
    until_turn: bool = False
    luck: int = 0
    """Seeds whatever a newcomer's sheet leaves to dice. The fight sets it."""
    frame: tuple[float, float, float, float] | None = None


@dataclass(frozen=True)
class Answer:
    """A decision, some faces, a stated result, or the GM's changes to a check."""

    fingerprint: str
    """Of the question. When a step is run again, an answer that no longer fits is dropped."""
    source: Source
    move: Reply | None = None
    faces: list[int] | None = None
    result: int | None = None
    terms: dict[str, int] = field(default_factory=dict)
    narration: str = ""
    ruled: bool = False
    """The GM set these faces or this result in place of a roll."""
    rolled: bool = False
    """These real dice were left to the program."""

    @property
    def topic(self) -> str:
        return self.fingerprint.split()[0]

    @property
    def who(self) -> str:
        """The id of whoever was asked, or `@gm`."""
        return self.fingerprint.split()[1]


Answers = dict[str, Answer]
"""By branch and ordinal within a step."""


@dataclass(frozen=True)
class Step:
    """A finished step. Its log entries and the state after it are stored beside it."""

    beat: int = 0
    """The game's own steps so far. Dice derive from this, so that edits do not change them."""
    answers: Answers = field(default_factory=dict)
    edit: Edit | None = None
    times_asked: dict[str, int] = field(default_factory=dict)
    """For each combatant, the steps so far that asked them anything: the clock of their question ids."""
    clock: int = 0
    """The steps so far but for secret edits. Whatever reaches players counts by this."""


@dataclass(frozen=True)
class OpenStep:
    answers: Answers = field(default_factory=dict)
    edit: Edit | None = None
    """An edit that has interrupted the step, and is waiting for answers of its own."""
    edit_answers: Answers = field(default_factory=dict)
    queued: list[Edit] = field(default_factory=list)
    """Edits for after this action."""


MOST_MOVES = 20
"""Of a queued turn, and of its fallback."""


@dataclass(frozen=True)
class QueuedTurn:
    """A player's next turn, to be played when it comes. What is left of it lapses with that round."""

    moves: list[Reply] = field(default_factory=list)
    fallback: list[Reply] = field(default_factory=list)
    """Takes over once a move is illegal. Of these, the illegal ones are skipped."""
    otherwise: Literal["ask", "bot"] = "ask"
    """Who answers whatever is still asked in that turn."""
    serial: int = 0
    """Tells it from the same combatant's earlier ones. The fight sets it."""


@dataclass(frozen=True)
class TurnProgress:
    """How far a queued turn has been played. It is part of a moment, so undo takes it back."""

    serial: int
    round: int
    made: int = 0
    """How many of its moves are used up, or of its fallback if there is `trouble`."""
    trouble: str = ""
    """Why a move was illegal."""
    step: int = -1
    """The clock when its latest move was made."""
    over: bool = False
    """Its combatant has no turn left in that round."""


@dataclass(frozen=True)
class Ordered:
    """How far one copy has got with the order that all of them were given. It lapses with its round."""

    order: Reply
    round: int
    done: bool = False
    approaches: int = 0
    step: int = -1
    """The clock when its latest move was made."""


@dataclass(frozen=True)
class Lateness:
    """When a combatant's time ran out."""

    clock: int
    round: int
    turn: bool
    """It was a turn that they missed."""
    told: bool = False
    """The log has said so."""
    serial: int = 0
    """Of their last queued turn by then. Another shows that they are back."""


@dataclass(frozen=True)
class Moment:
    """Where the fight came to rest after a person did something. Undo and redo go from moment to moment."""

    head: int
    """The number of the last finished step."""
    open: OpenStep
    at: float = 0
    label: str = ""
    """What was done, for the GM."""
    question: str = ""
    reply: Reply | None = None
    player: str = ""
    """The combatant whose player answered; empty if it was the GM."""
    showed_dice: bool = False
    progress: dict[str, TurnProgress] = field(default_factory=dict)
    late: dict[str, Lateness] = field(default_factory=dict)
    """Those whom the deadline is answering for, from one slice of a run, or one go of a turn, to the next."""
    secret: bool = False
    """It is an edit that changed nothing that players get."""
    ordered: dict[str, Ordered] = field(default_factory=dict)
    """The copies that are following one order, by id."""
    reopened: str = ""
    """The key of the roll that the GM has gone back to. Everything waits for the GM."""
    fixed: bool = False
    """It follows a change to the campaign's sheets, so only the campaign can take it back."""


@dataclass(frozen=True)
class Note:
    position: int
    """How many log entries come before it."""
    text: str
    public: bool = False
    public_position: int = 0
    """How many of those entries players can read."""
    roll: LogLine | None = None
    """If it is a free roll, which then stands in the log in place of the text."""


@dataclass(frozen=True)
class Header:
    seed: str
    """Secret: it foretells every roll."""
    cursor: int = 0
    """The present moment."""
    last: int = 0
    """The last moment that could be redone."""
    epoch: int = 0
    """Goes up whenever questions that were answered may be open again, and never goes down."""
    branch: int = 0
    """Goes up whenever stored steps or moments give way to others."""
    mode: Literal["open", "running", "held", "rewound"] = "open"
    """It waits for people; bots have more to play; they wait for the GM; players wait for the GM too."""
    undone: int = 0
    """How many moments, secret ones aside, have been undone since play last went on."""
    controls: dict[str, dict[str, str]] = field(default_factory=dict)
    styles: tuple[str, ...] = ()
    """Those of the party's default bot and of the enemies', in a fight that a simulation played."""
    by_post: bool = False
    notes: list[Note] = field(default_factory=list)
    queued_turns: dict[str, QueuedTurn] = field(default_factory=dict)
    open_since: dict[str, float] = field(default_factory=dict)
    """In play by post, when each open question was first asked, by its id."""
    deadline: int = 0
    """How many seconds a question may stay open; 0 for no limit."""
    deadline_from: float = 0
    """No question's time began to run before this."""
