"""The Attack roll against the Defense roll, and damage."""

from typing import Final

from roundkeeper.engine.dice import Dice, SumCheck
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import Square
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.catalogue import ARMOR, ATTACK, DAMAGE, DEFENSE, Action, Settings
from roundkeeper.games.action_points.dice import Roll
from roundkeeper.games.action_points.health import hurt
from roundkeeper.games.action_points.paths import is_engaged
from roundkeeper.games.action_points.state import Battle, Fighter

ATTACK_ROLL: Final = Topic("attack", "Attack", "A29")
DEFENSE_ROLL: Final = Topic("defense", "Defense", "A6", routine_by_post=True)
_DAMAGE_ROLL: Final = Topic("damage", "Damage", "A30")
_NO_DICE: Final = Dice()

_CROWDED: Final = Event("A28", "{0} has an enemy adjacent, and takes -{1} on the Attack roll.")
_HITS: Final = Event("A29", "{0} hits {1}: Attack {2} against Defense {3}.", success=True)
_MISSES: Final = Event("A29", "{0} misses {1}: Attack {2} against Defense {3}.")
_HITS_THE_FALLEN: Final = Event("A31", "{1} is down, so {0} hits without a roll.", success=True)
_MUST_HIT: Final = Event("A29", "{0} hits {1}: no roll could miss.", success=True)
_MUST_MISS: Final = Event("A29", "{0} misses {1}: no roll could hit.")


def is_hit(settings: Settings, margin: int) -> bool:
    return margin > 0 or (margin == 0 and settings.ties_hit)


class AttackOdds(SumCheck):
    """The Attack roll less the Defense roll."""

    def __init__(self, settings: Settings, attack: int, defense: int) -> None:
        super().__init__(settings.attack_dice, attack - defense - settings.defense_dice.bonus)
        self.pools = self.pools + tuple([(-count, sides) for count, sides in settings.defense_dice.pools])
        self.settings = settings

    def outcome(self, result: int) -> str:
        return "hit" if is_hit(self.settings, result) else "miss"


def close_range_penalty(fight: Battle, attacker: Fighter, action: Action, at: Square) -> int:
    crowded = action.with_weapon and attacker.weapon.reach > 1 and is_engaged(fight, attacker, at)
    return fight.settings.close_range_penalty if crowded else 0


def attack_roll(fight: Battle, attacker: Fighter, modifier: int = 0) -> Roll:
    return Roll(fight.settings.attack_dice, attacker.track(ATTACK) + modifier)


def defense_roll(fight: Battle, target: Fighter) -> Roll:
    return Roll(fight.settings.defense_dice, target.track(DEFENSE))


def roll_to_hit(fight: Battle, table: Table, attacker: Fighter, target: Fighter, action: Action) -> bool:
    if target.down:
        table.say(_HITS_THE_FALLEN, attacker, target)
        return True
    penalty = close_range_penalty(fight, attacker, action, attacker.at)
    if penalty:
        table.say(_CROWDED, attacker, penalty)
    attack, defense = attack_roll(fight, attacker, action.attack_bonus - penalty), defense_roll(fight, target)
    at_worst = is_hit(fight.settings, attack.lowest() - defense.highest())
    if at_worst == is_hit(fight.settings, attack.highest() - defense.lowest()):
        table.say(_MUST_HIT if at_worst else _MUST_MISS, attacker, target)
        return at_worst
    totals = _roll_together(table, attacker, attack, target, defense)
    hit = is_hit(fight.settings, totals[0] - totals[1])
    table.say(_HITS if hit else _MISSES, attacker, target, totals[0], totals[1])
    return hit


def _roll_together(
    table: Table, attacker: Fighter, attack: Roll, target: Fighter, defense: Roll
) -> list[int]:
    def total(who: Fighter) -> int:
        roll, why = (attack, ATTACK_ROLL) if who is attacker else (defense, DEFENSE_ROLL)
        return table.check(who, roll, why) if roll.pools else roll.bonus

    return table.each([attacker, target], total)


def damage_roll(fight: Battle, attacker: Fighter, action: Action) -> Roll:
    roll = Roll(_NO_DICE, attacker.track(DAMAGE))
    if action.with_weapon:
        roll.add_formula(fight.settings, attacker, attacker.weapon.damage)
        roll.bonus += attacker.weapon.bonus
    if action.damage is not None:
        roll.add_formula(fight.settings, attacker, action.damage)
    return roll


def deal_damage(fight: Battle, table: Table, attacker: Fighter, target: Fighter, action: Action) -> None:
    armor = 0 if action.ignores_armor else max(0, target.track(ARMOR))
    least = fight.settings.min_damage
    roll = damage_roll(fight, attacker, action)
    damage = roll.between(table, attacker, _DAMAGE_ROLL, least + armor, LARGEST_NUMBER + armor) - armor
    working = ""
    if table.listening and armor:
        total = f"{damage + armor}" if damage > least else "The roll"
        working = f"{total} less Armor {armor}, and at least {least}."
    hurt(fight, table, attacker, target, damage, working)
