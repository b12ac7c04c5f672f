"""Who plays whom in a channel. A user who is given a character is a seat, like any other player."""

from dataclasses import dataclass, replace

from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.errors import Stale
from roundkeeper.service.channels.venues import Channel, Venue
from roundkeeper.service.library import Library, Seat
from roundkeeper.service.plan import Errand
from roundkeeper.service.players import MOST_KNOCKING, SeatPlayer
from roundkeeper.service.seats import AddSeat, ChangeSeat, seat_name
from roundkeeper.store.campaigns import change_ways
from roundkeeper.store.channels import ChannelPost, Claim, set_seat_user
from roundkeeper.store.posts import Outbox
from roundkeeper.store.seats import delete_seat
from roundkeeper.text.posts.markup import MARKDOWN

_MOST_CLAIMS_EACH = 4


@dataclass(frozen=True)
class Part:
    """Somebody in the party whom a user can play."""

    name: str
    character: int = 0
    """Its id in the campaign, if it has one."""
    who: str = ""
    """Its id in the present fight, if it is there."""

    @property
    def key(self) -> str:
        return f"#{self.character}" if self.character else self.who

    def holders(self, venue: Venue) -> list[Seat]:
        if self.character:
            return [seat for seat in venue.seats if self.character in seat.characters]
        return [seat for seat in venue.seats if self.who in seat.sittings.get(venue.gm.fight, ())]


def parts(venue: Venue) -> list[Part]:
    fight, campaign = venue.fight, venue.campaign
    cast = campaign.link(fight.id).cast if campaign and fight else {}
    cards = fight.view(SPECTATOR).cards if fight and not (venue.channel.campaign and fight.finished) else []
    here = [Part(card.name, cast.get(card.id, 0), card.id) for card in cards if card.side == PARTY]
    party = campaign.party if campaign and venue.channel.campaign else []
    return here + [Part(one.name, one.id) for one in party if all(one.id != it.character for it in here)]


def _part(venue: Venue, key: str) -> Part:
    for part in parts(venue):
        if part.key == key:
            return part
    raise Stale("That character is no longer in the party.")


def _set_part(venue: Venue, seat: Seat | None, name: str, part: Part, plays: bool, now: float) -> str:
    """Give a seat the part, or take it away. With no seat, it makes one."""
    read, gm = venue.read, venue.gm
    if part.character and venue.campaign:
        kept = [one for one in (seat.characters if seat else ()) if one != part.character]
        played = kept + [part.character] * plays
        names = [one.name for one in venue.campaign.roster.characters if one.id in played]
        return SeatPlayer(names, name, seat.id if seat else "").commit(read, replace(gm, fight=""), now)
    present = {who.id for who in read.fight(gm.fight).everyone if not who.removed and who.id != part.who}
    holds = [who for who in (seat.sittings[gm.fight] if seat else ()) if who in present] + [part.who] * plays
    return (ChangeSeat(seat.id, holds, name) if seat else AddSeat(holds, name)).commit(read, gm, now)


def _set_ping(venue: Venue, part: Part, user: str) -> None:
    """A webhook then pings the same person."""
    database = venue.read.database
    if part.who:
        Outbox(database, venue.gm.fight).set_user(part.who, user)
    if part.character:
        ping = {str(part.character): user}
        change_ways(database, venue.gm.campaign, lambda ways: replace(ways, pings=ways.pings | ping))


def _seat_to_join(venue: Venue, user: str, part: Part) -> Seat | None:
    """Their own; or else the link that the character has already, unless it is another user's."""
    return venue.seat_of(user) or next(
        (one for one in part.holders(venue) if one.id not in venue.users), None
    )


@dataclass(frozen=True)
class GivePart(Errand[str]):
    """It is taken from whoever else played it."""

    channel: Channel
    user: str
    name: str
    part: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        venue = Venue(read, self.channel)
        part = _part(venue, self.part)
        seat, name = _seat_to_join(venue, self.user, part), seat_name(self.name, "A player")
        for other in part.holders(venue):
            if other != seat:
                _set_part(venue, other, other.name, part, False, now)
        set_seat_user(read.database, _set_part(venue, seat, name, part, True, now), self.user)
        _set_ping(venue, part, self.user)
        for number, claim in venue.rows.claims().items():
            if (claim.user, claim.part) == (self.user, self.part):
                venue.rows.delete_claim(number)
        words = f"plays {MARKDOWN.bold(part.name)}."
        venue.rows.add_post(ChannelPost(f"<@{self.user}> {words}", [self.user], invites=True))
        return f"{name} plays {part.name}."


@dataclass(frozen=True)
class ClaimPart(Errand[str]):
    """Ask the GM for a character. It gives the character's name."""

    roles = tuple(Role)
    channel: Channel
    user: str
    name: str
    part: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        venue = Venue(read, self.channel)
        part, waiting = _part(venue, self.part), venue.rows.claims().values()
        own, holders = [one.part for one in waiting if one.user == self.user], part.holders(venue)
        if venue.seat_of(self.user) in holders:
            raise Stale(f"You play {part.name} already.")
        if self.part in own:
            return part.name
        if len(own) >= _MOST_CLAIMS_EACH or len(waiting) >= MOST_KNOCKING:
            raise Malformed("Too many claims are waiting already. Ask the GM to answer them first.")
        words = [f"<@{self.channel.gm}>: <@{self.user}> asks to play {MARKDOWN.bold(part.name)}."]
        for seat in holders[:3]:
            is_joined = seat == _seat_to_join(venue, self.user, part)
            result = (
                "They would share the seat of {}, with all that it plays."
                if is_joined
                else "{} would lose it."
            )
            words.append(result.format(MARKDOWN.escape(seat.name)))
        claim = venue.rows.add_claim(Claim(self.user, self.name, self.part))
        venue.rows.add_post(ChannelPost(" ".join(words), [self.channel.gm], claim=claim))
        return part.name


@dataclass(frozen=True)
class AnswerClaim(Errand[str]):
    channel: Channel
    claim: str
    allow: bool

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        venue = Venue(read, self.channel)
        claim = venue.rows.claims().get(self.claim)
        if claim is None:
            raise Stale("That claim has been answered already.")
        if self.allow:
            return GivePart(self.channel, claim.user, claim.name, claim.part).commit(read, actor, now)
        venue.rows.delete_claim(self.claim)
        venue.rows.add_post(ChannelPost(f"<@{claim.user}>, the GM has turned down your claim.", [claim.user]))
        return f"{claim.name} is turned down."


@dataclass(frozen=True)
class Unseat(Errand[str]):
    """Revoke a user's seat, and with it their link. Their characters stay."""

    channel: Channel
    user: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        venue = Venue(read, self.channel)
        seat = venue.seat_of(self.user)
        if seat is None:
            raise NotFound("They play nobody here.")
        for part in parts(venue):
            if seat in part.holders(venue):
                _set_ping(venue, part, "")
        delete_seat(read.database, seat)
        return f"{seat.name} no longer plays here, and their link is revoked."
