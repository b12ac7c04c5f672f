"""One revision of a fight, which never changes, as each seat may see it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Protocol

from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.log import LogEntry, LogLine
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.engine.state import PARTY, Combatant, State
from roundkeeper.engine.views import GM, View, Viewer
from roundkeeper.files import Encounter, read_member
from roundkeeper.live.actor import NOT_THEIR_OWN
from roundkeeper.live.controls import NO_BOT, Controls
from roundkeeper.live.edits import find_combatant
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.fog import clear_of_fog
from roundkeeper.live.luck import Luck
from roundkeeper.live.marks import view_of
from roundkeeper.live.position import Position, Runner
from roundkeeper.live.prompts import OpenQuestion, may_answer, question_id, show_question
from roundkeeper.live.records import Edit, Header, Moment, Note, OpenStep, QueuedTurn, Step
from roundkeeper.live.scenery import as_it_looks_now, with_scenery
from roundkeeper.live.stand_ins import is_under_way
from roundkeeper.live.table import LiveTable, Pending


class Past(Protocol):
    """What a fight has been through, which is too much to hold, and is looked up when it is wanted."""

    def encounter(self) -> Encounter: ...

    def step(self, number: int) -> Step: ...

    def state(self, number: int) -> State:
        """After that step."""

    def entries(self, first: int, last: int) -> list[list[LogEntry]]:
        """Those of each step from `first` to `last`."""

    def moment(self, number: int) -> Moment: ...

    def moment_answering(self, question: str, last: int) -> Moment | None: ...


@dataclass(frozen=True)
class Awaited:
    who: str
    """The combatant's id; empty for the GM."""
    name: str
    in_party: bool
    since: float
    due: float | None
    """When the deadline passes, if one is running."""


@dataclass(frozen=True)
class TurnStatus:
    turn: QueuedTurn
    stage: Literal["waiting", "playing", "played"]
    trouble: str = ""
    """Why one of its moves was illegal when the turn came."""


def position_at(past: Past, head: int, open_step: OpenStep) -> Position:
    return Position(head, past.step(head), past.state(head), open_step)


@dataclass(frozen=True, eq=False)
class Snapshot:
    id: str
    title: str
    game: AnyGame
    past: Past
    revision: int
    """Goes up with every change. Players are not told it: it would show the GM's secret edits."""
    header: Header
    moment: Moment
    position: Position
    table: LiveTable
    """The open step, run as far as its answers go."""
    told: list[list[LogEntry]]
    """The log entries of each finished step."""

    @property
    def encounter(self) -> Encounter:
        """As it was when the fight started."""
        return self.past.encounter()

    @property
    def controls(self) -> Controls:
        return Controls(self.game, self.header)

    def runner(self, controls: Controls | None = None, luck: Luck | None = None) -> Runner:
        return Runner(self.game, self.past.encounter, luck or Luck(self.header.seed), controls)

    @property
    def outcome(self) -> str:
        """Empty until decided; then `party`, `enemies`, `draw` or a group's name."""
        return self.position.state.outcome

    @property
    def finished(self) -> bool:
        """The aftermath is settled too, and nothing more will be asked."""
        return self.position.state.finished

    @property
    def is_scene(self) -> bool:
        return self.position.state.scene

    @property
    def rounds(self) -> int:
        return self.table.state.round

    @property
    def steps(self) -> int:
        return self.position.head

    @property
    def mid_action(self) -> bool:
        """An action is half answered, so an edit comes either now or after it."""
        return self.position.mid_action

    @property
    def queued_edits(self) -> list[Edit]:
        return list(self.position.open.queued)

    @property
    def can_redo(self) -> bool:
        return self.header.cursor < self.header.last

    @property
    def running(self) -> bool:
        """Bots have more to play before a person is needed."""
        return self.header.mode == "running"

    @property
    def held(self) -> bool:
        """Bots and the deadline wait for the GM, or they would redo at once what was undone."""
        return self.header.mode == "held" or self.rewound

    @property
    def rewound(self) -> bool:
        """Players wait too."""
        return self.header.mode == "rewound" or bool(self.moment.reopened)

    @property
    def stalled(self) -> bool:
        """Somebody cannot act until the GM lets play go on."""
        if self.running or self.finished:
            return False
        controls, pending = self.controls, self.table.pending
        bots = (one for one in pending if controls.bot(one.who) != NO_BOT)
        return self.rewound or not pending or any(one.topic is not ANY_TIME or not one.who for one in bots)

    def state(self, step: int | None = None) -> State:
        """A copy of the state between two steps: before the open one, or after step number `step`."""
        if step is None:
            return clone(self.position.state)
        if not 0 <= step <= self.steps:
            raise NotFound(f"This fight has steps 0 to {self.steps}.")
        return self.past.state(step)

    @property
    def everyone(self) -> list[Combatant]:
        """All who were ever in the fight, as it stands. Not to be changed."""
        return self.table.state.combatants()

    @cached_property
    def additions(self) -> list[Edit]:
        """The edits that have brought someone in, or are waiting to."""
        has_grown = len(self.position.state.combatants()) > self.encounter.sheet.headcount()
        made = [self.past.step(number).edit for number in range(1, self.steps + 1)] if has_grown else []
        return [
            replace(edit, sheet=read_member(self.encounter, edit.side, edit.sheet).as_written())
            for edit in (*made, *self.queued_edits)
            if edit and edit.kind == "add"
        ]

    def view(self, viewer: Viewer = GM, step: int | None = None) -> View:
        """The fight as it stands, or as it stood after a step."""
        state = self.table.state if step is None else self.state(step)
        view = with_scenery(view_of(self.game, state, viewer), state, viewer, self.header.epoch)
        return view if step is None or viewer.gm else as_it_looks_now(view, self.view(viewer))

    @cached_property
    def pending(self) -> dict[str, Pending]:
        """By the id of the question."""
        return {question_id(one, self.position, self.header.epoch): one for one in self.table.pending}

    def questions(self, viewer: Viewer = GM) -> list[OpenQuestion]:
        """The open questions that this seat may answer. Several are open when people act at the same time."""
        if self.running or (self.rewound and not viewer.gm):
            return []
        pending = self.pending.items()
        shown = [show_question(one, identity, viewer) for identity, one in pending if may_answer(viewer, one)]
        if self.table.state.scenery is None:
            return shown
        return [replace(one, options=clear_of_fog(self.game, self.table.state, one.options)) for one in shown]

    def open_since(self, question: str) -> float:
        return self.header.open_since.get(question, self.moment.at)

    def due(self) -> dict[str, float]:
        """When each question's time is up. The GM's rulings wait, and so do the aftermath's choices."""
        if not self.header.deadline or self.running or self.held or self.outcome:
            return {}
        return {
            question: max(self.open_since(question), self.header.deadline_from) + self.header.deadline
            for question, pending in self.pending.items()
            if pending.who is not None and pending.topic is not ANY_TIME
        }

    def awaited(self, viewer: Viewer = GM) -> list[Awaited]:
        due, awaited = self.due(), dict[str, Awaited]()
        for question, pending in self.pending.items():
            who, since = pending.who, self.open_since(question)
            is_held = self.rewound or (self.held and self.controls.bot(who) != NO_BOT)
            if who is None or not viewer.sees(who) or (is_held and not viewer.gm):
                awaited.setdefault("", Awaited("", "the GM", False, since, None))
            elif who.id not in awaited:
                awaited[who.id] = Awaited(who.id, who.name, who.side == PARTY, since, due.get(question))
        return list(awaited.values())

    def waiting_for(self, viewer: Viewer = GM) -> list[str]:
        """The ids of those who are awaited. An empty one stands for the GM."""
        return [one.who for one in self.awaited(viewer)]

    def held_by(self, who: str, viewer: Viewer) -> Combatant:
        """The combatant, if this seat answers for it."""
        state = self.position.state
        if viewer.gm:
            return find_combatant(state, who)
        if who not in viewer.holds:
            raise Forbidden(NOT_THEIR_OWN)
        # By id alone: a search by name could reach somebody else, and its advice lists the hidden too.
        held = next((one for one in state.combatants() if one.id == who and viewer.sees(one)), None)
        if held is None:
            raise Forbidden("That character is no longer in the fight.")
        return held

    def has_a_turn_to_come(self, viewer: Viewer) -> bool:
        """Whether there is any use in their queueing one."""
        is_up = any(who.id in viewer.holds and who.standing() for who in self.everyone)
        return is_up and not (self.outcome or self.is_scene)

    def queued_turn(self, who: str) -> TurnStatus | None:
        """The last turn that was queued for the combatant with this id, unless it was cancelled."""
        turn, progress = self.header.queued_turns.get(who), self.moment.progress.get(who)
        if turn is None or not turn.moves:
            return None
        if progress is None or progress.serial != turn.serial:
            return TurnStatus(turn, "waiting")
        playing = is_under_way(turn, progress, self.rounds) and not self.outcome
        return TurnStatus(turn, "playing" if playing else "played", progress.trouble)

    def note(self, text: str, public: bool) -> Note:
        """One that would stand at the end of the log."""
        entries = [entry for step in self.entries_by_step() for entry in step]
        return Note(len(entries), text, public, sum(entry.public is not None for entry in entries))

    def entries_by_step(self) -> list[list[LogEntry]]:
        """The log entries of step 0 and each later one; the last list is the open step's."""
        return [*self.told, self.table.entries]

    def log(self, viewer: Viewer = GM, step: int | None = None) -> list[LogLine]:
        """Everything so far, or up to the end of a step. It only grows, unless something is undone."""
        steps = self.entries_by_step() if step is None else self.told[: step + 1]
        if viewer.gm:
            lines = [entry.line for entries in steps for entry in entries]
        else:
            lines = [entry.public for entries in steps for entry in entries if entry.public is not None]
        notes = defaultdict(list)
        for note in self.header.notes:
            place = note.position if viewer.gm else note.public_position
            if (viewer.gm or note.public) and (step is None or place <= len(lines)):
                text = f"Note: {note.text}" if note.public else f"GM's note: {note.text}"
                notes[min(place, len(lines))].append(note.roll or LogLine(text, GM_RULE.id))
        for place in sorted(notes, reverse=True):
            lines[place:place] = notes[place]
        return lines
