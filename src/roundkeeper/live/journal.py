"""A fight's records, read from and written to its rows."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json as to_json_bytes

from roundkeeper.engine.log import LogEntry
from roundkeeper.engine.state import State
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.records import Header, Moment, Step
from roundkeeper.registry import find_game
from roundkeeper.store.database import Damaged, Database
from roundkeeper.store.fights import FightRows

T = TypeVar("T")


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(kind: type[T], record: T) -> str:
    return _adapter(kind).dump_json(record, exclude_defaults=True).decode()


def from_json(kind: type[T], text: str | bytes) -> T:
    record: T = _adapter(kind).validate_json(text)
    return record


class Journal:
    def __init__(self, rows: FightRows) -> None:
        self.rows = rows
        self.game = find_game(rows.game)

    @classmethod
    def create(cls, database: Database, game: str, title: str, encounter: Any, header: Header) -> "Journal":
        return cls(FightRows.create(database, game, title, json.dumps(encounter), to_json(Header, header)))

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, KeyError, TypeError) as error:
            message = f"Fight {self.rows.id} is damaged, or was saved by a newer Roundkeeper."
            raise Damaged(message) from error

    @cached_property
    def encounter(self) -> Encounter:
        return encounter_from_data(self.stored_encounter())

    def stored_encounter(self) -> Any:
        with self._decoding():
            return json.loads(self.rows.encounter())

    def header(self) -> Header:
        with self._decoding():
            return from_json(Header, self.rows.header())

    def save_header(self, header: Header, state: State) -> None:
        self.rows.save_header(to_json(Header, header), state.round, state.outcome, state.finished)

    def step(self, number: int) -> tuple[Step, State]:
        step, state = self.stored_step(number)
        with self._decoding():
            return step, self.game.codec.load(state)

    def stored_step(self, number: int) -> tuple[Step, Any]:
        """With its state left as JSON values."""
        record, state = self.rows.step(number)
        with self._decoding():
            return from_json(Step, record), json.loads(state)

    def add_step(self, number: int, step: Step, entries: list[LogEntry], state: State) -> None:
        dumped = to_json_bytes(self.game.codec.dump(state)).decode()
        self.rows.add_step(number, to_json(list[LogEntry], entries), to_json(Step, step), dumped)

    def entries(self, first: int, last: int) -> list[list[LogEntry]]:
        """Those of each step from `first` to `last`."""
        with self._decoding():
            return from_json(list[list[LogEntry]], f"[{','.join(self.rows.entries(first, last))}]")

    def moment(self, number: int) -> Moment:
        with self._decoding():
            return from_json(Moment, self.rows.moment(number))

    def moment_answering(self, question: str, last: int) -> Moment | None:
        record = self.rows.moment_answering(question, last)
        with self._decoding():
            return None if record is None else from_json(Moment, record)

    def add_moment(self, number: int, moment: Moment) -> None:
        self.rows.add_moment(number, moment.question, to_json(Moment, moment))
