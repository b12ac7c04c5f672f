"""A whole fight as one JSON document, with its history and whatever could be redone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from pydantic import ValidationError

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import RandomTactics, Tactics
from roundkeeper.engine.errors import BrokenInvariant, Malformed, RoundkeeperError
from roundkeeper.engine.log import LogEntry
from roundkeeper.engine.views import GM
from roundkeeper.files import encounter_from_data
from roundkeeper.live.fight import Fight
from roundkeeper.live.journal import Journal, from_json, to_json
from roundkeeper.live.luck import Luck
from roundkeeper.live.position import Position, Runner
from roundkeeper.live.reader import FightReader
from roundkeeper.live.records import Header, Moment, Step
from roundkeeper.store.database import Damaged, Database, StorageError

FORMAT = "roundkeeper-fight"
CAMPAIGN_FORMAT = "roundkeeper-campaign"
_KINDS = {FORMAT: "fight", CAMPAIGN_FORMAT: "campaign"}
VERSION = 1
LARGEST_IMPORT = 500_000_000
"""In bytes."""
_REHEARSED_STEPS = 30
_DAMAGED = "This export is damaged"

T = TypeVar("T")


@dataclass(frozen=True)
class ArchivedStep:
    step: Step
    entries: list[LogEntry]
    state: Any


@dataclass(frozen=True)
class Archive:
    format: str
    version: int
    encounter: dict[str, Any]
    header: Header
    steps: list[ArchivedStep]
    moments: list[Moment]


def export_fight(fight: FightReader) -> str:
    """It holds the seed and every secret, so it is for the GM."""
    journal = fight.journal
    with fight.database.reading():
        header = journal.header()
        moments = [journal.moment(number) for number in range(header.last + 1)]
        steps = []
        for number, entries in enumerate(journal.entries(0, moments[-1].head)):
            step, state = journal.stored_step(number)
            steps.append(ArchivedStep(step, entries, state))
        encounter = journal.stored_encounter()
    return to_json(Archive, Archive(FORMAT, VERSION, encounter, header, steps, moments))


def read_document(data: str | bytes, expected: str, newest: int) -> dict[str, Any]:
    """The JSON of an export, in whichever encoding a shell or an editor left it, with its format checked."""
    if len(data) > LARGEST_IMPORT:
        raise Malformed(f"An export is at most {LARGEST_IMPORT // 1_000_000} MB.")
    try:
        document = json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"This is not an export of Roundkeeper's: it is not whole JSON ({error}).") from None
    found = document.get("format") if isinstance(document, dict) else None
    if isinstance(found, str) and found != expected and found in _KINDS:
        raise Malformed(f"This is the export of a {_KINDS[found]}. Import it among the {_KINDS[found]}s.")
    if not isinstance(document, dict) or found != expected:
        raise Malformed(f"This is not an export of Roundkeeper's: its 'format' is not '{expected}'.")
    version = document.get("version")
    if not isinstance(version, int) or version < 1:
        raise Malformed("This export has no format version.")
    if version > newest:
        raise Malformed(
            f"This export has format version {version}, from a newer Roundkeeper. Upgrade to open it."
        )
    return document


def read_archive(kind: type[T], data: str | bytes, expected: str, newest: int) -> T:
    try:
        return from_json(kind, json.dumps(read_document(data, expected, newest)))
    except ValidationError as error:
        first = error.errors()[0]
        raise Malformed(
            f"This export is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}."
        ) from None


@contextmanager
def damage_explained() -> Iterator[None]:
    """Whatever goes wrong in storing an export is the export's fault, unless it is the database's."""
    try:
        yield
    except Damaged as error:
        raise Malformed(f"{_DAMAGED}: some of its records cannot be read.") from error
    except StorageError:
        raise
    except (RoundkeeperError, BrokenInvariant) as error:
        raise Malformed(f"{_DAMAGED}: {str(error).removeprefix(f'{_DAMAGED}: ')}") from error
    except Exception as error:
        # A game's rules trust their state, so a damaged one can make them fail in any way at all.
        raise Malformed(f"{_DAMAGED}: its states do not fit the game.") from error


def import_fight(database: Database, data: str | bytes) -> Fight:
    """Store an export as a new fight, whole or not at all."""
    archive = read_archive(Archive, data, FORMAT, VERSION)
    with damage_explained(), database.transaction():
        return _store(database, archive)


def _store(database: Database, archive: Archive) -> Fight:
    header, heads = archive.header, [moment.head for moment in archive.moments]
    in_order = heads and heads == sorted(heads) and heads[0] >= 0 and heads[-1] == len(archive.steps) - 1
    if not in_order or not 0 <= header.cursor <= header.last == len(heads) - 1:
        raise Malformed("its history does not add up.")
    encounter = encounter_from_data(archive.encounter)
    game = encounter.game
    journal = Journal.create(database, game.name, encounter.sheet.title, archive.encounter, header)
    for number, archived in enumerate(archive.steps):
        state = game.codec.load(archived.state)
        game.check_invariants(state)
        game.view(state, GM)
        journal.add_step(number, archived.step, archived.entries, state)
    for number, moment in enumerate(archive.moments):
        position = Position(moment.head, *journal.step(moment.head), moment.open)
        Runner(journal, Luck(header.seed), None).run(position)
        journal.add_moment(number, moment)
        if number == header.cursor:
            journal.save_header(header, position.state)
    fight = Fight(database, journal.rows.id)
    fight.questions()
    _rehearse(fight)
    if header.deadline:
        fight.set_deadline(header.deadline)
    return fight


def _rehearse(fight: Fight) -> None:
    """Some damage shows only when play goes on. It is better found now than at the table."""
    for tactics in (Tactics(), RandomTactics()):
        table = QuickTable(fight.state(), Random(0), tactics, tactics)
        for _ in range(_REHEARSED_STEPS):
            if not table.state.outcome:
                fight.game.step(table.state, table)
