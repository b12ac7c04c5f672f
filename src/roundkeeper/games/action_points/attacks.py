"""The Attack roll against the Defense roll, and damage."""

from typing import Final

from roundkeeper.engine.dice import Dice, SumCheck
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import Square
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Check, Table
from roundkeeper.engine.words import fold
from roundkeeper.games.action_points.catalogue import ARMOR, ATTACK, DAMAGE, DEFENSE, Action, Settings
from roundkeeper.games.action_points.dice import Roll
from roundkeeper.games.action_points.health import hurt
from roundkeeper.games.action_points.paths import is_engaged
from roundkeeper.games.action_points.state import Battle, Fighter

ATTACK_ROLL: Final = Topic("attack", "Attack", "A29")
DEFENSE_ROLL: Final = Topic("defense", "Defense", "A6", routine_by_post=True)
_DAMAGE_ROLL: Final = Topic("damage", "Damage", "A30")
_NO_DICE: Final = Dice()
_MISS: Final = 0
_HIT: Final = 1
_STATED_HIT: Final = 1 << 28
"""An Attack total that no Defense could reach."""

_CROWDED: Final = Event("A28", "{0} has an enemy adjacent, and takes -{1} on the Attack roll.")
_TOTALS: Final = Event("A29", "Attack {0} against Defense {1}.")
_HITS: Final = Event("A29", "{0} hits {1}.", success=True)
_MISSES: Final = Event("A29", "{0} misses {1}.")
_HITS_THE_FALLEN: Final = Event("A31", "{1} is down, so {0} hits without a roll.", success=True)
_MUST_HIT: Final = Event("A29", "{0} hits {1}: no roll could miss.", success=True)
_MUST_MISS: Final = Event("A29", "{0} misses {1}: no roll could hit.")


def is_hit(settings: Settings, margin: int) -> bool:
    return margin > 0 or (margin == 0 and settings.ties_hit)


class AttackRoll(Roll):
    """Whoever has both sets of real dice in view may just say how it came out."""

    def results(self) -> dict[str, int]:
        return {"hit": _STATED_HIT, "miss": -_STATED_HIT}

    def read_result(self, text: str) -> int | None:
        return self.results().get(fold(text)) or super().read_result(text)


class Contest(Check):
    """The Attack roll and the Defense roll, made at the same time. Odds need no more than its outcome."""

    def __init__(self, settings: Settings, attack: Roll, defense: Roll, target: Combatant) -> None:
        self.settings = settings
        self.attack = attack
        self.defense = defense
        self.target = target
        self.stated = False

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        if table.listening:
            ours, theirs = table.each([who, self.target], lambda one: self._total(table, one))
        else:
            ours, theirs = self._total(table, who), self._total(table, self.target)
        if not self.stated:
            table.say(_TOTALS, ours, theirs)
        return _HIT if is_hit(self.settings, ours - theirs) else _MISS

    def _total(self, table: Table, who: Combatant) -> int:
        if who is self.target:
            needless = self.stated or not self.defense.pools
            return self.defense.bonus if needless else table.check(who, self.defense, DEFENSE_ROLL)
        total = table.check(who, self.attack, ATTACK_ROLL) if self.attack.pools else self.attack.bonus
        self.stated = abs(total) == _STATED_HIT
        return total

    def _margin(self) -> SumCheck:
        pools = self.attack.pools + tuple([(-count, sides) for count, sides in self.defense.pools])
        return SumCheck(Dice(pools, self.attack.bonus - self.defense.bonus))

    def key(self) -> tuple[int, ...]:
        return (int(self.settings.ties_hit), *self._margin().key())

    def describe(self) -> str:
        return f"Attack {self.attack.describe()} against Defense {self.defense.describe()}"

    def results(self) -> dict[str, int]:
        return {"hit": _HIT, "miss": _MISS}

    def solve(self) -> dict[int, float]:
        chances: dict[int, float] = {}
        for margin, chance in self._margin().solve().items():
            result = _HIT if is_hit(self.settings, margin) else _MISS
            chances[result] = chances.get(result, 0.0) + chance
        return chances


def close_range_penalty(fight: Battle, attacker: Fighter, action: Action, at: Square) -> int:
    crowded = action.with_weapon and attacker.weapon.reach > 1 and is_engaged(fight, attacker, at)
    return fight.settings.close_range_penalty if crowded else 0


def attack_roll(fight: Battle, attacker: Fighter, modifier: int = 0) -> Roll:
    return AttackRoll(fight.settings.attack_dice, attacker.track(ATTACK) + modifier)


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
    hit = table.check(attacker, Contest(fight.settings, attack, defense, target), ATTACK_ROLL) == _HIT
    table.say(_HITS if hit else _MISSES, attacker, target)
    return hit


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
        by_armor = damage > least
        working = f"{damage + armor} less Armor {armor}." if by_armor else f"The least, past Armor {armor}."
    hurt(fight, table, attacker, target, damage, working)
