"""A channel with all that is played in it, and tying the two together."""

from dataclasses import dataclass, replace
from functools import cached_property

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library, Seat
from roundkeeper.service.plan import Errand
from roundkeeper.store.channels import Channel, ChannelRows, find_channels, save_channel, seat_users

__all__ = ["Channel", "Tie", "Untie", "Venue", "channels", "find_venue", "venue_at"]


def channels(read: Library) -> list[Channel]:
    return find_channels(read.database)


class Venue:
    """It reads each thing once, so make a new one whenever anything changes."""

    def __init__(self, read: Library, channel: Channel) -> None:
        self.read = read
        self.channel = channel
        self.rows = ChannelRows(read.database, channel.id)

    @cached_property
    def campaign(self) -> Campaign | None:
        if self.channel.campaign:
            return self.read.campaign(self.channel.campaign)
        return self.read.campaign_of(self.channel.fight)

    @cached_property
    def fights(self) -> list[str]:
        """Oldest first. A campaign's fight that has a channel of its own is played only there."""
        if self.channel.fight or self.campaign is None:
            return [self.channel.fight]
        elsewhere = {one.fight for one in channels(self.read)}
        return [one.id for one in self.campaign.fights if one.id not in elsewhere]

    @cached_property
    def fight(self) -> Snapshot | None:
        return self.read.fight(self.fights[-1]) if self.fights else None

    @property
    def gm(self) -> Actor:
        return Actor(
            Role.GM, self.fights[-1] if self.fights else "", self.campaign.id if self.campaign else ""
        )

    @cached_property
    def seats(self) -> list[Seat]:
        return self.read.seats(Actor(Role.GM, self.channel.fight, self.channel.campaign))

    @cached_property
    def users(self) -> dict[str, str]:
        """By seat."""
        return seat_users(self.read.database)

    def seat_of(self, user: str) -> Seat | None:
        return next((seat for seat in self.seats if self.users.get(seat.id) == user), None)

    def players(self, fight: str) -> dict[str, str]:
        """The user who answers for each combatant that has one."""
        seated = [seat for seat in self.seats if seat.id in self.users]
        return {who: self.users[seat.id] for seat in seated for who in seat.sittings.get(fight, ())}

    def actor(self, user: str) -> Actor:
        """Of anybody but the GM. Whoever can read the channel may watch."""
        seat, fight = self.seat_of(user), self.gm.fight
        if seat is None:
            return replace(self.gm, role=Role.SPECTATOR, name="A spectator")
        return seat.at(fight) if fight in seat.sittings else replace(seat.actor, fight=fight)


def find_venue(read: Library, channel: str) -> Venue | None:
    return next((Venue(read, one) for one in channels(read) if one.id == channel), None)


def venue_at(read: Library, server: str, channel: str) -> Venue:
    venue = find_venue(read, channel)
    if venue is None or venue.channel.server != server:
        raise NotFound("Nothing is played in this channel. The GM begins with `/gm start` or `/gm tie`.")
    return venue


@dataclass(frozen=True)
class Tie(Errand[str]):
    """Play a campaign or a fight in a channel, in place of whatever was played there."""

    channel: Channel
    move: bool = False
    """Take it from another server. Within one server it always moves."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        channel, venue = self.channel, Venue(read, self.channel)
        for other in channels(read):
            is_same = (other.campaign, other.fight) == (channel.campaign, channel.fight)
            theirs, is_abroad = Venue(read, other).gm.campaign, other.server != channel.server
            is_related = is_same or (bool(theirs) and theirs == venue.gm.campaign)
            if is_related and is_abroad and not self.move:
                raise Malformed("That is being played in another server. To bring it here, add `move: True`.")
            if other.id != channel.id and (is_same or (is_related and is_abroad)):
                ChannelRows(read.database, other.id).delete()
        before = find_venue(read, channel.id)
        if before is not None and (before.channel.campaign, before.channel.fight) != (
            channel.campaign,
            channel.fight,
        ):
            # A part means something else at another table.
            for claim in venue.rows.claims():
                venue.rows.delete_claim(claim)
        save_channel(read.database, channel)
        return channel.id


@dataclass(frozen=True)
class Untie(Errand[str]):
    """The players keep their seats, for whichever channel comes next."""

    channel: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        ChannelRows(read.database, self.channel).delete()
        return self.channel
