"""Sheets as a campaign keeps them: plain data, with nothing that belongs to one encounter."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import Any

from roundkeeper.engine.campaign import Written
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import PARTY
from roundkeeper.files import Encounter, InvalidFile
from roundkeeper.files.locating import Models, field_at, label_at, models_under

OF_ONE_ENCOUNTER = ("at", "count", "hidden", "arrives")
_THE_GMS_KEYS = ("notes", "bot", "hidden", "arrives", "revealed")
_LONGEST_VALUE = 120
_NOTHING: tuple[object, ...] = (None, "", [], {})


def portable(sheet: Written, name: str) -> Written:
    """One copy of a character, under the name that it has among the others."""
    kept = {key: value for key, value in deepcopy(sheet).items() if key not in OF_ONE_ENCOUNTER}
    return kept | {"name": name}


def for_its_player(sheet: Written) -> Written:
    return {key: value for key, value in sheet.items() if key not in _THE_GMS_KEYS}


def with_portrait(sheet: Written, portrait: str) -> Written:
    others = {key: value for key, value in sheet.items() if key != "portrait"}
    return sheet | {"portrait": portrait} if portrait else others


def party_of(encounter: Encounter, names: Sequence[str] = ()) -> dict[str, Written]:
    """Each character, or each of the entries named, by the id of its combatant and with copies told apart."""
    party = [one for one in roll_call(encounter.sheet) if one.side == PARTY]
    party = [one for one in party if one.sheet.name in names or not names]
    return {one.id: portable(one.sheet.as_written(), one.name) for one in party}


def brought_by(encounter: Encounter) -> Written:
    written = encounter.sheet.as_saved()
    return {key: written[key] for key in encounter.sheet.party_brings if written.get(key)}


def storable(
    before: Written, after: Written, encounter: Encounter, read: Callable[[Encounter, Written], object]
) -> tuple[Written, list[LogLine]]:
    """The GM's edits can go where no sheet can follow. Those keys stay as they were, and the rest is kept."""
    try:
        read(encounter, after)
    except InvalidFile as error:
        faulty = {str(problem.path[0]): problem.message for problem in error.problems if problem.path}
        faulty = {key: why for key, why in faulty.items() if before.get(key) != after.get(key)}
        kept = {key: value for key, value in after.items() if key not in faulty}
        models = (encounter.sheet.member_model(PARTY),)
        told = [
            f"{before['name']}: {label_at(models, key)} is left as it was. {why}"
            for key, why in faulty.items()
        ]
        old = {key: before[key] for key in faulty if key in before}
        return kept | old, [LogLine(text, GM_RULE.id) for text in told]
    return after, []


def changes(game: AnyGame, before: Written, after: Written, side: str = PARTY) -> list[LogLine]:
    """A line that tells how a sheet has changed, if it has, in the words of its form."""
    differences = "; ".join(_differences(before, after, (game.encounter_model().member_model(side),), ""))
    return [LogLine(f"{before['name']}: {differences}.", GM_RULE.id)] if differences else []


def _usual(models: Models, key: str) -> int | str | None:
    """The value that a key has when it is left out."""
    default = field.default if (field := field_at(models, key)) else None
    return default if isinstance(default, int | str) and default != "" else None


def _differences(before: Written, after: Written, models: Models, path: str) -> Iterator[str]:
    for key in (key for key in {**before, **after} if before.get(key) != after.get(key)):
        label, usual = label_at(models, key), _usual(models, key)
        old, new, within = before.get(key, usual), after.get(key, usual), models_under(models, key)
        if old == new or (old in _NOTHING and new in _NOTHING):
            continue
        if None in (old, new) and isinstance(thing := old or new, dict) and "name" in thing:
            # A named thing that comes or goes whole, such as a broken weapon, is told by its name.
            old, new = old and thing["name"], new and thing["name"]
        if key == "portrait" and not path:
            yield "a new portrait" if new else "no portrait"
        elif all(value is None or isinstance(value, dict) for value in (old, new)):
            yield from _differences(old or {}, new or {}, within, f"{path}{label} ")
        elif old in _NOTHING:
            yield f"{path}{label} now {_shown(new, within)}"
        elif new in _NOTHING:
            yield f"{path}{label} cleared (was {_shown(old, within)})"
        else:
            yield f"{path}{label} {_shown(old, within)} \u2192 {_shown(new, within)}"


def _shown(value: Any, models: Models) -> str:
    if isinstance(value, list):
        names = [item.get("name", item) if isinstance(item, dict) else item for item in value]
        text = f"[{', '.join(_shown(name, models) for name in names)}]"
    elif isinstance(value, dict):
        parts = (
            f"{label_at(models, key)} {_shown(one, models_under(models, key))}" for key, one in value.items()
        )
        text = f"({', '.join(parts)})"
    else:
        text = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
