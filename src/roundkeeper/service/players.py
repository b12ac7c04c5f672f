"""A campaign's players: giving out characters and links, and letting in those who were invited."""

from dataclasses import dataclass, field, replace
from typing import Literal

from roundkeeper.engine.errors import Malformed
from roundkeeper.live.actor import Actor, Role
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand
from roundkeeper.service.seats import require_room, seat_in, seat_name
from roundkeeper.store.campaigns import change_ways
from roundkeeper.store.seats import Seat, save_seat

MOST_KNOCKING = 20


@dataclass(frozen=True)
class SeatPlayer(Errand[str]):
    """Add a player, change whom one plays, or let in one who is waiting. It gives the seat's id."""

    characters: list[str] = field(default_factory=list)
    """By name. A player with none can make one."""
    name: str = ""
    seat: str = ""
    """Empty for a new player."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        campaign = read.campaign(actor.campaign)
        seat = read.seat(actor, self.seat) if self.seat else Seat(Role.PLAYER, "")
        if seat.role is Role.INVITED:
            raise Malformed("That is the invitation, which plays nobody.")
        if not self.seat:
            require_room(read.seats(actor))
        played = {one.id: one.name for one in map(campaign.character, self.characters)}
        name = seat_name(self.name, seat.name or ", ".join(played.values()) or "A player")
        return seat_in(read, campaign, replace(seat, role=Role.PLAYER, name=name, characters=tuple(played)))


@dataclass(frozen=True)
class FillPlayers(Errand[str]):
    """Add a player for each character of the party who has none."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        played = {one for seat in read.seats(actor) for one in seat.characters}
        for character in read.campaign(actor.campaign).party:
            if character.id not in played:
                SeatPlayer([character.name]).commit(read, actor, now)
        return ""


@dataclass(frozen=True)
class Invite(Errand[str]):
    """One link for the whole group, with which each asks to be let in. It gives the seat's id."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        new = Seat(Role.INVITED, "The invitation", read.campaign(actor.campaign).id)
        return save_seat(
            read.database, next((one for one in read.seats(actor) if one.role is new.role), new)
        ).id


@dataclass(frozen=True)
class Knock(Errand[str]):
    """Ask to be let in. It gives the token of a link of one's own, which opens nothing until then."""

    roles = (Role.INVITED,)
    name: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        if not (name := seat_name(self.name, "")):
            raise Malformed("Give your name, so that the GM knows who is asking.")
        if sum(seat.role is Role.KNOCKING for seat in read.seats(actor)) >= MOST_KNOCKING:
            raise Malformed(f"{MOST_KNOCKING} people are waiting already. Ask the GM to answer them first.")
        return save_seat(read.database, Seat(Role.KNOCKING, name, actor.campaign)).token


@dataclass(frozen=True)
class SetApproval(Errand[str]):
    """Say which of the players' changes wait for the GM."""

    approval: Literal["none", "edits", "all"]
    """`edits` are new characters and changes to a sheet by hand, as against those that the rules check."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        campaign = read.campaign(actor.campaign)
        change_ways(read.database, campaign.id, lambda ways: replace(ways, approval=self.approval))
        return self.approval
