"""The rows of seats: who may open which fight, in which role, by which token."""

import json
import secrets
from dataclasses import dataclass, field

from roundkeeper.live.actor import Actor, Role
from roundkeeper.store.database import Database


def new_token() -> str:
    """128 bits, in letters and digits alone, so that no chat program reads a link as markup."""
    return secrets.token_hex(16)


@dataclass(frozen=True)
class Seat:
    role: Role
    name: str
    fight: str = ""
    holds: tuple[str, ...] = ()
    token: str = field(default_factory=new_token)
    id: str = ""

    @property
    def actor(self) -> Actor:
        return Actor(self.role, self.fight, holds=self.holds, seat=self.id)


def find_seats(database: Database, column: str, value: str) -> list[Seat]:
    sql = f"SELECT role, name, fight, holds, token, id FROM seats WHERE {column} = ? ORDER BY id"
    return [
        Seat(Role(role), name, str(fight or ""), tuple(json.loads(holds)), token, str(seat))
        for role, name, fight, holds, token, seat in database.execute(sql, [value])
    ]


def save_seat(database: Database, seat: Seat) -> str:
    """Gives its id, which is new if it had none."""
    row = [seat.id or None, seat.token, seat.fight or None, seat.name, json.dumps(seat.holds), seat.role]
    return database.insert("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)", row)


def delete_seat(database: Database, seat: Seat) -> None:
    database.execute("DELETE FROM seats WHERE id = ?", [seat.id])


def fingerprint(database: Database) -> str:
    """Differs whenever any seat does."""
    return str(database.value("SELECT group_concat(token || ifnull(fight, '') || holds) FROM seats"))
