"""The Effect die, and the sums that everything is rolled with."""

from typing import Final

from roundkeeper.engine.dice import Dice, SumCheck
from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.catalogue import NO_SCORE, Formula, Settings
from roundkeeper.games.action_points.state import Fighter

_NO_DICE: Final = Dice()
_ROLLS: Final = "{0} rolls {1} on {2} for {3}{4}."


class Roll(SumCheck):
    """A sum that is built up term by term, and whose faces are logged."""

    def add(self, dice: Dice) -> None:
        if dice.pools:
            self.pools = self.pools + dice.pools
        self.bonus += dice.bonus

    def add_effect_die(self, settings: Settings, score: int) -> None:
        """Past the table's last row, each point of score adds 1 (A17)."""
        row = min(score, len(settings.effect_dice))
        self.add(settings.effect_dice[row - 1])
        self.bonus += score - row

    def add_formula(self, settings: Settings, who: Fighter, formula: Formula) -> None:
        if formula.score != NO_SCORE:
            self.add_effect_die(settings, who.modified(formula.score))
        self.add(formula.dice)

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        if not table.listening:
            return self._throw(table, who, why)
        total, pools_left = self.bonus, len(self.pools)
        for count, sides in self.pools:
            faces = table.roll(who, abs(count), sides, why)
            for face in faces:
                total += face if count > 0 else -face
            pools_left -= 1
            making = "" if pools_left or faces == [total] else f", making {total}"
            # An enemy's dice would give away its scores and tracks.
            shown = Event(why.rule, _ROLLS, sides=sides, gm_only=not who.public())
            table.say(shown, who, faces, self.describe(), why.label, making)
        return total

    def _throw(self, table: Table, who: Combatant, why: Topic) -> int:
        """The quick way to the total, with nothing told."""
        total = self.bonus
        for count, sides in self.pools:
            for _ in range(count if count > 0 else -count):
                face = table.die(who, sides, why)
                total += face if count > 0 else -face
        return total

    def tell_stated(self, table: Table, who: Combatant, why: Topic, result: int) -> None:
        self.tell_sum(table, who, why, result)

    def between(self, table: Table, who: Fighter, why: Topic, least: int, most: int) -> int:
        """The result, kept within bounds. It is not rolled if every roll would come to the same."""
        low = max(least, min(most, self.lowest()))
        if low == max(least, min(most, self.highest())):
            return low
        return max(least, min(most, table.check(who, self, why)))


def effect_die(settings: Settings, score: int, adjustment: int = 0) -> Roll:
    roll = Roll(_NO_DICE, adjustment)
    roll.add_effect_die(settings, score)
    return roll


def formula_roll(settings: Settings, who: Fighter, formula: Formula) -> Roll:
    roll = Roll(_NO_DICE)
    roll.add_formula(settings, who, formula)
    return roll
