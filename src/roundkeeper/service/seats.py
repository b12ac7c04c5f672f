"""Seats at a fight, each opened by a token that cannot be guessed. They are no part of its history or export.

A command about one seat gives its id.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import LONGEST_NAME, MOST_COMBATANTS
from roundkeeper.engine.state import PARTY, State
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.edits import find_combatant
from roundkeeper.live.replies import tidy_text
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand
from roundkeeper.store.seats import Seat, delete_seat, find_seats, new_token, save_seat

MOST_SEATS = MOST_COMBATANTS + 1


def _seat_for(fight: Snapshot, holds: Sequence[str], name: str = "") -> Seat:
    if len(holds) > MOST_COMBATANTS:
        raise Malformed(f"A seat holds at most {MOST_COMBATANTS} combatants.")
    held = {who.id: who.name for who in (find_combatant(fight.position.state, one) for one in holds)}
    name = tidy_text(name) or ", ".join(held.values()) or "Spectator"
    return Seat(Role.PLAYER if held else Role.SPECTATOR, name[:LONGEST_NAME], fight.id, tuple(held))


@dataclass(frozen=True)
class AddSeat(Errand[str]):
    """A seat for one or more characters, or for a spectator."""

    holds: list[str] = field(default_factory=list)
    """Combatants, by id or name. With none, it is a spectator's seat."""
    name: str = ""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        if len(read.seats(actor.fight)) >= MOST_SEATS:
            raise Malformed(f"A fight has at most {MOST_SEATS} seats.")
        return save_seat(read.database, _seat_for(read.fight(actor.fight), self.holds, self.name))


@dataclass(frozen=True)
class FillSeats(Errand[str]):
    """Add a seat for each character that has none, and a spectator's if there is none."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        seats, everyone = read.seats(actor.fight), read.fight(actor.fight).position.state.combatants()
        held = {one for seat in seats for one in seat.holds}
        wanted = [[who.id] for who in everyone if who.side == PARTY and who.present() and who.id not in held]
        for holds in wanted + ([[]] if all(seat.holds for seat in seats) else []):
            AddSeat(holds).commit(read, actor, now)
        return ""


@dataclass(frozen=True)
class ChangeSeat(Errand[str]):
    """Change whom a seat holds. Its link stays the same."""

    seat: str
    holds: list[str]
    name: str = ""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        old = read.seat(actor.fight, self.seat)
        new = _seat_for(read.fight(actor.fight), self.holds, self.name)
        return save_seat(read.database, replace(new, id=old.id, token=old.token))


@dataclass(frozen=True)
class RenewSeat(Errand[str]):
    """Revoke a seat's link, and give it another."""

    seat: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        return save_seat(read.database, replace(read.seat(actor.fight, self.seat), token=new_token()))


@dataclass(frozen=True)
class RevokeSeat(Errand[str]):
    seat: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        delete_seat(read.database, read.seat(actor.fight, self.seat))
        return self.seat


@dataclass(frozen=True)
class SeatTheGm(Errand[str]):
    """The one seat that opens every fight, which is made when it is first wanted."""

    renew: bool = False

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        seat = next(iter(find_seats(read.database, "role", Role.GM.value)), Seat(Role.GM, "GM"))
        return save_seat(read.database, replace(seat, token=new_token()) if self.renew else seat)


def bring_seats(read: Library, earlier: str, fight_id: str, state: State) -> None:
    """Move seats to another fight, links and all. A player with no character there stays."""
    there = {who.id for who in state.combatants() if who.side == PARTY and not who.removed}
    for seat in read.seats(earlier):
        holds = tuple(one for one in seat.holds if one in there)
        if holds or seat.role is Role.SPECTATOR:
            save_seat(read.database, replace(seat, fight=fight_id, holds=holds))
