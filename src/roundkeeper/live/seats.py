"""Seats at a fight, each opened by a token that cannot be guessed."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.engine.limits import LONGEST_NAME, MOST_COMBATANTS
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.views import GM, Viewer
from roundkeeper.live.edits import find_combatant
from roundkeeper.live.reader import FightReader
from roundkeeper.live.replies import tidy_text
from roundkeeper.store import seats as rows
from roundkeeper.store.database import Database
from roundkeeper.store.seats import SeatRow as Seat

__all__ = ["Seat", "Seats", "find_seat", "gm_seat", "renew", "viewer_of"]

MOST_SEATS = MOST_COMBATANTS + 1


def _new_token() -> str:
    """128 bits, in letters and digits alone, so that no chat program reads a link as markup."""
    return secrets.token_hex(16)


def viewer_of(seat: Seat) -> Viewer:
    return Viewer(holds=seat.holds) if seat.fight else GM


def find_seat(database: Database, token: str) -> Seat | None:
    return rows.with_token(database, token) if token.isascii() and token.isalnum() else None


def gm_seat(database: Database) -> Seat:
    """The one seat that opens every fight; made when it is first needed."""
    with database.transaction():
        return next(iter(rows.at_fight(database, "")), None) or rows.insert(
            database, _new_token(), "", "GM", ()
        )


def renew(database: Database, seat: Seat) -> Seat:
    """Revoke a seat's link, and give it another."""
    renewed = replace(seat, token=_new_token())
    rows.update(database, renewed)
    return renewed


class Seats:
    """The players' and spectators' seats at one fight. They are no part of its history or its export."""

    def __init__(self, fight: FightReader) -> None:
        self._fight = fight
        self._database = fight.database

    def all(self) -> list[Seat]:
        return rows.at_fight(self._database, self._fight.id)

    def find(self, seat_id: str) -> Seat:
        for seat in self.all():
            if seat.id == seat_id:
                return seat
        raise NotFound(f"This fight has no seat '{seat_id[:40]}'.")

    def _describe(self, holds: Sequence[str], name: str) -> tuple[str, tuple[str, ...]]:
        state = self._fight.state()
        held = {who.id: who.name for who in (find_combatant(state, one) for one in holds)}
        name = tidy_text(name) or ", ".join(held.values()) or "Spectator"
        return name[:LONGEST_NAME], tuple(held)

    def add(self, holds: Sequence[str] = (), name: str = "") -> Seat:
        """A seat for these combatants, by id or name; with none, a spectator's."""
        with self._database.transaction():
            if len(self.all()) >= MOST_SEATS:
                raise Malformed(f"A fight has at most {MOST_SEATS} seats.")
            return rows.insert(self._database, _new_token(), self._fight.id, *self._describe(holds, name))

    def fill(self) -> list[Seat]:
        """Add a seat for each character that has none, and a spectator's if there is none."""
        with self._database.transaction():
            seats = self.all()
            held = {one for seat in seats for one in seat.holds}
            for who in self._fight.state().combatants():
                if who.side == PARTY and who.present() and who.id not in held:
                    self.add([who.id])
            if all(seat.holds for seat in seats):
                self.add()
            return self.all()

    def change(self, seat_id: str, holds: Sequence[str], name: str = "") -> Seat:
        """Its link stays the same."""
        name, held = self._describe(holds, name)
        changed = replace(self.find(seat_id), name=name, holds=held)
        rows.update(self._database, changed)
        return changed

    def revoke(self, seat_id: str) -> None:
        rows.delete(self._database, self.find(seat_id))

    def take_from(self, other_fight: str) -> None:
        """Bring over another fight's seats, links and all. A player with no character here stays."""
        here = {who.id for who in self._fight.state().combatants() if who.side == PARTY and not who.removed}
        with self._database.transaction():
            for seat in rows.at_fight(self._database, other_fight) if other_fight else ():
                holds = tuple(one for one in seat.holds if one in here)
                if holds or not seat.holds:
                    rows.update(self._database, replace(seat, fight=self._fight.id, holds=holds))
