"""Reading a saved encounter's data, which is kept even while it has problems and so may hold anything."""

from contextlib import suppress
from typing import Any

from roundkeeper.campaigns.sheets import OF_ONE_ENCOUNTER
from roundkeeper.files import InvalidFile, encounter_from_data
from roundkeeper.service.library import Shelved

Data = dict[str, Any]

_OF_ONE_FIGHT = (*OF_ONE_ENCOUNTER, "revealed", "health_in_words")


def title_of(data: Data) -> str:
    return str(data.get("title") or "Untitled")


def tidied(saved: Shelved) -> Data:
    """With each key in its proper spelling and order, if it has no problems."""
    with suppress(InvalidFile):
        return encounter_from_data(saved.data, party_only=saved.party_only).sheet.as_written()
    return saved.data


def entries(data: Data, side: str) -> list[Any]:
    return data[side] if isinstance(data.get(side), list) else []


def members(data: Data, side: str) -> list[Data]:
    """Those entries that have a name."""
    return [one for one in entries(data, side) if isinstance(one, dict) and isinstance(one.get("name"), str)]


def roll(data: Data, side: str) -> str:
    """`Ogre, Hobgoblin x2`."""
    return ", ".join(
        one["name"] + ("" if one.get("count", 1) == 1 else f"\u00a0\u00d7{one['count']}")
        for one in members(data, side)
    )


def unplaced(member: Data) -> Data:
    """Without the keys that say how it joins one fight, and not what it is."""
    return {key: value for key, value in member.items() if key not in _OF_ONE_FIGHT}
