"""Reading and writing campaigns: each one's record, its fights, its history and its latest changes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign, LinkedFight
from roundkeeper.campaigns.records import Change, HistoryEntry, Link, Planned, Roster, Ways
from roundkeeper.engine.errors import Malformed, NotFound, RoundkeeperError
from roundkeeper.engine.words import identity, meant
from roundkeeper.registry import find_game
from roundkeeper.store.database import Database, Moved
from roundkeeper.store.encoding import decoding, from_json, to_json
from roundkeeper.store.seats import delete_stranded_seats
from roundkeeper.store.shelf import Shelf

MOST_UNDOS = 50


@dataclass(frozen=True)
class CampaignSummary:
    id: str
    name: str
    game: str
    updated: float


def list_campaigns(database: Database) -> list[CampaignSummary]:
    """The most recently changed first."""
    rows = database.execute("SELECT id, name, game, updated FROM campaigns ORDER BY updated DESC, id DESC")
    return [CampaignSummary(str(row[0]), *row[1:]) for row in rows]


def campaign_named(database: Database, name: str) -> str:
    """The id of the campaign that has this name or else is alone in being spelt like it; empty if none."""
    ids = {row[1]: str(row[0]) for row in database.execute("SELECT id, name FROM campaigns")}
    found = meant(name, ids)
    # Bính must be able to found a campaign beside Bình's.
    same = identity(name) in map(identity, found)
    return ids[found[0]] if len(found) == 1 and (name.isascii() or same) else ""


def campaign_of_fight(database: Database, fight_id: str) -> str:
    return str(database.value("SELECT campaign FROM campaign_fights WHERE fight = ?", [fight_id]) or "")


def load_campaign(database: Database, campaign_id: str) -> Campaign:
    with database.reading():
        rows = database.execute(
            "SELECT name, game, revision, record, ways FROM campaigns WHERE id = ?", [campaign_id]
        )
        links = database.execute(
            "SELECT id, title, finished, record, scene FROM campaign_fights JOIN fights ON id = fight"
            " WHERE campaign = ? ORDER BY id",
            [campaign_id],
        )
        sql = "SELECT record FROM campaign_changes WHERE campaign = ? ORDER BY id DESC LIMIT 1"
        change = database.value(sql, [campaign_id])
    if not rows:
        raise NotFound("There is no such campaign. It may have been deleted.")
    name, game, revision, record, ways = rows[0]
    with decoding(f"The campaign {name}"):
        fights = [
            LinkedFight(str(row[0]), row[1], bool(row[2]), from_json(Link, row[3]), bool(row[4]))
            for row in links
        ]
        roster, last_change = from_json(Roster, record), change and from_json(Change, change)
        ways = from_json(Ways, ways)
    roster = replace(roster, line_up=[_as_shelved(database, one) for one in roster.line_up])
    return Campaign(campaign_id, name, find_game(game), roster, revision, fights, last_change, ways)


def _as_shelved(database: Database, planned: Planned) -> Planned:
    with suppress(NotFound):
        return replace(planned, encounter=Shelf(database).find(planned.shelved).data)
    return replace(planned, shelved="")


def keep_lined_up(database: Database, shelf_id: str) -> None:
    """Within a transaction: before a saved encounter is deleted, the line-ups take its last version."""
    sql = "SELECT id FROM campaigns WHERE instr(record, ?)"
    for (campaign_id,) in database.execute(sql, [f'"shelved":"{shelf_id}"']):
        with suppress(RoundkeeperError):  # One that no longer opens must not stand in the way.
            record = to_json(Roster, load_campaign(database, campaign_id).roster)
            database.execute("UPDATE campaigns SET record = ? WHERE id = ?", [record, campaign_id])


def campaign_mark(database: Database, campaign_id: str) -> str:
    """Differs whenever anything on a campaign's pages does, but not with each answer in a fight."""
    sql = (
        "SELECT revision, ways,"
        " (SELECT group_concat(id || record) FROM requests WHERE campaign = campaigns.id),"
        " (SELECT group_concat(token || seats.name || role || characters) FROM seats"
        " WHERE campaign = campaigns.id),"
        " (SELECT group_concat(id || ':' || shelf.revision) FROM shelf"
        " WHERE instr(campaigns.record, '\"shelved\":\"' || shelf.id || '\"')),"
        " (SELECT group_concat(id || ':' || finished || scene) FROM fights)"
        " FROM campaigns WHERE id = ?"
    )
    return str(database.execute(sql, [campaign_id]))


def change_ways(database: Database, campaign_id: str, change: Callable[[Ways], Ways]) -> None:
    """Within a transaction."""
    with decoding("The campaign"):
        ways = from_json(Ways, database.value("SELECT ways FROM campaigns WHERE id = ?", [campaign_id]))
    database.execute("UPDATE campaigns SET ways = ? WHERE id = ?", [to_json(Ways, change(ways)), campaign_id])


def load_history(database: Database, campaign_id: str) -> list[HistoryEntry]:
    """Oldest first."""
    rows = database.execute(
        "SELECT fight, record FROM campaign_history WHERE campaign = ? ORDER BY id", [campaign_id]
    )
    with decoding("The campaign's history"):
        return [replace(from_json(HistoryEntry, record), fight=str(fight or "")) for fight, record in rows]


def add_history(database: Database, campaign_id: str, entry: HistoryEntry) -> str:
    sql = "INSERT INTO campaign_history (campaign, fight, record) VALUES (?, ?, ?)"
    return database.insert(
        sql, [campaign_id, entry.fight or None, to_json(HistoryEntry, replace(entry, fight=""))]
    )


def delete_campaign(database: Database, campaign_id: str) -> None:
    database.execute("UPDATE seats SET characters = '[]' WHERE campaign = ?", [campaign_id])
    database.execute("DELETE FROM campaigns WHERE id = ?", [campaign_id])
    delete_stranded_seats(database)


def amend(database: Database, amendment: Amendment, now: float) -> str:
    """Within a transaction. Gives the campaign's id, or raises `Moved` if it has changed meanwhile."""
    campaign, roster, name = amendment.campaign, amendment.roster, amendment.name or amendment.campaign.name
    # The space keeps this unique key apart from those that older databases made, which have none.
    key, others = f" {identity(name)}", database.execute("SELECT id, name FROM campaigns")
    if any(identity(row[1]) == identity(name) and str(row[0]) != campaign.id for row in others):
        raise Malformed(f"There is a campaign called {name} already. Choose another name.")
    sql = "INSERT INTO campaigns (name, folded, game, record, updated) VALUES (?, ?, ?, '', 0)"
    campaign_id = campaign.id or database.insert(sql, [name, key, campaign.game.name])
    if not database.change(
        "UPDATE campaigns SET name = ?, folded = ?, record = ?, updated = ?, revision = revision + 1"
        " WHERE id = ? AND revision = ?",
        [name, key, to_json(Roster, roster), now, campaign_id, campaign.revision],
    ):
        raise Moved
    for fight_id, link in amendment.links.items():
        database.execute("DELETE FROM campaign_history WHERE fight = ?", [fight_id])
        database.execute("DELETE FROM campaign_fights WHERE fight = ?", [fight_id])
        if link is not None:
            database.execute(
                "INSERT INTO campaign_fights VALUES (?, ?, ?)", [fight_id, campaign_id, to_json(Link, link)]
            )
    entry = None
    if amendment.lines is not None:
        told = HistoryEntry(now, roster.day, amendment.title, list(amendment.lines), amendment.fight)
        entry = add_history(database, campaign_id, told)
    _keep_for_undo(database, campaign_id, amendment, entry)
    return campaign_id


def _keep_for_undo(database: Database, campaign_id: str, amendment: Amendment, entry: str | None) -> None:
    if amendment.undo == "possible":
        change = Change(amendment.title, amendment.campaign.roster, amendment.campaign.revision)
        sql = "INSERT INTO campaign_changes (campaign, history, record) VALUES (?, ?, ?)"
        database.execute(sql, [campaign_id, entry, to_json(Change, change)])
    if amendment.undo == "done":
        sql = "SELECT max(id), history FROM campaign_changes WHERE campaign = ?"
        [(change_id, history_id)] = database.execute(sql, [campaign_id])
        database.execute("DELETE FROM campaign_changes WHERE id = ?", [change_id])
        database.execute("DELETE FROM campaign_history WHERE id = ?", [history_id])
    database.execute(
        "DELETE FROM campaign_changes WHERE id IN"
        " (SELECT id FROM campaign_changes WHERE campaign = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        [campaign_id, 0 if amendment.undo == "ended" else MOST_UNDOS],
    )
