"""The list of saved fights."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from roundkeeper.engine.errors import NotFound
from roundkeeper.store.database import Database
from roundkeeper.store.seats import delete_stranded_seats


@dataclass(frozen=True)
class FightSummary:
    id: str
    game: str
    title: str
    updated: float
    round: int
    outcome: str
    finished: bool
    scene: bool
    campaign: str
    """Its name, if the fight is one's."""


def list_fights(database: Database) -> list[FightSummary]:
    """The most recently played first."""
    rows = database.execute(
        "SELECT CAST(id AS TEXT), game, title, ifnull(updated + 0, 0), round, outcome, finished, scene,"
        " ifnull((SELECT name FROM campaign_fights JOIN campaigns ON id = campaign"
        " WHERE fight = fights.id), '') FROM fights ORDER BY updated DESC, fights.id DESC"
    )
    return [replace(FightSummary(*row), finished=bool(row[6]), scene=bool(row[7])) for row in rows]


def fight_row(database: Database, fight_id: str, columns: str) -> tuple[Any, ...]:
    rows: list[tuple[Any, ...]] = database.execute(f"SELECT {columns} FROM fights WHERE id = ?", [fight_id])
    if not rows:
        raise NotFound(f"There is no fight '{str(fight_id)[:40]}'. `roundkeeper fights` lists them.")
    return rows[0]


def revisions(database: Database, fight_ids: Iterable[str]) -> dict[str, int]:
    sql = "SELECT id, revision FROM fights WHERE id IN (SELECT value FROM json_each(?))"
    return {str(fight): revision for fight, revision in database.execute(sql, [f"[{','.join(fight_ids)}]"])}


def delete_fight(database: Database, fight_id: str) -> None:
    database.execute("DELETE FROM fights WHERE id = ?", fight_row(database, fight_id, "id"))
    delete_stranded_seats(database)
