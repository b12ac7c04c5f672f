"""Seats, each opened by a token that cannot be guessed. A command about one seat gives its id.

A seat sits at every fight that its person has been to. One that belongs to a campaign holds characters, and
so sits at all of the campaign's fights, with whichever of its characters went.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import LONGEST_NAME, MOST_COMBATANTS
from roundkeeper.engine.state import PARTY, State
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.edits import find_combatant
from roundkeeper.live.free_text import tidy_text
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand
from roundkeeper.store.seats import Seat, delete_seat, find_seats, new_token, save_seat, sit

MOST_SEATS = MOST_COMBATANTS + 1


def seat_name(given: str, otherwise: str) -> str:
    return (tidy_text(given) or otherwise)[:LONGEST_NAME]


def require_room(seats: Sequence[Seat]) -> None:
    if len(seats) >= MOST_SEATS:
        raise Malformed(f"A table has at most {MOST_SEATS} seats.")


def _parts(cast: Mapping[str, int], seat: Seat) -> tuple[str, ...]:
    return tuple(who for who, character in cast.items() if character in seat.characters)


def seat_in(read: Library, campaign: Campaign, seat: Seat) -> str:
    """Save a seat as the campaign's. What it held in a finished fight stays as it was."""
    sittings = dict(seat.sittings)
    for fight in campaign.fights:
        if not fight.finished or not sittings.get(fight.id):
            others = [who for who in sittings.get(fight.id, ()) if who not in fight.link.cast]
            sittings[fight.id] = (*_parts(fight.link.cast, seat), *others)
    return save_seat(read.database, replace(seat, campaign=campaign.id, sittings=sittings)).id


def _seat_at(read: Library, fight_id: str, seat: Seat, holds: Sequence[str], name: str) -> str:
    if len(holds) > MOST_COMBATANTS:
        raise Malformed(f"A seat holds at most {MOST_COMBATANTS} combatants.")
    fight, campaign = read.fight(fight_id), read.campaign_of(fight_id)
    held = {who.id: who.name for who in (find_combatant(fight.position.state, one) for one in holds)}
    cast = campaign.link(fight.id).cast if campaign else {}
    characters = [one for one in seat.characters if one not in cast.values()]
    characters += [cast[who] for who in held if who in cast]
    seat = replace(
        seat,
        role=Role.PLAYER if held or characters else Role.SPECTATOR,
        name=seat_name(name, ", ".join(held.values()) or "Spectator"),
        characters=tuple(characters),
        sittings=seat.sittings | {fight.id: tuple(held)},
    )
    return seat_in(read, campaign, seat) if campaign else save_seat(read.database, seat).id


@dataclass(frozen=True)
class AddSeat(Errand[str]):
    """A seat for one or more characters, or for a spectator. At a campaign's fight, it joins the campaign."""

    holds: list[str] = field(default_factory=list)
    """Combatants, by id or name. With none, it is a spectator's seat."""
    name: str = ""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        require_room(read.seats(actor))
        return _seat_at(read, actor.fight, Seat(Role.SPECTATOR, ""), self.holds, self.name)


@dataclass(frozen=True)
class FillSeats(Errand[str]):
    """Add a seat for each character that has none, and a spectator's if there is none."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        seats, everyone = read.seats(actor), read.fight(actor.fight).position.state.combatants()
        held = {one for seat in seats for one in seat.sittings[actor.fight]}
        wanted = [[who.id] for who in everyone if who.side == PARTY and who.present() and who.id not in held]
        for holds in wanted + ([[]] if all(seat.role is Role.PLAYER for seat in seats) else []):
            AddSeat(holds).commit(read, actor, now)
        return ""


@dataclass(frozen=True)
class ChangeSeat(Errand[str]):
    """Change whom a seat holds. Its link stays the same."""

    seat: str
    holds: list[str]
    name: str = ""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        seat = read.seat(actor, self.seat)
        return _seat_at(read, actor.fight, seat, self.holds, self.name or (seat.campaign and seat.name))


@dataclass(frozen=True)
class RenewSeat(Errand[str]):
    """Revoke a seat's link, and give it another."""

    seat: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        return save_seat(read.database, replace(read.seat(actor, self.seat), token=new_token())).id


@dataclass(frozen=True)
class RevokeSeat(Errand[str]):
    seat: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        delete_seat(read.database, read.seat(actor, self.seat))
        return self.seat


@dataclass(frozen=True)
class SeatTheGm(Errand[str]):
    """The one seat that opens every fight, which is made when it is first wanted."""

    renew: bool = False

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        seat = next(iter(find_seats(read.database, "role", Role.GM)), Seat(Role.GM, "GM"))
        return save_seat(read.database, replace(seat, token=new_token()) if self.renew else seat).id


def bring_seats(read: Library, earlier: str, fight_id: str, state: State, is_same: bool) -> None:
    """Seat those of one fight at another. Only if it `is_same` encounter does anybody keep an enemy."""
    there = {who.id for who in state.combatants() if (is_same or who.side == PARTY) and not who.removed}
    campaign = read.campaign_of(fight_id)
    cast = campaign.link(fight_id).cast if campaign else {}
    for seat in find_seats(read.database, "fight", earlier):
        holds = tuple(one for one in seat.sittings[earlier] if one in there)
        if campaign is None or (is_same and seat.campaign):
            sit(read.database, seat, fight_id, holds)
        elif not seat.campaign:
            seat_in(
                read, campaign, replace(seat, characters=tuple(cast[who] for who in holds if who in cast))
            )


def seat_players(read: Library, campaign_id: str, fight_id: str, cast: Mapping[str, int]) -> None:
    for seat in read.players(campaign_id):
        sit(read.database, seat, fight_id, _parts(cast, seat))


def hand_over(read: Library, fight_id: str, joined: Mapping[str, int]) -> None:
    """Whoever played a newcomer in a fight plays the character that it has become."""
    for seat in find_seats(read.database, "fight", fight_id) if joined else ():
        gained = [joined[who] for who in seat.sittings[fight_id] if who in joined]
        save_seat(read.database, replace(seat, characters=(*seat.characters, *gained)))
