"""Where a fight stands, and running it on from there."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from roundkeeper.engine.arrivals import due, play_step
from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.events import Event
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.log import LogEntry, write_entry
from roundkeeper.engine.state import OVER, State
from roundkeeper.engine.table import Table
from roundkeeper.files import Encounter
from roundkeeper.live.controls import Controls
from roundkeeper.live.edits import apply_edit, end_the_gms_gifts
from roundkeeper.live.luck import Luck
from roundkeeper.live.records import Answers, Edit, OpenStep, Step
from roundkeeper.live.table import LiveTable, Waiting

_EDIT_LAPSED = Event("GM", "An edit that waited for that action could not be made: {0}", gm_only=True)


@dataclass(frozen=True)
class Position:
    head: int
    step: Step
    state: State
    """After the last finished step. Never changed: steps run on copies."""
    open: OpenStep
    checked: bool = False
    """The given moves are known to be legal here, which saves listing their options again."""

    @property
    def given(self) -> Answers:
        """The answers so far of whatever is running: the game's step, or an edit that interrupts it."""
        return self.open.edit_answers if self.open.edit else self.open.answers

    @property
    def mid_action(self) -> bool:
        """Whether a person has begun to answer the open step."""
        return any(answer.source == "person" for answer in self.open.answers.values())

    def with_answers(self, answers: Answers, checked: bool = False) -> "Position":
        step = self.open
        changed = replace(step, edit_answers=answers) if step.edit else replace(step, answers=answers)
        return replace(self, open=changed, checked=checked)

    def with_edit(self, edit: Edit) -> "Position":
        return replace(self, open=replace(self.open, edit=edit, edit_answers={}), checked=False)

    def with_queued(self, edit: Edit) -> "Position":
        return replace(self, open=replace(self.open, queued=[*self.open.queued, edit]))


@dataclass(frozen=True)
class FinishedStep:
    step: Step
    entries: list[LogEntry]
    state: State


def settle(game: AnyGame, state: State, table: Table) -> None:
    """The last step of a decided fight."""
    end_the_gms_gifts(game, state)
    if state.outcome != OVER:
        game.aftermath(state, table)
    state.finished = True


class Runner:
    """Runs steps for one command. With no `controls`, nothing is answered but what has been given."""

    def __init__(
        self, game: AnyGame, encounter: Callable[[], Encounter], luck: Luck, controls: Controls | None = None
    ) -> None:
        self._game = game
        self._encounter = encounter
        self._luck = luck
        self._controls = controls
        self.rolled = False
        """Whether the program has rolled new dice."""
        self.finished: list[FinishedStep] = []

    def attempt(
        self, state: State, procedure: Callable[[LiveTable], None], given: Answers, place: str, checked: bool
    ) -> LiveTable:
        """Run rules that change this state, as far as the answers go. Their dice derive from `place`."""
        table = LiveTable(state, given, self._controls, self._luck, place, checked)
        with suppress(Waiting):
            procedure(table)
        self.rolled |= table.rolled
        return table

    def run(self, position: Position) -> LiveTable:
        """Attempt the open step, on a copy of the state."""
        edit, state = position.open.edit, clone(position.state)

        def step(table: LiveTable) -> None:
            if edit is not None:
                apply_edit(self._game, state, table, edit, self._encounter)
            elif not state.outcome:
                play_step(self._game, state, table)
            elif not state.finished:
                settle(self._game, state, table)

        place = f"edit {position.step.clock}" if edit else str(position.step.beat)
        return self.attempt(state, step, position.given, place, position.checked)

    def advance(self, position: Position, waited: bool = False) -> tuple[Position, LiveTable]:
        """Finish steps until a person is needed or the fight is over. Gives the open step's table too.

        With `waited`, the position's edit was made earlier, and may have become impossible.
        """
        while True:
            table = self._run_queued(position) if waited else self.run(position)
            if table.pending or (position.state.finished and position.open.edit is None):
                return position.with_answers(table.answers), table
            position = self._finish(position, table)
            waited = bool(position.open.queued) and not position.mid_action
            if waited:
                first, *rest = position.open.queued
                position = replace(position, open=replace(position.open, queued=rest)).with_edit(first)

    def _run_queued(self, position: Position) -> LiveTable:
        """An edit that has become impossible while it waited must not take a player's answer down with it."""
        try:
            return self.run(position)
        except RoundkeeperError as error:
            table = LiveTable(position.state, {}, None, self._luck, "")
            table.entries.append(write_entry(_EDIT_LAPSED, [str(error)]))
            return table

    def _finish(self, position: Position, table: LiveTable) -> Position:
        edit, before = position.open.edit, position.step
        times_asked = before.times_asked | {
            who: before.times_asked.get(who, 0) + 1 for who in sorted(table.asked)
        }
        is_seen = (edit is None and not due(position.state)) or any(entry.public for entry in table.entries)
        step = Step(before.beat + (edit is None), table.answers, edit, times_asked, before.clock + is_seen)
        self.finished.append(FinishedStep(step, table.entries, table.state))
        # The step that an edit interrupted starts again, with the answers that still fit.
        kept = position.open.answers if edit and not table.state.outcome else {}
        return Position(position.head + 1, step, table.state, OpenStep(kept, queued=position.open.queued))
