"""The rows of seats: who may open which fight, by which token."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from roundkeeper.store.database import Database


@dataclass(frozen=True)
class SeatRow:
    id: str
    token: str
    fight: str
    """Empty for the GM."""
    name: str
    holds: tuple[str, ...]


def _select(database: Database, condition: str, value: object) -> list[SeatRow]:
    sql = f"SELECT id, token, fight, name, holds FROM seats WHERE {condition} ORDER BY id"
    return [
        SeatRow(str(seat), token, str(fight or ""), name, tuple(json.loads(holds)))
        for seat, token, fight, name, holds in database.execute(sql, [value])
    ]


def with_token(database: Database, token: str) -> SeatRow | None:
    return next(iter(_select(database, "token = ?", token)), None)


def at_fight(database: Database, fight: str) -> list[SeatRow]:
    return _select(database, "fight IS ?", fight or None)


def insert(database: Database, token: str, fight: str, name: str, holds: Sequence[str]) -> SeatRow:
    sql = "INSERT INTO seats (token, fight, name, holds) VALUES (?, ?, ?, ?)"
    with database.transaction():
        database.execute(sql, [token, fight or None, name, json.dumps(holds)])
        return SeatRow(str(database.value("SELECT last_insert_rowid()")), token, fight, name, tuple(holds))


def update(database: Database, seat: SeatRow) -> None:
    database.execute(
        "UPDATE seats SET token = ?, fight = ?, name = ?, holds = ? WHERE id = ?",
        [seat.token, seat.fight or None, seat.name, json.dumps(seat.holds), seat.id],
    )


def delete(database: Database, seat: SeatRow) -> None:
    database.execute("DELETE FROM seats WHERE id = ?", [seat.id])


def fingerprint(database: Database) -> str:
    """Differs whenever any seat does."""
    return str(database.value("SELECT group_concat(token || ifnull(fight, '') || holds) FROM seats"))
