"""The exact chance of each total of a sum of dice."""

from bisect import bisect
from itertools import accumulate
from math import comb
from operator import sub
from typing import Final, TypeVar

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import MOST_KEPT_SIDES

Pool = tuple[int, int, bool, int]
"""A count, which is subtracted if negative; the sides; and then the two parts of a `Twist`."""
N = TypeVar("N", int, float)

_NEGLIGIBLE: Final = 1e-13
"""What one exploding die may lose at either end, so that a hundred lose far less than a billionth."""
_EXPLODING_WEIGHT: Final = 10


def sum_odds(pools: list[Pool], bonus: int) -> dict[int, float]:
    _check_size(pools)
    if not any(explodes or keep for _, _, explodes, keep in pools):
        return _plain_odds(pools, bonus)
    lowest, chances = bonus, [1.0]
    # Kept dice are the slow ones to add, so they come while the list is short.
    for pool in sorted(pools, key=lambda pool: not pool[3]):
        lowest, chances = (_add if pool[0] > 0 else _subtract)(lowest, chances, pool)
    return {lowest + offset: chance for offset, chance in enumerate(chances) if chance > 0}


def _plain_odds(pools: list[Pool], bonus: int) -> dict[int, float]:
    """Counted in whole numbers, so that each chance is rounded only once."""
    lowest, ways = bonus, [1]
    for count, sides, _, _ in pools:
        lowest += count if count > 0 else count * sides
        for _ in range(abs(count)):
            ways = _spread(ways, sides)
    rolls = sum(ways)
    return {lowest + offset: way / rolls for offset, way in enumerate(ways)}


def _check_size(pools: list[Pool]) -> None:
    size = sum(
        abs(keep) * sides * (_EXPLODING_WEIGHT if explodes else 1) for _, sides, explodes, keep in pools
    )
    if size > MOST_KEPT_SIDES:
        raise Malformed(
            f"That keeps too many dice for exact odds. Those kept may have {MOST_KEPT_SIDES:,} sides in all, "
            f"or {MOST_KEPT_SIDES // _EXPLODING_WEIGHT} if they explode."
        )


def _spread(weights: list[N], width: int) -> list[N]:
    """Convolve with so many equal faces by running totals, which keeps a hundred large dice quick."""
    running = list(accumulate(weights))
    return list(map(sub, running + running[-1:] * (width - 1), [0] * width + running))


def _subtract(lowest: int, chances: list[float], pool: Pool) -> tuple[int, list[float]]:
    """Adding, seen in a mirror."""
    lowest, chances = _add(1 - lowest - len(chances), chances[::-1], pool)
    return 1 - lowest - len(chances), chances[::-1]


def _add(lowest: int, chances: list[float], pool: Pool) -> tuple[int, list[float]]:
    count, sides, explodes, keep = pool
    if keep:
        die = _add_exploding(0, [1.0], sides)[1] if explodes else [1 / sides] * sides
        kept = _highest(die, abs(count), keep) if keep > 0 else _highest(die[::-1], abs(count), -keep)[::-1]
        return lowest + abs(keep), _convolve(chances, kept)
    for _ in range(abs(count)):
        if explodes:
            lowest, chances = _add_exploding(lowest, chances, sides)
        else:
            lowest, chances = lowest + 1, [weight / sides for weight in _spread(chances, sides)]
    return lowest, chances


def _add_exploding(lowest: int, chances: list[float], sides: int) -> tuple[int, list[float]]:
    """A total is reached by a face that stops, or by the top face from a total that is `sides` less."""
    stops = _spread(chances, sides - 1)
    totals: list[float] = []
    block = [0.0] * sides
    while len(totals) < len(stops) or sum(block) > _NEGLIGIBLE:
        fresh = stops[len(totals) : len(totals) + sides]
        fresh += [0.0] * (sides - len(fresh))
        block = [(stop + before) / sides for stop, before in zip(fresh, block, strict=True)]
        totals += block
    first, beyond = (bisect(list(accumulate(end)), _NEGLIGIBLE) for end in (totals, totals[::-1]))
    return lowest + 1 + first, totals[first : len(totals) - beyond]


def _highest(die: list[float], count: int, keep: int) -> list[float]:
    """The sum of the highest dice, counted from its least. Faces are dealt out from the top down."""
    below = [0.0, *accumulate(die)]
    size = keep * (len(die) - 1) + 1
    finished = [0.0] * size
    by_dealt = [[1.0], *([0.0] * (dealt * (len(die) - 1) + 1) for dealt in range(1, keep))]
    for face in reversed(range(len(die))):
        for dealt in reversed(range(keep)):
            left, wanted, start = count - dealt, keep - dealt, dealt * (face + 1)
            sums = by_dealt[dealt][start:]
            ways = [comb(left, showing) * die[face] ** showing for showing in range(left + 1)]
            enough = sum(
                ways[showing] * below[face] ** (left - showing) for showing in range(wanted, left + 1)
            )
            _lay(finished, start + wanted * face, sums, enough)
            for showing in range(1, wanted):
                _lay(by_dealt[dealt + showing], start + showing * face, sums, ways[showing])
    return finished


def _lay(onto: list[float], start: int, chances: list[float], weight: float) -> None:
    end = start + len(chances)
    onto[start:end] = [old + weight * new for old, new in zip(onto[start:end], chances, strict=True)]


def _convolve(long: list[float], short: list[float]) -> list[float]:
    sums = [0.0] * (len(long) + len(short) - 1)
    for offset, chance in enumerate(short):
        _lay(sums, offset, long, chance)
    return sums
