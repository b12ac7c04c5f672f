"""Coins, experience, Items, Gear and Badges, for loot and shops. What needs the catalogue loads late."""

from typing import Any

from roundkeeper.engine.goods import Goods, Spoils, Ware
from roundkeeper.engine.state import PARTY, Combatant
from roundkeeper.games.paper_story.state import Story


class StoryGoods(Goods):
    counted = {"coins": "Coins", "experience": "Experience"}  # noqa: RUF012
    money = "coins"

    def amount(self, encounter: Any, sheet: Any, key: str) -> int:
        from roundkeeper.games.paper_story.opening import coins_of

        return coins_of(encounter.shelves, sheet) if key == self.money else int(getattr(sheet, key))

    def wares(self, encounter: Any) -> list[Ware]:
        from roundkeeper.games.paper_story.belongings import OWNED, as_ware

        catalogue = encounter.shelves
        return [as_ware(catalogue, shelf, one) for shelf in OWNED for one in catalogue.offered(shelf)]

    def unlisted(self, encounter: Any, name: str) -> Ware | None:
        from roundkeeper.games.paper_story.belongings import as_ware, shelved

        found = shelved(encounter.shelves, name)
        return as_ware(encounter.shelves, *found) if found else None

    def held(self, encounter: Any, sheet: Any) -> list[str]:
        from roundkeeper.games.paper_story.belongings import held

        return held(encounter.shelves, sheet)

    def write_held(self, encounter: Any, sheet: Any, written: dict[str, Any], names: list[str]) -> None:
        from roundkeeper.games.paper_story.belongings import write_held

        write_held(encounter.shelves, sheet, written, names)

    def spoils(self, state: Story, who: Combatant) -> Spoils:
        """The party's allies leave nothing, and one who fled has taken its things along."""
        enemy = state.fighters[who.id]
        if any(one.side == PARTY and one.camp == enemy.camp for one in state.fighters.values()):
            return Spoils()
        if enemy.fled:
            return Spoils({"experience": enemy.experience})
        amounts = {"coins": enemy.coins, "experience": enemy.experience}
        return Spoils(amounts, [item.name for item in enemy.items])
