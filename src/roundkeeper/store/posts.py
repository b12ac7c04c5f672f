"""The rows of play by post: webhooks and their waiting posts, deadlines, and what each reader has seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from roundkeeper.store.database import Database


@dataclass(frozen=True)
class HookStatus:
    """All that may be shown of a webhook."""

    on: bool
    notice: str
    waiting: int
    refused: int


@dataclass(frozen=True)
class Post:
    id: int
    fight: str
    address: str = field(repr=False)
    content: str
    pings: list[str]
    failures: int


@dataclass(frozen=True)
class Backlog:
    fight: str
    posts: int
    ready: float
    """When the next may be tried."""
    failures: int


def is_followed(database: Database, fight_id: str) -> bool:
    """Whether any webhook or returning reader needs to hear of a change."""
    sql = (
        "SELECT EXISTS (SELECT 1 FROM webhooks WHERE fight = ? AND address != '')"
        " OR EXISTS (SELECT 1 FROM visits WHERE fight = ?)"
    )
    return bool(database.value(sql, [fight_id, fight_id]))


class Outbox:
    """One fight's webhook. The caller holds a transaction around whatever must go together."""

    def __init__(self, database: Database, fight_id: str) -> None:
        self.database = database
        self.fight = fight_id

    def status(self) -> HookStatus | None:
        """None if the fight has no webhook, dead or alive."""
        rows = self.database.execute(
            "SELECT address != '', notice,"
            " count(id) FILTER (WHERE NOT refused), count(id) FILTER (WHERE refused)"
            " FROM webhooks LEFT JOIN posts USING (fight) WHERE fight = ? GROUP BY fight",
            [self.fight],
        )
        return HookStatus(bool(rows[0][0]), *rows[0][1:]) if rows else None

    def open(self, address: str) -> None:
        """Posts that wait for an earlier address go to this one."""
        self.database.execute(
            "INSERT INTO webhooks (fight, address) VALUES (?, ?) ON CONFLICT (fight) DO UPDATE"
            " SET address = excluded.address, notice = '', not_before = 0, failures = 0",
            [self.fight, address],
        )

    def remove(self) -> None:
        self.database.execute("DELETE FROM webhooks WHERE fight = ?", [self.fight])

    def add(self, content: str, pings: Sequence[str] = ()) -> None:
        sql = "INSERT INTO posts (fight, content, pings) VALUES (?, ?, ?)"
        self.database.execute(sql, [self.fight, content, " ".join(pings)])

    def users(self) -> dict[str, str]:
        """The Discord user to ping for each combatant."""
        return dict(
            self.database.execute("SELECT who, user FROM discord_users WHERE fight = ?", [self.fight])
        )

    def set_user(self, who: str, user: str) -> None:
        self.database.execute("DELETE FROM discord_users WHERE fight = ? AND who = ?", [self.fight, who])
        if user:
            self.database.execute("INSERT INTO discord_users VALUES (?, ?, ?)", [self.fight, who, user])

    def keep_for_campaign(self, address: str) -> None:
        """If the fight is a campaign's, its later fights post there too; or if it is empty, nowhere."""
        own = "SELECT campaign FROM campaign_fights WHERE fight = ?"
        sql = f"UPDATE campaigns SET webhook = ? WHERE id = ({own})"
        self.database.execute(sql, [address, self.fight])

    def campaigns_address(self) -> str:
        sql = "SELECT webhook FROM campaigns JOIN campaign_fights ON id = campaign WHERE fight = ?"
        return str(self.database.value(sql, [self.fight]) or "")

    def claim(self, now: float, until: float) -> Post | None:
        """The oldest waiting post, if it may go now. No other program gets one until `release`."""
        rows = self.database.execute(
            "SELECT id, address, content, pings, failures FROM posts JOIN webhooks USING (fight)"
            " WHERE fight = ? AND NOT refused AND address != '' AND max(not_before, leased_until) <= ?"
            " ORDER BY id LIMIT 1",
            [self.fight, now],
        )
        if not rows:
            return None
        self.database.execute("UPDATE webhooks SET leased_until = ? WHERE fight = ?", [until, self.fight])
        number, address, content, pings, failures = rows[0]
        return Post(number, self.fight, address, content, pings.split(), failures)

    def release(self, post: Post, not_before: float = 0, failures: int = 0, notice: str = "") -> None:
        """What is said of one address does not hold for another that has been set meanwhile."""
        self.database.execute("UPDATE webhooks SET leased_until = 0 WHERE fight = ?", [self.fight])
        self.database.execute(
            "UPDATE webhooks SET not_before = ?, failures = ?, notice = ? WHERE fight = ? AND address = ?",
            [not_before, failures, notice, self.fight, post.address],
        )

    def mark_sent(self, post: Post) -> None:
        self.database.execute("DELETE FROM posts WHERE id = ?", [post.id])

    def set_aside(self, post: Post) -> None:
        self.database.execute("UPDATE posts SET refused = 1 WHERE id = ?", [post.id])

    def turn_off(self, post: Post) -> None:
        sql = "UPDATE webhooks SET address = '' WHERE fight = ? AND address = ?"
        self.database.execute(sql, [self.fight, post.address])
        self.database.execute("UPDATE campaigns SET webhook = '' WHERE webhook = ?", [post.address])


def backlogs(database: Database) -> list[Backlog]:
    """One for each live webhook that has posts waiting."""
    rows = database.execute(
        "SELECT fight, count(*), max(not_before, leased_until), failures FROM posts"
        " JOIN webhooks USING (fight) WHERE NOT refused AND address != '' GROUP BY fight"
    )
    return [Backlog(str(row[0]), *row[1:]) for row in rows]


def retry_now(database: Database) -> None:
    """Stop backing off from servers that could not be reached. A pause that a server asked for stands."""
    database.execute("UPDATE webhooks SET not_before = 0 WHERE failures > 0")


def set_due(database: Database, fight_id: str, due: float | None) -> None:
    database.execute("DELETE FROM deadlines WHERE fight = ?", [fight_id])
    if due is not None:
        database.execute("INSERT INTO deadlines VALUES (?, ?)", [fight_id, due])


def postpone_due(database: Database, fight_id: str, due: float) -> None:
    database.execute("UPDATE deadlines SET due = ? WHERE fight = ?", [due, fight_id])


def overdue_fights(database: Database, now: float) -> list[str]:
    rows = database.execute("SELECT fight FROM deadlines WHERE due <= ? ORDER BY due", [now])
    return [str(row[0]) for row in rows]


def last_visit(database: Database, fight_id: str, reader: str) -> tuple[int, float, bool] | None:
    """How many lines the reader had seen and when, and whether some of them have been undone since."""
    sql = "SELECT lines, at, undone FROM visits WHERE fight = ? AND reader = ?"
    rows = database.execute(sql, [fight_id, reader])
    return (rows[0][0], rows[0][1], bool(rows[0][2])) if rows else None


def save_visit(database: Database, fight_id: str, reader: str, lines: int, at: float) -> None:
    database.execute("REPLACE INTO visits VALUES (?, ?, ?, ?, 0)", [fight_id, reader, lines, at])


def rewind_visits(database: Database, fight_id: str, lines: int, undone: bool) -> None:
    """Only so many lines are still as they were read."""
    sql = "UPDATE visits SET lines = ?, undone = undone OR ? WHERE fight = ? AND lines > ?"
    database.execute(sql, [lines, undone, fight_id, lines])
