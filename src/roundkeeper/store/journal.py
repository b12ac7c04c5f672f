"""Reading a saved fight: its present snapshot, and its past."""

import json
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.log import LogEntry
from roundkeeper.engine.state import State
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.luck import Luck
from roundkeeper.live.position import Position, Runner
from roundkeeper.live.records import Header, Moment, Step
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.registry import find_game
from roundkeeper.store.database import Database
from roundkeeper.store.encoding import decoding, from_json
from roundkeeper.store.fights import fight_row
from roundkeeper.store.patches import WHOLE_EVERY, is_whole, patched, unpack


@dataclass(frozen=True, eq=False)
class Journal:
    """The `Past` of a snapshot."""

    database: Database
    fight: str
    game: AnyGame
    latest: tuple[int, Any] = (-1, None)
    """A step's number and its state as JSON values, from which the next one will differ."""
    _encounter: list[Encounter] = field(default_factory=list)
    """Read once, for all the fight's snapshots."""

    def decoding(self) -> AbstractContextManager[None]:
        return decoding(f"Fight {self.fight}")

    def _rows(self, column: str, table: str, first: int, last: int) -> list[Any]:
        sql = f"SELECT {column} FROM {table} WHERE fight = ? AND number BETWEEN ? AND ? ORDER BY number"
        rows = [row[0] for row in self.database.execute(sql, [self.fight, first, last])]
        if len(rows) < last + 1 - first:
            raise LookupError(f"Some of its {table} are missing")
        return rows

    def encounter(self) -> Encounter:
        if not self._encounter:
            self._encounter.append(encounter_from_data(stored_encounter(self.database, self.fight)))
        return self._encounter[0]

    def step(self, number: int) -> Step:
        with self.decoding():
            return from_json(Step, self._rows("record", "steps", number, number)[0])

    def stored_state(self, number: int) -> Any:
        if number == self.latest[0]:
            return self.latest[1]
        with self.decoding():
            rows, patches = self._rows("state", "steps", number - number % WHOLE_EVERY, number), list[Any]()
            while not patches or not is_whole(patches[-1]):
                patches.append(unpack(rows.pop()))
            return reduce(patched, reversed(patches), None)

    def state(self, number: int) -> State:
        with self.decoding():
            state: State = self.game.codec.load(self.stored_state(number))
            return state

    def entries(self, first: int, last: int) -> list[list[LogEntry]]:
        with self.decoding():
            rows = self._rows("entries", "steps", first, last)
            return from_json(list[list[LogEntry]], f"[{','.join(rows)}]")

    def moment(self, number: int) -> Moment:
        with self.decoding():
            return from_json(Moment, self._rows("record", "moments", number, number)[0])

    def moment_answering(self, question: str, last: int) -> Moment | None:
        sql = "SELECT number FROM moments WHERE fight = ? AND question = ? AND number <= ?"
        number = self.database.value(sql, [self.fight, question, last]) if question else None
        return None if number is None else self.moment(number)


def stored_encounter(database: Database, fight_id: str) -> Any:
    with decoding(f"Fight {fight_id}"):
        return json.loads(fight_row(database, fight_id, "encounter")[0])


def load_fight(database: Database, fight_id: str, known: Snapshot | None = None) -> Snapshot:
    """Given an earlier snapshot of it, only what has changed is read."""
    with database.reading():
        number, revision = fight_row(database, fight_id, "id, revision")
        if known is not None and known.revision == revision:
            return known
        name, title, stored = fight_row(database, fight_id, "game, title, header")
        journal = Journal(database, str(number), find_game(str(name)))
        if known is not None and isinstance(known.past, Journal):
            journal = replace(known.past, latest=journal.latest)
        with journal.decoding():
            header = from_json(Header, stored)
        moment = journal.moment(header.cursor)
        head, step = moment.head, journal.step(moment.head)
        told = known.told[: head + 1] if known is not None and known.header.branch == header.branch else []
        told += journal.entries(len(told), head)
        journal = replace(journal, latest=(head, journal.stored_state(head)))
    position = Position(head, step, journal.state(head), moment.open)
    table = Runner(journal.game, journal.encounter, Luck(header.seed)).run(position)
    return Snapshot(
        journal.fight, str(title), journal.game, journal, revision, header, moment, position, table, told
    )
