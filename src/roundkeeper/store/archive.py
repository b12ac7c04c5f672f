"""Fights and campaigns as JSON documents, with their history and whatever could be redone.

A step holds its state as a patch on the last one's, and only those of its `times_asked` that have changed.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, TypeVar

from pydantic import ValidationError

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import RandomTactics, Tactics
from roundkeeper.campaigns.records import HistoryEntry, Link, Request, Roster, Ways
from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import BrokenInvariant, Malformed, RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.log import LogEntry
from roundkeeper.engine.scenery import PICTURE
from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.actor import Role
from roundkeeper.live.luck import Luck
from roundkeeper.live.position import Position, Runner
from roundkeeper.live.prompts import show_question
from roundkeeper.live.records import Header, Moment, Step
from roundkeeper.store.campaigns import load_campaign, load_history
from roundkeeper.store.database import Database
from roundkeeper.store.encoding import adapter, decoding
from roundkeeper.store.fights import fight_row
from roundkeeper.store.patches import WHOLE_EVERY, difference, patched, unpack
from roundkeeper.store.pictures import for_export, used_by
from roundkeeper.store.requests import load_requests
from roundkeeper.store.saving import Rows
from roundkeeper.store.seats import find_seats
from roundkeeper.store.upgrading import upgrade_fight_export, upgrade_roster

FIGHT, CAMPAIGN = "roundkeeper-fight", "roundkeeper-campaign"
VERSION = 2
LARGEST_IMPORT = 500_000_000
"""In bytes."""
_KINDS = {FIGHT: "fight", CAMPAIGN: "campaign"}
_REHEARSED_STEPS = 30
_DAMAGED = "This export is damaged"

T = TypeVar("T")
Document = dict[str, Any]


@dataclass(frozen=True)
class ArchivedStep:
    step: Step
    entries: list[LogEntry]
    state: Any


@dataclass(frozen=True)
class FightArchive:
    encounter: Document
    header: Header
    steps: list[ArchivedStep]
    moments: list[Moment]


@dataclass(frozen=True)
class ArchivedFight:
    id: str
    """What the history calls it. An import gives it a new one."""
    link: Link
    fight: Document
    """The fight's own export."""


@dataclass(frozen=True)
class ArchivedPlayer:
    """An import gives each a new link."""

    name: str
    characters: tuple[int, ...] = ()
    requests: list[Request] = field(default_factory=list)


@dataclass(frozen=True)
class CampaignArchive:
    name: str
    game: str
    roster: Roster
    history: list[HistoryEntry]
    fights: list[ArchivedFight]
    ways: Ways = field(default_factory=Ways)
    players: list[ArchivedPlayer] = field(default_factory=list)


def as_text(document: Document) -> str:
    """In ASCII, so that it survives any shell's encoding."""
    return json.dumps(document, separators=(",", ":"))


def fight_document(database: Database, fight_id: str) -> Document:
    """It holds the seed and every secret, so it is for the GM."""
    return _without_pictures(database, fight_id) | for_export(database, used_by(database, fight_id))


def _without_pictures(database: Database, fight_id: str) -> Document:
    with database.reading():
        encounter, header = fight_row(database, fight_id, "encounter, header")
        rows = database.execute(
            "SELECT record, entries, state FROM steps WHERE fight = ? ORDER BY number", [fight_id]
        )
        moments = database.execute("SELECT record FROM moments WHERE fight = ? ORDER BY number", [fight_id])
    state: Any = None
    steps, asked = [], dict[str, int]()
    with decoding(f"Fight {fight_id}"):
        for record, entries, packed in rows:
            step, before, state = json.loads(record), state, patched(state, unpack(packed))
            earlier, asked = asked, step.get("times_asked", {})
            step["times_asked"] = {who: times for who, times in asked.items() if earlier.get(who) != times}
            steps.append({"step": step, "entries": json.loads(entries), "state": difference(before, state)})
        parts = {"encounter": json.loads(encounter), "header": json.loads(header), "steps": steps}
        parts["moments"] = [json.loads(one) for (one,) in moments]
        return {"format": FIGHT, "version": VERSION, **parts}


def campaign_document(database: Database, campaign_id: str) -> Document:
    """It holds the GM's secrets, but no webhook's address and no seat's link."""
    while True:
        with database.reading():
            campaign, history = load_campaign(database, campaign_id), load_history(database, campaign_id)
        fights = [
            ArchivedFight(one.id, one.link, _without_pictures(database, one.id)) for one in campaign.fights
        ]
        # Read again if a fight ended meanwhile. Holding the database all that time would stop every table.
        if load_campaign(database, campaign_id) == campaign:
            record = campaign.name, campaign.game.name, campaign.roster, history, fights, campaign.ways
            archive = CampaignArchive(*record, _players(database, campaign_id))
            parts = adapter(CampaignArchive).dump_python(archive, mode="json", exclude_defaults=True)
            used = [one for fight in campaign.fights for one in used_by(database, fight.id)]
            used += PICTURE.findall(repr([campaign.roster, campaign.fights, archive.players]))
            return {"format": CAMPAIGN, "version": VERSION, **parts, **for_export(database, used)}


def _players(database: Database, campaign_id: str) -> list[ArchivedPlayer]:
    requests, players = load_requests(database, campaign_id), []
    for seat in find_seats(database, "campaign", campaign_id):
        own = [replace(one, id="", seat="") for one in requests if one.seat == seat.id]
        players += [ArchivedPlayer(seat.name, seat.characters, own)] * (seat.role is Role.PLAYER)
    return players


def read_document(data: str | bytes) -> Any:
    if len(data) > LARGEST_IMPORT:
        raise Malformed(f"An export is at most {LARGEST_IMPORT // 1_000_000} MB.")
    try:
        return json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"This is not an export of Roundkeeper's: it is not whole JSON ({error}).") from None


def _version(document: Any, expected: str) -> int:
    found = document.get("format") if isinstance(document, dict) else None
    if isinstance(found, str) and found != expected and found in _KINDS:
        raise Malformed(f"This is the export of a {_KINDS[found]}. Import it among the {_KINDS[found]}s.")
    if found != expected:
        raise Malformed(f"This is not an export of Roundkeeper's: its 'format' is not '{expected}'.")
    version = document.get("version")
    if not isinstance(version, int) or version < 1:
        raise Malformed("This export has no format version.")
    if version > VERSION:
        raise Malformed(
            f"This export has format version {version}, from a newer Roundkeeper. Upgrade to open it."
        )
    return version


@contextmanager
def damage_explained() -> Iterator[None]:
    """Whatever goes wrong in reading an export is the export's fault."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise Malformed(f"{_DAMAGED} at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    except (RoundkeeperError, BrokenInvariant) as error:
        raise Malformed(str(error) if str(error).startswith(_DAMAGED) else f"{_DAMAGED}: {error}") from error
    except Exception as error:
        # A game's rules trust their state, so a damaged one can make them fail in any way at all.
        raise Malformed(f"{_DAMAGED}: its states do not fit the game.") from error


def read_campaign(document: Any) -> CampaignArchive:
    version = _version(document, CAMPAIGN)
    with damage_explained():
        if version == 1:
            document["roster"] = upgrade_roster(document["game"], document["roster"])
        archive: CampaignArchive = adapter(CampaignArchive).validate_python(document)
        adapter(CampaignArchive).dump_json(replace(archive, fights=[]))
        return archive


def read_fight(document: Any) -> tuple[Encounter, Rows]:
    """Checked, and ready to be stored as a new fight."""
    version = _version(document, FIGHT)
    with damage_explained():
        document = upgrade_fight_export(document) if version == 1 else document
        archive = adapter(FightArchive).validate_python(document)
        header, heads = archive.header, [moment.head for moment in archive.moments]
        in_order = heads and heads == sorted(heads) and heads[0] >= 0 and heads[-1] == len(archive.steps) - 1
        in_range = 0 <= header.cursor <= header.last == len(heads) - 1
        if not in_order or not in_range or archive.moments[0].secret:
            raise Malformed("its history does not add up.")
        encounter = encounter_from_data(archive.encounter)
        rows = _rows(encounter, archive)
        adapter(Header).dump_json(header)
        return encounter, rows


def _rows(encounter: Encounter, archive: FightArchive) -> Rows:
    game, present = encounter.game, archive.moments[archive.header.cursor]
    rows, asked, known = Rows(archive.header, State()), dict[str, int](), dict[int, Any]()
    for number, archived in enumerate(archive.steps):
        asked = asked | archived.step.times_asked
        step, data = replace(archived.step, times_asked=asked), patched(rows.last_state, archived.state)
        rows.add_step(step, archived.entries, data)
        state = game.codec.load(data, known)
        game.check_invariants(state)
        if number % WHOLE_EVERY == 0:
            game.view(state, GM)
            known.clear()
        if number == present.head:
            rows.state = game.codec.load(data)
            runner = Runner(game, lambda: encounter, Luck(archive.header.seed))
            _rehearse(game, runner, Position(number, step, rows.state, present.open))
    for moment in archive.moments:
        rows.add_moment(moment)
    return rows


def _rehearse(game: AnyGame, runner: Runner, position: Position) -> None:
    """Some damage shows only when play goes on. It is better found now than at the table."""
    live = runner.run(position)
    game.view(live.state, GM)
    for pending in live.pending:
        show_question(pending, "", GM)
    for tactics in (Tactics(), RandomTactics()):
        table = QuickTable(clone(position.state), Random(0), tactics, tactics)
        for _ in range(_REHEARSED_STEPS):
            if not table.state.outcome:
                game.step(table.state, table)
