"""Writing fights. Rows are made beforehand, so that the transaction that stores them is short."""

import json
import zlib
from dataclasses import dataclass, field, replace
from typing import Any, cast

from roundkeeper.engine.log import LogEntry
from roundkeeper.engine.scenery import PICTURE
from roundkeeper.engine.state import State
from roundkeeper.files import Encounter
from roundkeeper.live.change import Change
from roundkeeper.live.records import Header, Moment, Step
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.store.database import Database, Moved
from roundkeeper.store.encoding import to_json
from roundkeeper.store.journal import Journal
from roundkeeper.store.patches import pack
from roundkeeper.store.pictures import note_uses


@dataclass
class Rows:
    """A header, and the steps and moments that follow on from those that are kept."""

    header: Header
    state: State
    """The present one."""
    next_step: int = 0
    next_moment: int = 0
    last_state: Any = None
    """As JSON values."""
    steps: list[tuple[int, str, str, bytes]] = field(default_factory=list)
    moments: list[tuple[int, str, str]] = field(default_factory=list)
    pictures: set[str] = field(default_factory=set)
    """The references in them."""

    def add_step(self, step: Step, entries: list[LogEntry], state: Any) -> None:
        number = self.next_step + len(self.steps)
        packed, self.last_state = pack(number, self.last_state, state), state
        self.steps.append((number, to_json(list[LogEntry], entries), to_json(Step, step), packed))
        self.pictures.update(PICTURE.findall(zlib.decompress(packed).decode()))

    def add_moment(self, moment: Moment) -> None:
        self.moments.append((self.next_moment + len(self.moments), moment.question, to_json(Moment, moment)))
        self.pictures.update(PICTURE.findall(self.moments[-1][2]))


def rows_of(change: Change) -> tuple[Rows, Snapshot]:
    """With the snapshot that holds once they are committed."""
    fight, kept = change.fight, change.fight.steps - len(change.steps)
    journal = cast(Journal, fight.past)
    rows = Rows(fight.header, fight.position.state, kept + 1, fight.header.cursor)
    if change.moved:
        rows.last_state = journal.stored_state(kept)
        for step in change.steps:
            rows.add_step(step.step, step.entries, fight.game.codec.dump(step.state))
        rows.add_moment(fight.moment)
        fight = replace(fight, past=replace(journal, latest=(fight.steps, rows.last_state)))
    return rows, fight


def commit(database: Database, fight_id: str, revision: int, rows: Rows, now: float) -> None:
    """Within a transaction. Raises `Moved` unless the fight is still at this revision."""
    header, state = to_json(Header, rows.header, in_full=True), rows.state
    if not database.change(
        "UPDATE fights SET header = ?, round = ?, outcome = ?, finished = ?, scene = ?, updated = ?,"
        " revision = revision + 1 WHERE id = ? AND revision = ?",
        [header, state.round, state.outcome, state.finished, state.scene, now, fight_id, revision],
    ):
        raise Moved
    if rows.moments:
        database.execute("DELETE FROM moments WHERE fight = ? AND number >= ?", [fight_id, rows.next_moment])
        database.execute("DELETE FROM steps WHERE fight = ? AND number >= ?", [fight_id, rows.next_step])
    note_uses(database, fight_id, rows.pictures)
    for step in rows.steps:
        database.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", [fight_id, *step])
    for moment in rows.moments:
        database.execute("INSERT INTO moments VALUES (?, ?, ?, ?)", [fight_id, *moment])


def create_fight(database: Database, encounter: Encounter, rows: Rows, now: float) -> str:
    """Within a transaction. Gives its id."""
    sql = "INSERT INTO fights (game, title, encounter, header, updated) VALUES (?, ?, ?, '', ?)"
    sheet, saved = encounter.sheet, json.dumps(encounter.sheet.as_saved())
    fight_id = database.insert(sql, [encounter.game.name, sheet.title, saved, now])
    note_uses(database, fight_id, PICTURE.findall(saved))
    commit(database, fight_id, 0, rows, now)
    return fight_id
