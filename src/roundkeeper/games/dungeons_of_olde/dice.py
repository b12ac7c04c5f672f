"""Unlimited dice (D10), and one roll set against another or against a Challenge (D14)."""

from typing import Final

from roundkeeper.engine.dice import Dice, SumCheck, Twist
from roundkeeper.engine.dice_odds import sum_odds
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import MOST_EXPLOSIONS
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Check, Table
from roundkeeper.games.dungeons_of_olde.catalogue import NO_STAT, Formula
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

FAILED: Final = -1000
"""The result of a contest whose margin is below all that matter."""
PASS_OR_FAIL: Final = [0]

_NO_DICE: Final = Dice()
_ONE_EXPLODING: Final[tuple[Twist, ...]] = ((True, 0),)
_STAND_INS: Final = {5: 3, 7: 4, 9: 5, 11: 6, 19: 10}
"""For an odd die, what the top face of the next die up counts as (D49)."""


class Roll(SumCheck):
    """A sum whose faces are logged."""

    def __init__(self, dice: Dice, adjustment: int, explodes: bool) -> None:
        super().__init__(dice, adjustment)
        pools = dice.pools
        if len(pools) == 1 and explodes and pools[0][1] > 1:
            self.twists = _ONE_EXPLODING
        elif explodes and len(pools) > 1:
            self.twists = tuple([(sides > 1, 0) for _, sides in pools])

    def top(self) -> int:
        """With each die on its highest face, and none thrown again."""
        return self.bonus + sum([count * sides if count > 0 else count for count, sides in self.pools])

    def throw(self, table: Table, who: Combatant | None, why: Topic) -> int:
        """The total, with nothing told. Nearly every roll is of one pool, and this is the quick way to it."""
        count, sides = self.pools[0]
        total, owed = self.bonus, count
        for _ in range(count * (1 + MOST_EXPLOSIONS)):
            face = table.die(who, sides, why)
            total += face
            if face < sides or not self.twists:
                owed -= 1
                if not owed:
                    break
        return total

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        if not table.listening and len(self.pools) == 1 and self.pools[0][0] > 0:
            return self.throw(table, who, why)
        total = super().roll(table, who, why)
        for throw in self.throws:
            making = "" if throw is not self.throws[-1] or throw.faces == [total] else f", making {total}"
            # An enemy's dice would give away its Stats and tracks.
            shown = Event(
                why.rule, "{0} rolls {1} on {2} for {3}{4}.", sides=throw.sides, gm_only=not who.public()
            )
            table.say(shown, who, throw.faces, self.describe(), why.label, making)
        return total

    def tell_stated(self, table: Table, who: Combatant, why: Topic, result: int) -> None:
        self.tell_sum(table, who, why, result)

    def total(self, table: Table, who: Combatant, why: Topic) -> int:
        return table.check(who, self, why) if self.pools else self.bonus

    def read_face(self, shown: int, sides: int) -> int:
        if sides in _STAND_INS and (shown == sides + 1 or (shown, sides) == (0, 9)):
            return _STAND_INS[sides]
        return super().read_face(shown, sides)


def fixed(number: int) -> Roll:
    """A Challenge, as a roll with no dice."""
    return Roll(_NO_DICE, number, False)


class Side:
    """One of the two in a contest."""

    def __init__(self, who: Combatant, roll: Roll, why: Topic) -> None:
        self.who = who
        self.roll = roll
        self.why = why


class Contest(Check):
    """Two rolls made at the same time. Its result is the greatest of the `margins` that the first leads by.

    Odds then need follow only the margins that matter.
    """

    def __init__(self, first: Side, second: Side, margins: list[int], told: Event) -> None:
        self.first = first
        self.second = second
        self.margins = margins
        self.told = told

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        first, second = self.first, self.second
        if table.listening and second.roll.pools:
            ours, theirs = table.each([first.who, second.who], lambda one: self._total(table, one))
        else:
            ours = first.roll.total(table, first.who, first.why)
            theirs = second.roll.total(table, second.who, second.why)
        table.say(self.told, first.who, ours, second.who, theirs)
        return self._graded(ours - theirs)

    def _total(self, table: Table, who: Combatant) -> int:
        side = self.first if who is self.first.who else self.second
        return side.roll.total(table, who, side.why)

    def _graded(self, margin: int) -> int:
        reached = FAILED
        for least in self.margins:
            if margin >= least:
                reached = least
        return reached

    def key(self) -> tuple[int, ...]:
        ours, theirs = self.first.roll.key(), self.second.roll.key()
        return (len(ours), len(theirs), *ours, *theirs, *self.margins)

    def describe(self) -> str:
        first, second = self.first, self.second
        return (
            f"{first.why.label} {first.roll.describe()} against {second.why.label} {second.roll.describe()}"
        )

    def results(self) -> dict[str, int]:
        return {"hit": 0, "miss": FAILED}

    def solve(self) -> dict[int, float]:
        first, second = self.first.roll, self.second.roll
        pools = first.in_full() + [
            (-count, sides, explodes, keep) for count, sides, explodes, keep in second.in_full()
        ]
        chances: dict[int, float] = {}
        for margin, chance in sum_odds(pools, first.bonus - second.bonus).items():
            result = self._graded(margin)
            chances[result] = chances.get(result, 0.0) + chance
        return chances


def effect_roll(fight: Crisis, who: Fighter, stat: int, adjustment: int = 0, explodes: bool = True) -> Roll:
    return Roll(fight.edition().effect_dice[who.modified(stat) - 1], adjustment, explodes)


def damage_explodes(fight: Crisis) -> bool:
    """D50."""
    return fight.edition().all_dice_explode or fight.settings.exploding_damage


def formula_roll(fight: Crisis, who: Fighter, formula: Formula) -> Roll:
    """An Effect die always explodes, and other dice as damage does."""
    added = Roll(formula.dice, 0, damage_explodes(fight))
    if formula.stat == NO_STAT:
        return added
    roll = effect_roll(fight, who, formula.stat, added.bonus)
    roll.twists += tuple([(explodes, keep) for _, _, explodes, keep in added.in_full()])
    roll.pools += added.pools
    return roll
