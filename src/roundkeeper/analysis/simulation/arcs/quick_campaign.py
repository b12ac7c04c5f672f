"""A campaign that skips the checks that it has made already, since an arc plays thousands of them.

Checking a whole encounter takes several times as long as playing it, and hardly any two runs leave the same
party. But they differ in only a few values, so each of those is checked once.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.casting import cast
from roundkeeper.campaigns.records import Roster
from roundkeeper.campaigns.sheets import party_of
from roundkeeper.engine.campaign import Written
from roundkeeper.engine.goods import Ware
from roundkeeper.engine.state import PARTY
from roundkeeper.files import Encounter, InvalidFile, read_member

MOST_SHEETS = 1024
"""That any one cache holds."""
_MOST_PARTIES = 64


class _Mould:
    """A validated encounter, whose characters can be changed for later versions of themselves."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self._by_name = {sheet["name"]: sheet for sheet in party_of(encounter).values()}
        self._places = [
            {key: value for key, value in one.as_written().items() if key == "at"}
            for one in encounter.sheet.party
        ]
        self._latest: dict[int, tuple[Written, Any]] = {}
        self.read = lru_cache(MOST_SHEETS)(self._read)
        self._fits = lru_cache(MOST_SHEETS)(self._value_fits)

    def _read(self, sheet_json: str) -> Any:
        sheet = json.loads(sheet_json)
        name = sheet.get("name")
        if (first := self._by_name.get(name)) is not None:
            changed = [(key, json.dumps(value)) for key, value in sheet.items() if value != first.get(key)]
            if all(self._fits(name, *change) for change in changed):
                with suppress(ValidationError):
                    return self.encounter.sheet.member_model(PARTY).model_validate(sheet)
        return read_member(self.encounter, PARTY, sheet)

    def _value_fits(self, name: str, key: str, value_json: str) -> bool:
        try:
            read_member(self.encounter, PARTY, self._by_name[name] | {key: json.loads(value_json)})
        except InvalidFile:
            return False
        return True

    def _placed(self, place: int, sheet: Written) -> Any:
        """A character's sheet is never changed in place, and is asked for many times in a row."""
        latest = self._latest.get(place)
        if latest is None or latest[0] is not sheet:
            latest = self._latest[place] = sheet, self.read(json.dumps(sheet | self._places[place]))
        return latest[1]

    def as_it_is(self) -> "Moulded":
        return Moulded(self.encounter.game, self.encounter.sheet, mould=self)

    def filled(self, sheets: Sequence[Written]) -> "Moulded":
        party = [self._placed(place, sheet) for place, sheet in enumerate(sheets)]
        return Moulded(
            self.encounter.game, self.encounter.sheet.model_copy(update={PARTY: party}), mould=self
        )


@dataclass(frozen=True, kw_only=True)
class Moulded(Encounter):
    mould: _Mould


class Memory:
    """What all the runs of one arc share. What it gives never depends on the order in which it was asked."""

    def __init__(self, start: Campaign) -> None:
        self.start = start
        self.wares = start.wares(start.as_encounter())
        self.mould = lru_cache(_MOST_PARTIES)(self._mould)

    def _mould(self, written_json: str, ids: tuple[int, ...]) -> _Mould:
        """Of an encounter, or else of the camp, for these characters as they set out."""
        by_id = {one.id: one for one in self.start.roster.characters}
        campaign = replace(
            self.start, roster=replace(self.start.roster, characters=[by_id[one] for one in ids])
        )
        return _Mould(cast(campaign, json.loads(written_json)) if written_json else campaign.as_encounter())


def remembering(encounter: Encounter) -> Moulded:
    return _Mould(encounter).as_it_is()


@dataclass(frozen=True, kw_only=True)
class QuickCampaign(Campaign):
    """Once the party has brought new definitions away from a fight, it checks all as any campaign does."""

    memory: Memory = field(compare=False)

    def is_familiar(self, roster: Roster | None = None) -> bool:
        return (roster or self.roster).brings is self.memory.start.roster.brings

    def as_encounter(self, roster: Roster | None = None, with_enemies: bool = False) -> Encounter:
        roster = roster or self.roster
        if not self.is_familiar(roster):
            return super().as_encounter(roster, with_enemies)
        mould = self.memory.mould("", tuple(one.id for one in roster.characters))
        return mould.filled([one.sheet for one in roster.characters])

    def read_character(self, encounter: Encounter, sheet: Written) -> Any:
        if isinstance(encounter, Moulded):
            return encounter.mould.read(json.dumps(sheet))
        return super().read_character(encounter, sheet)

    def wares(self, encounter: Encounter) -> dict[str, Ware]:
        return self.memory.wares if isinstance(encounter, Moulded) else super().wares(encounter)

    def cast_in(self, written_json: str) -> Encounter:
        if not self.is_familiar():
            return cast(self, json.loads(written_json))
        mould = self.memory.mould(written_json, tuple(one.id for one in self.party))
        return mould.filled([one.sheet for one in self.party])
