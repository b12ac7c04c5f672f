"""From a weapon's die to the HP that it costs (D29)."""

from typing import Final

from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.arms import bane_bonus, damage_from, damage_roll
from roundkeeper.games.dungeons_of_olde.catalogue import PROTECTION, Use
from roundkeeper.games.dungeons_of_olde.health import hurt
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

DAMAGE_ROLL: Final = Topic("damage", "Damage", "D29")
DAMAGE_BACK: Final = Topic("damage-back", "Damage out of turn", "D27", routine_by_post=True)


class Strike:
    """One attack with a weapon, from its declaring to its damage."""

    def __init__(self, attacker: Fighter, target: Fighter, use: Use, attack: int, damage: int = 0) -> None:
        self.attacker = attacker
        self.target = target
        self.use = use
        self.attack = attack + bane_bonus(attacker, use, target)
        self.damage = damage + bane_bonus(attacker, use, target)
        self.defense = 0

    def rolled(self, fight: Crisis, table: Table) -> int:
        why = DAMAGE_ROLL if self.attacker.id == fight.current else DAMAGE_BACK
        shown = damage_roll(fight, self.attacker, self.use).total(table, self.attacker, why)
        return damage_from(fight, self.attacker, self.use, shown) + self.damage

    def maximum(self, fight: Crisis) -> int:
        top = damage_roll(fight, self.attacker, self.use).top()
        return damage_from(fight, self.attacker, self.use, top) + self.damage


def wound(
    fight: Crisis, table: Table, attacker: Fighter, target: Fighter, dealt: int, pierces: bool, least: int = 0
) -> None:
    """A ring's protection counts even where armor does not (D35)."""
    armor, protection = target.sheet.armor.rating, target.track(PROTECTION)
    working = ""
    if table.listening and (armor or protection):
        parts = [f"{dealt}, past the armor" if pierces and armor else f"{dealt}"]
        parts += [f"{armor} for armor"] * (armor > 0 and not pierces)
        working = " less ".join(parts + [f"{protection} for protection"] * (protection != 0)) + "."
    hurt(fight, table, attacker, target, max(least, dealt - protection - (0 if pierces else armor)), working)
