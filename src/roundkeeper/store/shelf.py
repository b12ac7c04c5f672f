"""The GM's saved encounters and parties, each as its file would hold it."""

import json
from dataclasses import dataclass
from time import time
from typing import Any

from roundkeeper.engine.errors import NotFound
from roundkeeper.store.database import Database

_COLUMNS = "id, game, party_only, data, revision, updated"


@dataclass(frozen=True)
class Shelved:
    id: str
    game: str
    party_only: bool
    data: dict[str, Any]
    """A draft, which may have problems."""
    revision: int
    updated: float


def _read(row: Any) -> Shelved:
    return Shelved(str(row[0]), row[1], bool(row[2]), json.loads(row[3]), row[4], row[5])


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Shelved]:
        """The most recently changed first."""
        rows = self._database.execute(f"SELECT {_COLUMNS} FROM shelf ORDER BY updated DESC, id DESC")
        return [_read(row) for row in rows]

    def find(self, shelf_id: str) -> Shelved:
        for row in self._database.execute(f"SELECT {_COLUMNS} FROM shelf WHERE id = ?", [shelf_id]):
            return _read(row)
        raise NotFound(f"There is no saved encounter '{shelf_id[:40]}'. It may have been deleted.")

    def add(self, game: str, party_only: bool, data: dict[str, Any]) -> str:
        sql = "INSERT INTO shelf (game, party_only, data, updated) VALUES (?, ?, ?, ?)"
        return self._database.insert(sql, [game, party_only, json.dumps(data), time()])

    def replace(self, shelf_id: str, data: dict[str, Any]) -> None:
        sql = "UPDATE shelf SET data = ?, revision = revision + 1, updated = ? WHERE id = ?"
        self._database.execute(sql, [json.dumps(data), time(), shelf_id])

    def delete(self, shelf_id: str) -> None:
        self._database.execute("DELETE FROM shelf WHERE id = ?", [self.find(shelf_id).id])
