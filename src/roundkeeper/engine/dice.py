"""Sums of dice, as text and as a check."""

import re
from dataclasses import dataclass
from typing import Final

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import LARGEST_NUMBER, MOST_DICE, MOST_SIDES
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Check, Table

_LONGEST_SUM: Final = 200
_TERM: Final = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+)|([0-9]+))\s*")
_TOTAL: Final = re.compile(r"(total|=)?\s*([+-]?[0-9]{1,6})")


@dataclass(frozen=True)
class Dice:
    """A sum such as `2d6-1`. Each pool is a count and a number of sides; a negative count is subtracted."""

    pools: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        text = "".join([f"{count:+}d{sides}" for count, sides in self.pools])
        return (f"{text}{self.bonus:+}" if self.bonus or not text else text).removeprefix("+")

    def lowest(self) -> int:
        return SumCheck(self).lowest()

    def highest(self) -> int:
        return SumCheck(self).highest()


def parse_dice(text: str) -> Dice:
    if len(text) > _LONGEST_SUM:
        raise Malformed(f"A dice sum has at most {_LONGEST_SUM} characters.")
    rest = text.lower().replace("\u2212", "-").replace("\u2013", "-")
    pools: list[tuple[int, int]] = []
    bonus = position = 0
    while position < len(rest) or not position:
        term = _TERM.match(rest, position)
        if term is None or (position and not term[1]):
            raise Malformed(f"'{text}' is not a dice sum. Write it like 2d6-1.")
        position = term.end()
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            bonus += sign * int(term[4])
            continue
        count, sides = int(term[2] or "1"), int(term[3])
        if count < 1:
            raise Malformed(f"'{text}' rolls no dice. Roll at least one, or give a plain number.")
        if not 1 <= sides <= MOST_SIDES:
            raise Malformed(f"'{text}' has a die of {sides} sides. A die has 1 to {MOST_SIDES}.")
        pools.append((sign * count, sides))
    if sum([abs(count) for count, _ in pools]) > MOST_DICE:
        raise Malformed(f"'{text}' has too many dice. The limit is {MOST_DICE} in a roll.")
    if abs(bonus) > LARGEST_NUMBER:
        raise Malformed(f"'{text}' adds too much. The limit is {LARGEST_NUMBER}.")
    return Dice(tuple(pools), bonus)


class SumCheck(Check):
    """Roll dice and add them up, with a modifier on top of the dice's own bonus."""

    def __init__(self, dice: Dice, modifier: int = 0) -> None:
        self.pools = dice.pools
        self.bonus = dice.bonus + modifier

    def lowest(self) -> int:
        total = self.bonus
        for count, sides in self.pools:
            total += count if count > 0 else count * sides
        return total

    def highest(self) -> int:
        total = self.bonus
        for count, sides in self.pools:
            total += count * sides if count > 0 else count
        return total

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        total = self.bonus
        for count, sides in self.pools:
            for face in table.roll(who, abs(count), sides, why):
                total += face if count > 0 else -face
        return total

    def key(self) -> tuple[int, ...]:
        return (self.bonus, *[number for pool in self.pools for number in pool])

    def describe(self) -> str:
        return str(Dice(self.pools, self.bonus))

    def terms(self) -> dict[str, tuple[int, int]]:
        return {"bonus": (-LARGEST_NUMBER, LARGEST_NUMBER)}

    def read_result(self, text: str) -> int | None:
        """A bare number is what the dice show together; `total 9` has the bonus in it."""
        stated = _TOTAL.fullmatch(text.strip().lower())
        if stated is None:
            return None
        included = self.bonus if stated[1] else 0
        possible = Dice(self.pools, included)
        number = int(stated[2])
        if not possible.lowest() <= number <= possible.highest():
            raise Malformed(f"{possible} comes to {possible.lowest()} to {possible.highest()}, not {number}.")
        return number - included + self.bonus

    def solve(self) -> dict[int, float]:
        lowest, ways = self.lowest(), [1]
        for count, sides in self.pools:
            for _ in range(abs(count)):
                ways = _add_die(ways, sides)
        rolls = sum(ways)
        return {lowest + offset: way / rolls for offset, way in enumerate(ways)}


def _add_die(ways: list[int], sides: int) -> list[int]:
    """Convolve with one die by a sliding sum, which keeps a hundred large dice quick."""
    added: list[int] = []
    window = 0
    for position in range(len(ways) + sides - 1):
        if position < len(ways):
            window += ways[position]
        if position >= sides:
            window -= ways[position - sides]
        added.append(window)
    return added
