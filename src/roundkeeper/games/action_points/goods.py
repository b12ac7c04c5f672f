"""Coins, items and spare weapons, for loot and shops (A40)."""

from typing import Any

from roundkeeper.engine.goods import Goods, Spoils, Ware, as_entries
from roundkeeper.engine.state import Combatant
from roundkeeper.games.action_points.state import Battle


class ActionPointsGoods(Goods):
    counted = {"coins": "Coins"}  # noqa: RUF012
    money = "coins"

    def wares(self, encounter: Any) -> list[Ware]:
        book = encounter.rules.book
        items = [
            Ware(name, "Item", entry.price or 0, entry.text or "")
            for name, entry in book.items.entries.items()
        ]
        weapons = [(name, entry) for name, entry in book.weapons.entries.items() if entry.price]
        return items + [Ware(name, "Weapon", entry.price) for name, entry in weapons]

    def held(self, encounter: Any, sheet: Any) -> list[str]:
        """A weapon that was changed for its owner stays theirs, and so does the one in hand."""
        book = encounter.rules.book
        items = [book.items.find(one.name) for one in sheet.items for _ in range(one.count)]
        return items + [book.weapons.find(one.name) for one in sheet.spare_weapons if _is_plain(one)]

    def write_held(self, encounter: Any, sheet: Any, written: dict[str, Any], names: list[str]) -> None:
        items = encounter.rules.book.items.entries
        written["items"] = as_entries(name for name in names if name in items)
        written["spare_weapons"] = [one.as_written() for one in sheet.spare_weapons if not _is_plain(one)]
        written["spare_weapons"] += [{"name": name} for name in names if name not in items]
        for key in ("items", "spare_weapons"):
            if not written[key]:
                del written[key]

    def spoils(self, state: Battle, who: Combatant) -> Spoils:
        fighter = state.fighters[who.id]
        things = [one.item.name for one in fighter.items for _ in range(one.count)]
        return Spoils({"coins": fighter.sheet.coins}, things)


def _is_plain(weapon: Any) -> bool:
    return bool(weapon.model_fields_set <= {"name"})
