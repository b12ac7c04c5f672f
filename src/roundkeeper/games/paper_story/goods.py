"""Coins, Items, Gear and Badges, for loot and shops."""

from collections import Counter
from typing import Any

from roundkeeper.engine.goods import Goods, Spoils, Ware
from roundkeeper.engine.state import Combatant
from roundkeeper.games.paper_story.state import Story
from roundkeeper.games.paper_story.terms import BP_A_COURAGE


def inventory(names: list[str]) -> list[str]:
    return [name if count == 1 else f"{name} x{count}" for name, count in Counter(names).items()]


class StoryGoods(Goods):
    counted = {"coins": "Coins", "experience": "Experience"}  # noqa: RUF012
    money = "coins"

    def amount(self, encounter: Any, sheet: Any, key: str) -> int:
        from roundkeeper.games.paper_story.opening import coins_of

        return coins_of(encounter.shelves, sheet) if key == self.money else int(getattr(sheet, key))

    def wares(self, encounter: Any) -> list[Ware]:
        from roundkeeper.games.paper_story.building.catalogue_hints import about

        catalogue = encounter.shelves
        kinds = {"items": "Item", "gear": "Gear", "badges": "Badge"}
        return [
            Ware(
                one.name,
                "Power-Up" if getattr(one, "power_up", None) else kind,
                one.coins,
                (f"{one.bp} BP. " if shelf == "badges" else "") + about(catalogue, one),
            )
            for shelf, kind in kinds.items()
            for one in catalogue.offered(shelf)
        ]

    def held(self, encounter: Any, sheet: Any) -> list[str]:
        catalogue = encounter.shelves
        items = map(catalogue.count_items, sheet.items)
        badges = [*catalogue.badge_names(sheet.badges), *catalogue.badge_names(sheet.spare_badges)]
        return [
            *(catalogue.items[name].name for name, count in items for _ in range(count)),
            *(catalogue.gear[name].name for name in sheet.gear),
            *(catalogue.badges[name].name for name in badges),
        ]

    def write_held(self, encounter: Any, sheet: Any, written: dict[str, Any], names: list[str]) -> None:
        """The Badges worn stay on, and a new one is put on if there are BP for it."""
        catalogue, left = encounter.shelves, Counter(names)

        def kept(shelf: str, had: list[str]) -> list[str]:
            nonlocal left
            still = Counter(getattr(catalogue, shelf)[name].name for name in had) & left
            left -= still
            return list(still.elements())

        gear = kept("gear", sheet.gear)
        worn = kept("badges", catalogue.badge_names(sheet.badges))
        spare = kept("badges", catalogue.badge_names(sheet.spare_badges))
        items = []
        for name in left.elements():
            if name in catalogue.items:
                items.append(name)
            elif name in catalogue.gear:
                gear.append(name)
            else:
                bp = sum(catalogue.badges[one].bp for one in (*worn, name))
                (worn if bp <= BP_A_COURAGE * sheet.stats.courage else spare).append(name)
        for key, held in {
            "items": inventory(items),
            "gear": gear,
            "badges": worn,
            "spare_badges": spare,
        }.items():
            written[key] = held
            if not held:
                del written[key]

    def spoils(self, state: Story, who: Combatant) -> Spoils:
        fighter = state.fighters[who.id]
        return Spoils({"coins": fighter.coins}, [item.name for item in fighter.items])
