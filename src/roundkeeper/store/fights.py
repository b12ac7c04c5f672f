"""The list of saved fights."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from roundkeeper.engine.errors import NotFound
from roundkeeper.store.database import Database


@dataclass(frozen=True)
class FightSummary:
    id: str
    game: str
    title: str
    updated: float
    round: int
    outcome: str
    finished: bool


def list_fights(database: Database) -> list[FightSummary]:
    """The most recently played first."""
    rows = database.execute(
        "SELECT id, game, title, ifnull(updated + 0, 0), round, outcome, finished FROM fights"
        " ORDER BY updated DESC, id DESC"
    )
    return [FightSummary(str(row[0]), row[1], row[2], row[3], row[4], row[5], bool(row[6])) for row in rows]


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
