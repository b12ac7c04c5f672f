"""The rows of seats: whose link each is, and where it sits."""

import json
import secrets
from dataclasses import dataclass, field, replace

from roundkeeper.live.actor import ANOTHER_FIGHT, Actor, Role
from roundkeeper.live.errors import Forbidden
from roundkeeper.store.database import Database


def new_token() -> str:
    """128 bits, in letters and digits alone, so that no chat program reads a link as markup."""
    return secrets.token_hex(16)


@dataclass(frozen=True)
class Seat:
    role: Role
    name: str
    campaign: str = ""
    characters: tuple[int, ...] = ()
    """The ids of those that it plays in the campaign."""
    token: str = field(default_factory=new_token)
    id: str = ""
    sittings: dict[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    """The fights that it may open, oldest first, each with the combatants that it holds there."""
    fight: str = field(default="", compare=False)
    """Where its link leads; empty if that is not to a fight."""

    @property
    def actor(self) -> Actor:
        return Actor(self.role, "", self.campaign, (), self.id, self.characters, self.name)

    def at(self, fight: str) -> Actor:
        if self.role is Role.GM:
            return self.actor.at(fight)
        if fight not in self.sittings:
            raise Forbidden(ANOTHER_FIGHT)
        holds = self.sittings[fight]
        return replace(self.actor, role=Role.PLAYER if holds else Role.SPECTATOR, fight=fight, holds=holds)


def find_seats(database: Database, column: str, value: str) -> list[Seat]:
    """`column` is one of a seat's, or `fight`."""
    test = "id IN (SELECT seat FROM sittings WHERE fight = ?)" if column == "fight" else f"{column} = ?"
    sql = f"SELECT role, name, campaign, characters, token, id FROM seats WHERE {test} ORDER BY id"
    seats = [
        Seat(Role(role), name, str(campaign or ""), tuple(json.loads(characters)), token, str(seat))
        for role, name, campaign, characters, token, seat in database.execute(sql, [value])
    ]
    return [seat if seat.role is Role.GM else _with_sittings(database, seat) for seat in seats]


def _with_sittings(database: Database, seat: Seat) -> Seat:
    rows = database.execute(
        "SELECT id, holds, finished, campaign IS NOT NULL FROM sittings JOIN fights ON id = sittings.fight"
        " LEFT JOIN campaign_fights ON campaign_fights.fight = id WHERE seat = ? ORDER BY id",
        [seat.id],
    )
    sittings = {str(row[0]): tuple(json.loads(row[1])) for row in rows}
    if not seat.campaign:
        return replace(seat, sittings=sittings, fight=next(reversed(sittings), ""))
    # A try that was just for fun, and was left unfinished, gives way to whatever is played after it.
    playing = [str(row[0]) for row in rows if not row[2] and (row[3] or row is rows[-1])]
    own = [fight for fight in playing if sittings[fight]]
    return replace(seat, sittings=sittings, fight=(own or playing or [""])[-1])


def save_seat(database: Database, seat: Seat) -> Seat:
    """With its sittings. Gives it with its id, which is new if it had none."""
    row = [seat.token, seat.name, seat.role, seat.campaign or None, json.dumps(seat.characters)]
    if seat.id:
        sql = "UPDATE seats SET (token, name, role, campaign, characters) = (?, ?, ?, ?, ?) WHERE id = ?"
        database.execute(sql, [*row, seat.id])
    else:
        seat = replace(seat, id=database.insert("INSERT INTO seats VALUES (NULL, ?, ?, ?, ?, ?)", row))
    for fight, holds in seat.sittings.items():
        sit(database, seat, fight, holds)
    return seat


def sit(database: Database, seat: Seat, fight: str, holds: tuple[str, ...]) -> None:
    database.execute("REPLACE INTO sittings VALUES (?, ?, ?)", [seat.id, fight, json.dumps(holds)])


def delete_seat(database: Database, seat: Seat) -> None:
    database.execute("DELETE FROM seats WHERE id = ?", [seat.id])


def delete_stranded_seats(database: Database) -> None:
    """Those with no campaign and no fight left."""
    sql = "DELETE FROM seats WHERE role != ? AND campaign IS NULL AND id NOT IN (SELECT seat FROM sittings)"
    database.execute(sql, [Role.GM])


def fingerprint(database: Database) -> str:
    """Differs whenever any seat does, or where it leads."""
    sql = (
        "SELECT (SELECT group_concat(token) FROM seats), (SELECT count(*) FROM sittings),"
        " (SELECT group_concat(seat || fight || holds) FROM sittings JOIN fights ON id = fight"
        " WHERE NOT finished)"
    )
    return str(database.execute(sql))
