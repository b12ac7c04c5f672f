"""The rows of saved fights."""

import zlib
from dataclasses import dataclass
from time import time

from roundkeeper.engine.errors import NotFound
from roundkeeper.store.database import Damaged, Database


@dataclass(frozen=True)
class FightSummary:
    id: str
    game: str
    title: str
    updated: float
    round: int
    outcome: str
    finished: bool


def list_fights(database: Database) -> list[FightSummary]:
    """The most recently played first."""
    rows = database.execute(
        "SELECT id, game, title, ifnull(updated + 0, 0), round, outcome, finished FROM fights"
        " ORDER BY updated DESC, id DESC"
    )
    return [FightSummary(str(row[0]), row[1], row[2], row[3], row[4], row[5], bool(row[6])) for row in rows]


class FightRows:
    """One fight's rows. The caller holds a transaction around whatever must go together."""

    def __init__(self, database: Database, fight_id: str) -> None:
        self.database = database
        self.id = str(fight_id)
        rows = database.execute("SELECT id, game, title FROM fights WHERE id = ?", [self.id])
        if not rows:
            raise self._missing()
        self.id, self.game, self.title = str(rows[0][0]), str(rows[0][1]), str(rows[0][2])

    @classmethod
    def create(cls, database: Database, game: str, title: str, encounter: str, header: str) -> "FightRows":
        sql = "INSERT INTO fights (game, title, encounter, header, updated) VALUES (?, ?, ?, ?, ?)"
        database.execute(sql, [game, title, encounter, header, time()])
        return cls(database, database.value("SELECT last_insert_rowid()"))

    def _missing(self) -> NotFound:
        return NotFound(f"There is no fight '{self.id[:40]}'. `roundkeeper fights` lists them.")

    def _damaged(self) -> Damaged:
        return Damaged(f"Part of fight {self.id} is missing or damaged. Restore a backup or an export.")

    def _column(self, name: str) -> str:
        value = self.database.value(f"SELECT {name} FROM fights WHERE id = ?", [self.id])
        if value is None:
            raise self._missing()
        return str(value)

    def revision(self) -> int:
        """Goes up with every change, whoever makes it."""
        return int(self._column("revision"))

    def header(self) -> str:
        return self._column("header")

    def encounter(self) -> str:
        return self._column("encounter")

    def save_header(self, header: str, round_number: int, outcome: str, finished: bool) -> None:
        self.database.execute(
            "UPDATE fights SET header = ?, round = ?, outcome = ?, finished = ?, updated = ?,"
            " revision = revision + 1 WHERE id = ?",
            [header, round_number, outcome, finished, time(), self.id],
        )

    def delete(self) -> None:
        self.database.execute("DELETE FROM fights WHERE id = ?", [self.id])

    def add_step(self, number: int, entries: str, record: str, state: str) -> None:
        packed = zlib.compress(state.encode(), 3)
        self.database.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?)", [self.id, number, entries, record, packed]
        )

    def step(self, number: int) -> tuple[str, str]:
        """Its record, and the state after it."""
        sql = "SELECT record, state FROM steps WHERE fight = ? AND number = ?"
        try:
            ((record, packed),) = self.database.execute(sql, [self.id, number])
            return record, zlib.decompress(packed).decode()
        except (ValueError, zlib.error):
            raise self._damaged() from None

    def entries(self, first: int, last: int) -> list[str]:
        sql = "SELECT entries FROM steps WHERE fight = ? AND number BETWEEN ? AND ? ORDER BY number"
        return [row[0] for row in self.database.execute(sql, [self.id, first, last])]

    def add_moment(self, number: int, question: str, record: str) -> None:
        self.database.execute("INSERT INTO moments VALUES (?, ?, ?, ?)", [self.id, number, question, record])

    def moment(self, number: int) -> str:
        record = self.database.value(
            "SELECT record FROM moments WHERE fight = ? AND number = ?", [self.id, number]
        )
        if record is None:
            raise self._damaged()
        return str(record)

    def moment_answering(self, question: str, last: int) -> str | None:
        sql = "SELECT record FROM moments WHERE fight = ? AND question = ? AND number <= ?"
        record: str | None = self.database.value(sql, [self.id, question, last])
        return record

    def drop_after(self, moment: int, step: int) -> None:
        """Forget what could have been redone."""
        self.database.execute("DELETE FROM moments WHERE fight = ? AND number > ?", [self.id, moment])
        self.database.execute("DELETE FROM steps WHERE fight = ? AND number > ?", [self.id, step])
