"""The rows of Discord's channels: what is played in each, what it has been told, and who plays there."""

from dataclasses import dataclass, field, replace

from roundkeeper.live.records import Reply
from roundkeeper.store.database import Database
from roundkeeper.store.encoding import decoding, from_json, to_json


@dataclass(frozen=True)
class Channel:
    """It has a campaign or a fight, and never both."""

    id: str
    server: str
    gm: str
    campaign: str = ""
    fight: str = ""


@dataclass(frozen=True)
class Told:
    """What a channel has heard of the fight that it follows."""

    fight: str = ""
    lines: list[str] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)
    round: int = 0
    finished: bool = False


@dataclass(frozen=True)
class Shown:
    """The message that shows the state."""

    message: str = ""
    digest: str = ""
    period: str = ""
    """The fight and round in which it was posted."""


@dataclass(frozen=True)
class ChannelPost:
    content: str
    pings: list[str] = field(default_factory=list)
    invites: bool = False
    """It says who is awaited, and so has the button to act with."""
    claim: str = ""
    """The id of the claim that it puts to the GM."""
    id: str = ""


@dataclass(frozen=True)
class Claim:
    user: str
    name: str
    part: str


@dataclass(frozen=True)
class Drafting:
    """A user's queued turn, or their answers to an activity, so far."""

    of: str
    """What it was begun for, such as a fight. It is void for anything else."""
    moves: list[Reply] = field(default_factory=list)
    fallback: list[Reply] = field(default_factory=list)
    bot: bool = False
    activity: str = ""
    who: str = ""


def find_channels(database: Database) -> list[Channel]:
    sql = "SELECT id, server, gm, ifnull(campaign || '', ''), ifnull(fight || '', '') FROM channels"
    return [Channel(*row) for row in database.execute(sql)]


def save_channel(database: Database, channel: Channel) -> None:
    database.execute(
        "INSERT INTO channels (id, server, gm, campaign, fight) VALUES (?, ?, ?, ?, ?) ON CONFLICT (id)"
        " DO UPDATE SET gm = excluded.gm, campaign = excluded.campaign, fight = excluded.fight",
        [channel.id, channel.server, channel.gm, channel.campaign or None, channel.fight or None],
    )


def seat_users(database: Database) -> dict[str, str]:
    """By seat."""
    return {str(seat): user for seat, user in database.execute("SELECT seat, user FROM seat_users")}


def set_seat_user(database: Database, seat: str, user: str) -> None:
    database.execute("REPLACE INTO seat_users VALUES (?, ?)", [seat, user])


class ChannelRows:
    """The caller holds a transaction around whatever must go together."""

    def __init__(self, database: Database, channel: str) -> None:
        self._database = database
        self._channel = channel

    def _run(self, sql: str, *values: object) -> list[tuple[str, ...]]:
        """The channel's id is the last parameter."""
        return self._database.execute(sql, [*values, self._channel])

    def delete(self) -> None:
        self._run("DELETE FROM channels WHERE id = ?")

    def told(self) -> Told:
        rows = self._run("SELECT told FROM channels WHERE id = ?")
        with decoding("A Discord channel"):
            return from_json(Told, rows[0][0]) if rows else Told()

    def shown(self) -> Shown:
        rows = self._run("SELECT shown FROM channels WHERE id = ?")
        with decoding("A Discord channel"):
            return from_json(Shown, rows[0][0]) if rows else Shown()

    def set_told(self, told: Told) -> None:
        self._run("UPDATE channels SET told = ? WHERE id = ?", to_json(Told, told))

    def set_shown(self, shown: Shown) -> None:
        self._run("UPDATE channels SET shown = ? WHERE id = ?", to_json(Shown, shown))

    def posts(self) -> list[ChannelPost]:
        rows = self._run("SELECT id, record FROM channel_posts WHERE channel = ? ORDER BY id")
        with decoding("A post to Discord"):
            return [replace(from_json(ChannelPost, record), id=str(number)) for number, record in rows]

    def add_post(self, post: ChannelPost) -> None:
        sql = "INSERT INTO channel_posts (record, channel) SELECT ?, id FROM channels WHERE id = ?"
        self._run(sql, to_json(ChannelPost, post))

    def delete_post(self, post: str) -> None:
        self._run("DELETE FROM channel_posts WHERE id = ? AND channel = ?", post)

    def claims(self) -> dict[str, Claim]:
        rows = self._run("SELECT id, user, name, part FROM claims WHERE channel = ?")
        return {str(number): Claim(*rest) for number, *rest in rows}

    def add_claim(self, claim: Claim) -> str:
        sql = "INSERT INTO claims (user, name, part, channel) VALUES (?, ?, ?, ?)"
        return self._database.insert(sql, [claim.user, claim.name, claim.part, self._channel])

    def delete_claim(self, claim: str) -> None:
        self._run("DELETE FROM claims WHERE id = ? AND channel = ?", claim)

    def draft(self, user: str, subject: str) -> Drafting | None:
        sql = "SELECT record FROM channel_drafts WHERE user = ? AND subject = ? AND channel = ?"
        rows = self._run(sql, user, subject)
        with decoding("A draft in Discord"):
            return from_json(Drafting, rows[0][0]) if rows else None

    def set_draft(self, user: str, subject: str, draft: Drafting | None) -> None:
        if draft is None:
            self._run(
                "DELETE FROM channel_drafts WHERE user = ? AND subject = ? AND channel = ?", user, subject
            )
        else:
            sql = "REPLACE INTO channel_drafts SELECT id, ?, ?, ? FROM channels WHERE id = ?"
            self._run(sql, user, subject, to_json(Drafting, draft))
