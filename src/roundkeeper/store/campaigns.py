"""The rows of campaigns: each one's record, its fights, its history and its latest changes."""

from dataclasses import dataclass
from time import time
from typing import Self

from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.words import fold, hint
from roundkeeper.store.database import Database


@dataclass(frozen=True)
class CampaignSummary:
    id: str
    name: str
    game: str
    updated: float


@dataclass(frozen=True)
class LinkedFight:
    id: str
    title: str
    finished: bool
    record: str


def list_campaigns(database: Database) -> list[CampaignSummary]:
    """The most recently changed first."""
    rows = database.execute("SELECT id, name, game, updated FROM campaigns ORDER BY updated DESC, id DESC")
    return [CampaignSummary(str(row[0]), *row[1:]) for row in rows]


def campaign_named(database: Database, name: str) -> str | None:
    """The id of the campaign that has this name in any spelling."""
    found = database.value("SELECT id FROM campaigns WHERE folded = ?", [fold(name)])
    return None if found is None else str(found)


def campaign_of_fight(database: Database, fight_id: str) -> str | None:
    found = database.value("SELECT campaign FROM campaign_fights WHERE fight = ?", [fight_id])
    return None if found is None else str(found)


class CampaignRows:
    """One campaign's rows. The caller holds a transaction around whatever must go together."""

    def __init__(self, database: Database, campaign_id: str) -> None:
        self.database = database
        self.id = campaign_id

    @classmethod
    def named(cls, database: Database, name: str) -> Self:
        found = campaign_named(database, name)
        if found is None:
            advice = hint(name, [campaign.name for campaign in list_campaigns(database)])
            raise NotFound(f"There is no campaign '{name[:80]}'. {advice}")
        return cls(database, found)

    @classmethod
    def create(cls, database: Database, name: str, game: str, record: str) -> Self:
        sql = "INSERT INTO campaigns (name, folded, game, record, updated) VALUES (?, ?, ?, ?, ?)"
        database.execute(sql, [name, fold(name), game, record, time()])
        return cls(database, str(database.value("SELECT last_insert_rowid()")))

    def read(self) -> tuple[str, str, int, str]:
        """Its name, game, revision and record."""
        rows = self.database.execute(
            "SELECT name, game, revision, record FROM campaigns WHERE id = ?", [self.id]
        )
        if not rows:
            raise NotFound("There is no such campaign. It may have been deleted.")
        name, game, revision, record = rows[0]
        return name, game, revision, record

    def save(self, name: str, record: str) -> None:
        self.database.execute(
            "UPDATE campaigns SET name = ?, folded = ?, record = ?, updated = ?, revision = revision + 1"
            " WHERE id = ?",
            [name, fold(name), record, time(), self.id],
        )

    def delete(self) -> None:
        self.database.execute("DELETE FROM campaigns WHERE id = ?", [self.id])

    def fights(self) -> list[LinkedFight]:
        rows = self.database.execute(
            "SELECT id, title, finished, record FROM campaign_fights JOIN fights ON id = fight"
            " WHERE campaign = ? ORDER BY id",
            [self.id],
        )
        return [LinkedFight(str(row[0]), row[1], bool(row[2]), row[3]) for row in rows]

    def link(self, fight_id: str) -> str:
        return str(self.database.value("SELECT record FROM campaign_fights WHERE fight = ?", [fight_id]))

    def save_link(self, fight_id: str, record: str) -> None:
        self.database.execute("REPLACE INTO campaign_fights VALUES (?, ?, ?)", [fight_id, self.id, record])

    def drop_link(self, fight_id: str) -> None:
        self.database.execute("DELETE FROM campaign_fights WHERE fight = ?", [fight_id])

    def history(self) -> list[tuple[str, str]]:
        """Oldest first: each entry's fight, if it has one still, and its record."""
        sql = "SELECT fight, record FROM campaign_history WHERE campaign = ? ORDER BY id"
        return [(str(fight or ""), record) for fight, record in self.database.execute(sql, [self.id])]

    def add_history(self, fight_id: str, record: str) -> int:
        sql = "INSERT INTO campaign_history (campaign, fight, record) VALUES (?, ?, ?)"
        self.database.execute(sql, [self.id, fight_id or None, record])
        return int(self.database.value("SELECT last_insert_rowid()"))

    def drop_history(self, fight_id: str) -> None:
        self.database.execute("DELETE FROM campaign_history WHERE fight = ?", [fight_id])

    def add_change(self, history_id: int | None, record: str) -> None:
        sql = "INSERT INTO campaign_changes (campaign, history, record) VALUES (?, ?, ?)"
        self.database.execute(sql, [self.id, history_id, record])

    def last_change(self) -> str | None:
        sql = "SELECT record FROM campaign_changes WHERE campaign = ? ORDER BY id DESC LIMIT 1"
        record: str | None = self.database.value(sql, [self.id])
        return record

    def drop_last_change(self) -> None:
        """Its entry in the history goes too."""
        sql = "SELECT max(id), history FROM campaign_changes WHERE campaign = ?"
        [(change_id, history_id)] = self.database.execute(sql, [self.id])
        self.database.execute("DELETE FROM campaign_changes WHERE id = ?", [change_id])
        self.database.execute("DELETE FROM campaign_history WHERE id = ?", [history_id])

    def forget_changes(self, keeping: int = 0) -> None:
        """All but the latest few can no longer be undone. The history keeps them."""
        self.database.execute(
            "DELETE FROM campaign_changes WHERE id IN"
            " (SELECT id FROM campaign_changes WHERE campaign = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            [self.id, keeping],
        )
