"""Brings forward database 6 and export 1, which left out defaults and held whole states.

The defaults of that time are in `migrations/0007_defaults.json`. This works on plain JSON, and must give
the same whatever becomes of the records and the games.
"""

import json
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from roundkeeper.store.patches import difference, pack, unpack

Data = dict[str, Any]
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, zlib.error)
"""What is damaged stays as it is, and must not keep the rest from opening."""


@cache
def _defaults(game: str) -> Data:
    known = json.loads((files(__package__) / "migrations" / "0007_defaults.json").read_bytes())
    found: Data = known.get(game, {"encounter": {"rules": {}}, "classes": {}})
    return found


def _state(value: Any, classes: Data) -> Any:
    if isinstance(value, list):
        return [_state(item, classes) for item in value]
    if isinstance(value, dict):
        return classes.get(value["$"], {}) | {key: _state(item, classes) for key, item in value.items()}
    return value


def _with_rules(game: str, holder: Data) -> Data:
    rules = _defaults(game)["encounter"]["rules"] | holder.get("rules", {})
    return holder | ({"rules": rules} if rules else {})


def _encounter(game: str, encounter: Data) -> Data:
    switches = {key: value for key, value in _defaults(game)["encounter"].items() if key != "rules"}
    return _with_rules(game, switches | encounter)


def _header(header: Data, entries: Iterable[Data]) -> Data:
    undone = header.get("last", 0) - header.get("cursor", 0)
    is_public = [bool(one["public"]) for one in entries]
    notes = [
        note
        | {"public_position": sum(is_public[: note["position"]]) + max(0, note["position"] - len(is_public))}
        for note in header.get("notes", [])
    ]
    turns = {who: {"otherwise": "ask"} | turn for who, turn in header.get("queued_turns", {}).items()}
    mode = "held" if undone else "open"
    return header | {"mode": mode, "undone": undone, "notes": notes, "queued_turns": turns}


def upgrade_roster(game: str, roster: Data) -> Data:
    return roster | {"brings": _with_rules(game, roster.get("brings", {}))}


def upgrade_fight_export(export: Data) -> Data:
    """From version 1. Its steps are changed in place, which frees each whole state in turn."""
    game, steps, before = export["encounter"]["game"], export["steps"], None
    for number, step in enumerate(steps):
        state = _state(step["state"], _defaults(game)["classes"])
        step["step"]["clock"], step["state"], before = number, difference(before, state), state
    header = _header(export["header"], (entry for step in steps for entry in step["entries"]))
    return export | {"encounter": _encounter(game, export["encounter"]), "header": header}


def upgrade_database(execute: Callable[..., list[Any]]) -> None:
    for fight, game in execute("SELECT id, game FROM fights"):
        before: Data | None = None
        for (number,) in execute("SELECT number FROM steps WHERE fight = ? ORDER BY number", [fight]):
            where, last, before = "WHERE fight = ? AND number = ?", before, None
            with suppress(*_UNREADABLE):
                ((record, packed),) = execute(f"SELECT record, state FROM steps {where}", [fight, number])
                state = _state(unpack(packed), _defaults(game)["classes"])
                row = [json.dumps(json.loads(record) | {"clock": number}), pack(number, last, state)]
                execute(f"UPDATE steps SET record = ?, state = ? {where}", [*row, fight, number])
                before = state
        with suppress(*_UNREADABLE):
            ((encounter, header),) = execute("SELECT encounter, header FROM fights WHERE id = ?", [fight])
            told = execute("SELECT entries FROM steps WHERE fight = ? ORDER BY number", [fight])
            entries = (entry for (some,) in told for entry in json.loads(some))
            new = _encounter(game, json.loads(encounter)), _header(json.loads(header), entries)
            execute(
                "UPDATE fights SET encounter = ?, header = ? WHERE id = ?", [*map(json.dumps, new), fight]
            )
    for campaign, game, record in execute("SELECT id, game, record FROM campaigns"):
        with suppress(*_UNREADABLE):
            roster = upgrade_roster(game, json.loads(record))
            execute("UPDATE campaigns SET record = ? WHERE id = ?", [json.dumps(roster), campaign])
            for number, text in execute(
                "SELECT id, record FROM campaign_changes WHERE campaign = ?", [campaign]
            ):
                change = json.loads(text)
                change["before"] = upgrade_roster(game, change["before"])
                execute("UPDATE campaign_changes SET record = ? WHERE id = ?", [json.dumps(change), number])
