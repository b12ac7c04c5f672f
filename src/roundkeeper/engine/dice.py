"""Sums of dice, as text and as a check."""

import re
from dataclasses import dataclass
from typing import Final

from roundkeeper.engine.dice_odds import Pool, sum_odds
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER, MOST_DICE, MOST_EXPLOSIONS, MOST_SIDES
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Check, Table

_LONGEST_SUM: Final = 200
_TERM: Final = re.compile(
    r"\s*(?P<sign>[+-]?)\s*"
    r"(?:(?P<count>[0-9]*)\s*d\s*(?P<sides>[0-9]+|%)\s*(?P<early>!?)"
    r"(?:\s*(?P<pick>k[hl]?|d[hl])\s*(?P<picked>[0-9]*)\s*(?P<late>!?))?"
    r"|(?P<number>[0-9]+))\s*"
)
_TOTAL: Final = re.compile(r"(total|=)?\s*([+-]?[0-9]{1,6})")

Twist = tuple[bool, int]
"""Whether a pool explodes, and how many dice it keeps: the highest, the lowest if negative, or 0 for all."""
_PLAIN: Final[Twist] = (False, 0)


@dataclass(frozen=True)
class Dice:
    """A sum such as `2d6-1`. Each pool is a count and a number of sides; a negative count is subtracted."""

    pools: tuple[tuple[int, int], ...] = ()
    bonus: int = 0
    twists: tuple[Twist, ...] = ()
    """One for each pool, or none if all are plain."""

    def __str__(self) -> str:
        text = "".join([_pool_text(pool) for pool in SumCheck(self).in_full()])
        return (f"{text}{self.bonus:+}" if self.bonus or not text else text).removeprefix("+")

    def lowest(self) -> int:
        return SumCheck(self).lowest()

    def highest(self) -> int:
        return SumCheck(self).highest()


def _pool_text(pool: Pool) -> str:
    count, sides, explodes, keep = pool
    kept = f"kh{keep}" if keep > 0 else f"kl{-keep}" if keep else ""
    return f"{count:+}d{sides}{'!' if explodes else ''}{kept}"


def parse_dice(text: str, *, plain: bool = False) -> Dice:
    """`2d6-1`, `2d8!`, `4d6kh3` (or kl, dh, dl) or `d%`. With `plain`, the middle two are refused."""
    if len(text) > _LONGEST_SUM:
        raise Malformed(f"A dice sum has at most {_LONGEST_SUM} characters.")
    rest = text.lower().replace("\u2212", "-").replace("\u2013", "-")
    pools: list[tuple[int, int]] = []
    twists: list[Twist] = []
    bonus = position = 0
    while position < len(rest) or not position:
        term = _TERM.match(rest, position)
        if term is None or (position and not term["sign"]):
            raise Malformed(f"'{text}' is not a dice sum. Write it like 2d6-1.")
        position = term.end()
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            bonus += sign * int(term["number"])
        else:
            count, sides, explodes, keep = _read_pool(text, term)
            pools.append((sign * count, sides))
            twists.append((explodes, keep))
    if sum([abs(count) for count, _ in pools]) > MOST_DICE:
        raise Malformed(f"'{text}' has too many dice. The limit is {MOST_DICE} in a roll.")
    if abs(bonus) > LARGEST_NUMBER:
        raise Malformed(f"'{text}' adds too much. The limit is {LARGEST_NUMBER}.")
    if twists.count(_PLAIN) == len(twists):
        return Dice(tuple(pools), bonus)
    if plain:
        raise Malformed(f"'{text}' explodes or drops dice. Only a plain sum fits here, like 2d6-1.")
    return Dice(tuple(pools), bonus, tuple(twists))


def _read_pool(text: str, term: re.Match[str]) -> Pool:
    count, sides = int(term["count"] or "1"), 100 if term["sides"] == "%" else int(term["sides"])
    if count < 1:
        raise Malformed(f"'{text}' rolls no dice. Roll at least one, or give a plain number.")
    if not 1 <= sides <= MOST_SIDES:
        raise Malformed(f"'{text}' has a die of {sides} sides. A die has 1 to {MOST_SIDES}.")
    explodes = bool(term["early"] or term["late"])
    if explodes and sides == 1:
        raise Malformed(f"'{text}' would never end: a die of one side explodes every time.")
    if not term["pick"]:
        return count, sides, explodes, 0
    picked = int(term["picked"] or "1")
    kept = picked if term["pick"].startswith("k") else count - picked
    if not 1 <= kept <= count:
        raise Malformed(f"'{text}' must keep 1 to {count} of those dice.")
    highest = term["pick"] in ("k", "kh", "dl")
    return count, sides, explodes, 0 if kept == count else kept if highest else -kept


class Throw:
    """How one pool fell."""

    def __init__(self, sides: int, faces: list[int], dropped: list[int]) -> None:
        self.sides = sides
        self.faces = faces
        """In the order thrown, explosions included."""
        self.dropped = dropped
        """What each die that does not count came to."""


def _by_die(faces: list[int], count: int, sides: int) -> list[int]:
    """What each die came to. Explosions are thrown in the order of the dice that caused them."""
    totals = [0] * count
    throwers = list(range(count))
    for index, face in enumerate(faces):
        totals[throwers[index]] += face
        if face == sides:
            throwers.append(throwers[index])
    return totals


class SumCheck(Check):
    """Roll dice and add them up, with a modifier on top of the dice's own bonus."""

    def __init__(self, dice: Dice, modifier: int = 0) -> None:
        self.pools = dice.pools
        self.twists = dice.twists
        self.bonus = dice.bonus + modifier
        self.throws: tuple[Throw, ...] = ()
        """After the roll, if anyone listens and the result was not just stated: one for each pool."""

    def in_full(self) -> list[Pool]:
        twists = self.twists or (_PLAIN,) * len(self.pools)
        return [(count, sides, twists[at][0], twists[at][1]) for at, (count, sides) in enumerate(self.pools)]

    def lowest(self) -> int:
        if self.twists:
            return self._bound(False)
        total = self.bonus
        for count, sides in self.pools:
            total += count if count > 0 else count * sides
        return total

    def highest(self) -> int:
        if self.twists:
            return self._bound(True)
        total = self.bonus
        for count, sides in self.pools:
            total += count * sides if count > 0 else count
        return total

    def _bound(self, upper: bool) -> int:
        total = self.bonus
        for count, sides, explodes, keep in self.in_full():
            each = sides * (1 + explodes * MOST_EXPLOSIONS) if upper == (count > 0) else 1
            total += abs(keep or count) * (each if count > 0 else -each)
        return total

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        total = self.bonus
        throws = []
        for count, sides, explodes, keep in self.in_full():
            size = abs(count)
            faces = (table.roll_exploding if explodes else table.roll)(who, size, sides, why)
            dropped: list[int] = []
            if keep:
                ranked = sorted(_by_die(faces, size, sides) if explodes else faces)
                dropped = ranked[:-keep] if keep > 0 else ranked[-keep:]
            total += (sum(faces) - sum(dropped)) * (1 if count > 0 else -1)
            if table.listening:
                throws.append(Throw(sides, faces, dropped))
        self.throws = tuple(throws)
        return total

    def key(self) -> tuple[int, ...]:
        numbers = [number for pool in self.pools for number in pool]
        # No pool has a count of 0, so that sets the twists apart.
        twists = [0, *[int(number) for twist in self.twists for number in twist]] if self.twists else []
        return (self.bonus, *numbers, *twists)

    def describe(self) -> str:
        return str(Dice(self.pools, self.bonus, self.twists))

    def terms(self) -> dict[str, tuple[int, int]]:
        return {"bonus": (-LARGEST_NUMBER, LARGEST_NUMBER)}

    def read_result(self, text: str) -> int | None:
        """A bare number is what the dice show together; `total 9` has the bonus in it."""
        stated = _TOTAL.fullmatch(text.strip().lower())
        if stated is None:
            return None
        included = self.bonus if stated[1] else 0
        possible = Dice(self.pools, included, self.twists)
        number = int(stated[2])
        if not possible.lowest() <= number <= possible.highest():
            raise Malformed(f"{possible} comes to {possible.lowest()} to {possible.highest()}, not {number}.")
        return number - included + self.bonus

    def tell_sum(self, table: Table, who: Combatant, why: Topic, result: int) -> None:
        """For a game that logs faces, when it was given none. An enemy's dice are the GM's secret."""
        shown = result - self.bonus
        making = f", making {result}" if self.bonus else ""
        told = Event(why.rule, "{0} rolls a sum of {1} on {2} for {3}{4}.", gm_only=not who.public())
        table.say(told, who, shown, self.describe(), why.label, making)

    def solve(self) -> dict[int, float]:
        return sum_odds(self.in_full(), self.bonus)
