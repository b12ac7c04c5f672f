"""Sheets as a campaign keeps them: plain data, with nothing that belongs to one encounter."""

import json
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from roundkeeper.engine.campaign import Written
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import PARTY
from roundkeeper.files import Encounter

_OF_ONE_ENCOUNTER = ("at", "count", "hidden", "arrives")
_LONGEST_VALUE = 120


def portable(sheet: Written, name: str) -> Written:
    """One copy of a character, under the name that it has among the others."""
    kept = {key: value for key, value in deepcopy(sheet).items() if key not in _OF_ONE_ENCOUNTER}
    return kept | {"name": name}


def party_of(encounter: Encounter, names: Sequence[str] = ()) -> dict[str, Written]:
    """Each character, or each of the entries named, by the id of its combatant and with copies told apart."""
    party = [one for one in roll_call(encounter.sheet) if one.side == PARTY]
    party = [one for one in party if one.sheet.name in names or not names]
    return {one.id: portable(one.sheet.as_written(), one.name) for one in party}


def brought_by(encounter: Encounter) -> Written:
    written = encounter.sheet.as_saved()
    return {key: written[key] for key in encounter.sheet.party_brings if written.get(key)}


def changes(before: Written, after: Written, rule: str = GM_RULE.id) -> list[LogLine]:
    """A line that tells how a sheet has changed, if it has."""
    differences = "; ".join(_differences(before, after, ""))
    return [LogLine(f"{before['name']}: {differences}.", rule)] if differences else []


def _differences(before: Mapping[str, Any], after: Mapping[str, Any], path: str) -> Iterator[str]:
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        label = f"{path}{key}".replace("_", " ")
        if old == new:
            continue
        if isinstance(old or {}, dict) and isinstance(new or {}, dict):
            yield from _differences(old or {}, new or {}, f"{label} ")
        elif old is None:
            yield f"{label} now {_shown(new)}"
        elif new is None:
            yield f"{label} {_shown(old)} cleared"
        else:
            yield f"{label} {_shown(old)} \u2192 {_shown(new)}"


def _shown(value: Any) -> str:
    if isinstance(value, list):
        names = [item.get("name", item) if isinstance(item, dict) else item for item in value]
        text = f"[{', '.join(map(_shown, names))}]"
    else:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
