"""Characters' money and things, in any game. A thing that is in no catalogue is only a name on a sheet."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from roundkeeper.campaigns.campaign import Campaign, with_characters
from roundkeeper.campaigns.records import Character, Roster
from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.goods import Ware
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.words import look_up, meant


def so_many(name: str, count: int) -> str:
    return f"{name} \u00d7{count}" if count > 1 else name


def tallied(names: Sequence[str]) -> list[str]:
    return [so_many(name, count) for name, count in Counter(names).items()]


class Belongings:
    """Those of one roster. Each change gives them anew."""

    def __init__(self, campaign: Campaign, roster: Roster | None = None) -> None:
        self.campaign, self.roster = campaign, roster or campaign.roster
        self.goods = campaign.game.campaign.goods
        self.money_label = self.goods.counted.get(self.goods.money, "")
        validated = campaign.as_encounter(self.roster)
        self._encounter, self.wares = validated.sheet, campaign.wares(validated)

    def in_money(self, amount: int) -> str:
        return self.goods.worded(self.goods.money, amount)

    def _sheets(self, who: Character) -> tuple[Character, Any]:
        """As written, and validated."""
        pairs = zip(self.roster.characters, self._encounter.party, strict=True)
        return next(pair for pair in pairs if pair[0].id == who.id)

    def _with(self, changed: Character) -> "Belongings":
        return Belongings(self.campaign, with_characters(self.roster, [changed]))

    def ware(self, name: str) -> Ware:
        """The catalogue's of that name in any spelling, or else a thing that is only a name."""
        return self._catalogued(name) or Ware(name)

    def _catalogued(self, name: str) -> Ware | None:
        found = meant(name, self.wares)
        return self.wares[found[0]] if len(found) == 1 else self.goods.unlisted(self._encounter, name)

    def amount(self, who: Character, key: str) -> int:
        return self.goods.amount(self._encounter, self._sheets(who)[1], key)

    def things(self, who: Character) -> list[str]:
        sheet = self._sheets(who)[1]
        return [*self.goods.held(self._encounter, sheet), *sheet.carries]

    def owned(self, who: Character, name: str) -> str:
        return look_up(name, self.things(who), f"thing of {who.name}'s called")

    def adding(self, who: Character, key: str, amount: int) -> "Belongings":
        written, had, label = self._sheets(who)[0], self.amount(who, key), self.goods.counted[key]
        if had + amount < 0:
            raise Illegal("GM", f"That takes {self.goods.worded(key, -amount)}, and {who.name} has {had}.")
        if had + amount > LARGEST_NUMBER:
            raise Illegal("GM", f"A sheet holds at most {LARGEST_NUMBER} {label}.")
        return self._with(replace(written, sheet=written.sheet | {key: had + amount})) if amount else self

    def gaining(self, who: Character, name: str) -> "Belongings":
        (written, sheet), ware = self._sheets(who), self._catalogued(name)
        if ware is None:
            return self._with(_carrying(written, [*sheet.carries, name]))
        return self._holding(who, [*self.goods.held(self._encounter, sheet), ware.name])

    def losing(self, who: Character, name: str) -> "Belongings":
        (written, sheet), name = self._sheets(who), self.owned(who, name)
        names = list(sheet.carries) if name in sheet.carries else self.goods.held(self._encounter, sheet)
        del names[len(names) - 1 - names[::-1].index(name)]
        return self._with(_carrying(written, names)) if name in sheet.carries else self._holding(who, names)

    def _holding(self, who: Character, names: list[str]) -> "Belongings":
        written, sheet = self._sheets(who)
        changed = deepcopy(written.sheet)
        self.goods.write_held(self._encounter, sheet, changed, names)
        return self._with(replace(written, sheet=changed))


def _carrying(who: Character, names: list[str]) -> Character:
    kept = {key: value for key, value in who.sheet.items() if key != "carries"}
    return replace(who, sheet=kept | ({"carries": names} if names else {}))
