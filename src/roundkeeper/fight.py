"""A fight for Python programs: the service's commands as methods, each played on until a person is needed."""

from collections.abc import Mapping
from typing import Literal, Self

from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM, View, Viewer
from roundkeeper.files import Encounter
from roundkeeper.live.actor import Actor, Command
from roundkeeper.live.commands.answers import GiveAnswer, GiveAnswers, SetControl
from roundkeeper.live.commands.history import Redo, Undo, moment_name
from roundkeeper.live.commands.pace import Go
from roundkeeper.live.commands.rulings import AddNote, ChangeRoll, MakeEdit, ReopenRoll
from roundkeeper.live.controls import Control
from roundkeeper.live.past_rolls import PastRoll, past_rolls
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Edit, Reply
from roundkeeper.service.importing import Import
from roundkeeper.service.library import Library
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Start
from roundkeeper.store.database import Database


class Fight:
    """`Fight(database, fight_id)` opens a saved fight, and `Fight.start` begins a new one."""

    def __init__(self, database: Database, fight_id: str) -> None:
        self.database = database
        self._service = Service(database)
        self._service.play_out(str(fight_id))  # A program may have been stopped while its bots played.
        self._now = self._service.read.fight(str(fight_id))
        self.id, self.title = self._now.id, self._now.title
        self.game: AnyGame = self._now.game

    @classmethod
    def start(
        cls,
        encounter: Encounter,
        database: Database | None = None,
        *,
        seed: int | str | None = None,
        controls: Mapping[str, Control] | None = None,
    ) -> Self:
        """With no database the fight lives in memory. `controls` is by scope, as for `control`."""
        service = Service(database or Database())
        fight_id = service.execute(THE_GM, Start(encounter, seed=seed, controls=dict(controls or {})))
        return cls(service.database, fight_id)

    def refresh(self) -> bool:
        """Catch up with other programs, and say whether they had changed anything."""
        before, self._now = self._now, self._service.read.fight(self.id)
        return self._now.revision != before.revision

    def _execute(self, command: Command[str], viewer: Viewer = GM) -> str:
        try:
            result = self._service.execute(Actor.of(viewer, self.id), command)
            self._service.play_out(self.id)
            return result
        finally:
            self.refresh()

    @property
    def encounter(self) -> Encounter:
        return self._now.encounter

    @property
    def outcome(self) -> str:
        """Empty until decided; then `party`, `enemies`, `draw` or a group's name."""
        return self._now.outcome

    @property
    def finished(self) -> bool:
        return self._now.finished

    @property
    def rounds(self) -> int:
        return self._now.rounds

    def questions(self, viewer: Viewer = GM) -> list[OpenQuestion]:
        return self._now.questions(viewer)

    def view(self, viewer: Viewer = GM) -> View:
        return self._now.view(viewer)

    def log(self, viewer: Viewer = GM) -> list[LogLine]:
        return self._now.log(viewer)

    def state(self, step: int | None = None) -> State:
        """A copy of the game's own state: before the open step, or after the step of this number."""
        return self._now.state(step)

    def past_rolls(self) -> list[PastRoll]:
        return past_rolls(self._now)

    def answer(self, question: str, reply: Reply | None = None, viewer: Viewer = GM) -> None:
        self._execute(GiveAnswer(question, reply or Reply()), viewer)

    def answer_together(self, replies: Mapping[str, Reply], viewer: Viewer = GM) -> None:
        self._execute(GiveAnswers(dict(replies)), viewer)

    def edit(self, edit: Edit, when: Literal["now", "after"] | None = None) -> None:
        self._execute(MakeEdit(edit, when))

    def note(self, text: str, public: bool = False) -> None:
        self._execute(AddNote(text, public))

    def change_roll(self, question: str, terms: Mapping[str, int] | None = None, result: str = "") -> None:
        self._execute(ChangeRoll(question, dict(terms or {}), result))

    def reopen_roll(self, roll: str) -> None:
        self._execute(ReopenRoll(roll))

    def control(self, scope: str, control: Control, viewer: Viewer = GM) -> None:
        self._execute(SetControl(scope, control), viewer)

    def undo(self, viewer: Viewer = GM) -> str:
        """Gives what was undone. It is stale if another program has moved the fight on since it was read."""
        return self._execute(Undo(moment_name(self._now, viewer)), viewer)

    def redo(self) -> str:
        return self._execute(Redo(moment_name(self._now, GM)))

    def go(self) -> None:
        self._execute(Go())


def export_fight(fight: Fight) -> str:
    """It holds the seed and every secret, so it is for the GM."""
    return Library(fight.database).export_fight(fight.id)


def import_fight(database: Database, data: str | bytes) -> Fight:
    """Store an export as a new fight, whole or not at all."""
    return Fight(database, Service(database).execute(THE_GM, Import(data, only="fight")).fight)
