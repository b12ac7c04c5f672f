"""Reading a saved fight: its view, its log and its open questions, as one seat may see them."""

from collections import defaultdict

from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.log import LogEntry, LogLine
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM, View, Viewer
from roundkeeper.files import Encounter
from roundkeeper.live.controls import Controls
from roundkeeper.live.journal import Journal
from roundkeeper.live.luck import Luck
from roundkeeper.live.position import Position, Runner
from roundkeeper.live.prompts import OpenQuestion, may_answer, question_id, show_question
from roundkeeper.live.records import Edit, Header, Moment
from roundkeeper.live.table import LiveTable, Pending
from roundkeeper.store.database import Database
from roundkeeper.store.fights import FightRows


class FightReader:
    """The fight as last read; `refresh` catches up with other programs. For one thread at a time."""

    def __init__(self, database: Database, fight_id: str) -> None:
        self.database = database
        self.journal = Journal(FightRows(database, fight_id))
        self.id, self.title, self.game = self.journal.rows.id, self.journal.rows.title, self.journal.game
        self.revision = -1
        """Goes up with every change. Players are not told it: it would show the GM's secret edits."""
        self._log: list[list[LogEntry]] = []
        self._log_epoch = -1
        self.refresh()

    def refresh(self) -> bool:
        """Read the fight again if it has changed, and say whether it had."""
        with self.database.reading():
            revision = self.journal.rows.revision()
            if revision == self.revision:
                return False
            self._load(self.journal.header())
            self.revision = revision
            return True

    def _load(self, header: Header) -> None:
        moment = self.journal.moment(header.cursor)
        position = Position(moment.head, *self.journal.step(moment.head), moment.open)
        self._rest_at(header, moment, position, Runner(self.journal, Luck(header.seed), None).run(position))

    def _rest_at(self, header: Header, moment: Moment, position: Position, table: LiveTable) -> None:
        self.header, self.moment, self._position, self._table = header, moment, position, table

    @property
    def encounter(self) -> Encounter:
        """As it was when the fight started."""
        return self.journal.encounter

    @property
    def controls(self) -> Controls:
        return Controls(self.game, self.header)

    @property
    def outcome(self) -> str:
        """Empty until decided; then `party`, `enemies`, `draw` or a group's name."""
        return self._position.state.outcome

    @property
    def finished(self) -> bool:
        """The aftermath is settled too, and nothing more will be asked."""
        return self._position.state.finished

    @property
    def rounds(self) -> int:
        return self._table.state.round

    @property
    def steps(self) -> int:
        return self._position.head

    @property
    def mid_action(self) -> bool:
        """An action is half answered, so an edit comes either now or after it."""
        return self._position.mid_action

    @property
    def queued_edits(self) -> list[Edit]:
        return list(self._position.open.queued)

    @property
    def can_redo(self) -> bool:
        """While this is so, bots and deadlines are held, or they would redo at once what was undone."""
        return self.header.cursor < self.header.last

    def state(self, step: int | None = None) -> State:
        """A copy of the state between two steps: before the open one, or after step number `step`."""
        if step is None:
            return clone(self._position.state)
        if not 0 <= step <= self.steps:
            raise NotFound(f"This fight has steps 0 to {self.steps}.")
        return self.journal.step(step)[1]

    def view(self, viewer: Viewer = GM, step: int | None = None) -> View:
        """The fight as it stands, or as it stood after a step."""
        return self.game.view(self._table.state if step is None else self.state(step), viewer)

    def _pending(self) -> dict[str, Pending]:
        return {question_id(one, self._position, self.header.epoch): one for one in self._table.pending}

    def questions(self, viewer: Viewer = GM) -> list[OpenQuestion]:
        """The open questions that this seat may answer. Several are open when people act at the same time."""
        pending = self._pending().items()
        return [show_question(one, identity, viewer) for identity, one in pending if may_answer(viewer, one)]

    def waiting_for(self, viewer: Viewer = GM) -> list[str]:
        """The ids of those who are awaited. An empty one stands for the GM."""
        awaited = [one.who.id if one.who and viewer.sees(one.who) else "" for one in self._table.pending]
        return list(dict.fromkeys(awaited))

    def entries_by_step(self) -> list[list[LogEntry]]:
        """The log entries of step 0 and each later one; the last list is the open step's."""
        if self._log_epoch != self.header.epoch:
            self._log, self._log_epoch = [], self.header.epoch
        if len(self._log) <= self.steps:
            self._log += self.journal.entries(len(self._log), self.steps)
        return [*self._log, self._table.entries]

    def log(self, viewer: Viewer = GM, step: int | None = None) -> list[LogLine]:
        """Everything so far, or up to the end of a step. It only grows, unless something is undone."""
        by_step = self.entries_by_step()
        entries = [entry for some in (by_step if step is None else by_step[: step + 1]) for entry in some]
        notes = defaultdict(list)
        for note in self.header.notes:
            if (viewer.gm or note.public) and (step is None or note.position <= len(entries)):
                text = f"Note: {note.text}" if note.public else f"GM's note: {note.text}"
                notes[min(note.position, len(entries))].append(LogLine(text, GM_RULE.id))
        lines = list(notes.get(0, ()))
        for position, entry in enumerate(entries, 1):
            line = entry.line if viewer.gm else entry.public
            if line is not None:
                lines.append(line)
            lines += notes.get(position, ())
        return lines
