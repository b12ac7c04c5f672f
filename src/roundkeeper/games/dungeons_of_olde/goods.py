"""Coins and gear, for loot and shops (D61)."""

from typing import Any

from roundkeeper.engine.goods import Goods, Spoils, Ware, as_entries
from roundkeeper.engine.state import Combatant
from roundkeeper.games.dungeons_of_olde.state import Crisis

_WORN = {"armor": "armor", "shield": "shields"}
"""By its key on a sheet, its chapter of the rules."""


def _is_plain(gear: Any) -> bool:
    return gear is not None and gear.model_fields_set <= {"name", "count"}


class OldeGoods(Goods):
    counted = {"coins": "Coins"}  # noqa: RUF012
    money = "coins"

    def wares(self, encounter: Any) -> list[Ware]:
        book = encounter.rules.book
        wares = [Ware(name, "Item", entry.price, entry.text) for name, entry in book.items.entries.items()]
        for kind, chapter in (("Weapon", book.weapons), ("Armor", book.armor), ("Shield", book.shields)):
            wares += [Ware(name, kind, entry.price) for name, entry in chapter.entries.items() if entry.price]
        return wares

    def held(self, encounter: Any, sheet: Any) -> list[str]:
        """Gear that was changed for its owner stays theirs, and so does the weapon in hand."""
        book = encounter.rules.book
        names = [book.items.name(one.name) for one in sheet.items for _ in range(one.count)]
        spares = filter(_is_plain, sheet.spare_weapons)
        names += [book.weapons.name(one.name) for one in spares for _ in range(one.count)]
        for key, chapter in _WORN.items():
            worn = getattr(sheet, key)
            names += [getattr(book, chapter).name(worn.name)] if _is_plain(worn) else []
        return names + [book.armor.find(name) or book.shields.name(name) for name in sheet.stowed]

    def write_held(self, encounter: Any, sheet: Any, written: dict[str, Any], names: list[str]) -> None:
        """Armor or a shield is put on by whoever has none, and is otherwise stowed."""
        book = encounter.rules.book
        items = [name for name in names if name in book.items.entries]
        weapons = [name for name in names if name in book.weapons.entries and name not in items]
        stowed = [name for name in names if name not in (*items, *weapons)]
        for key, chapter in ((key, getattr(book, name)) for key, name in _WORN.items()):
            worn = getattr(sheet, key)
            if worn is None or _is_plain(worn):
                wished = [*([chapter.name(worn.name)] if worn else []), *stowed]
                name = next((one for one in wished if one in stowed and one in chapter.entries), None)
                written[key] = name and {"name": stowed.pop(stowed.index(name))}
        changed = [one.as_written() for one in sheet.spare_weapons if not _is_plain(one)]
        written |= {
            "items": as_entries(items),
            "spare_weapons": changed + as_entries(weapons),
            "stowed": stowed,
        }
        for key in ("items", "spare_weapons", "stowed", *_WORN):
            if not written.get(key):
                written.pop(key, None)

    def spoils(self, state: Crisis, who: Combatant) -> Spoils:
        fighter = state.fighters[who.id]
        things = [one.item.name for one in fighter.items for _ in range(one.count)]
        return Spoils({"coins": fighter.sheet.coins}, things)
