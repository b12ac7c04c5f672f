"""Which line-up to try next.

Nothing here assumes that more or stronger enemies are harder to beat; that is only the first guess. Two plans
with chances on either side of the target have a crossing between them, whichever way the slope runs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Protocol

from roundkeeper.analysis.balancing.lineups import Plan

MOST_PLANS = 120
_MOST_NUMBERS_TUNED = 4
_MOST_STRIDES_OF_TRIM = 3
_COST_OF_AN_ENEMY = 0.05
"""An enemy more or fewer must bring the chance this much nearer, to be tried ahead of the smaller change."""


class Estimate(Protocol):
    """How easy a line-up is, as a chance of winning with its interval."""

    @property
    def rate(self) -> float: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def fights(self) -> int: ...


class Trial(NamedTuple):
    plan: Plan
    fights: int
    confirming: bool = False
    """It looks right after all its fights, and should now be played on fresh seeds."""


@dataclass
class _Line:
    """Plans that differ in one way, by their distance from the line's starting point."""

    plan_at: Callable[[int], Plan]
    span: range
    stride: int
    seen: set[int] = field(default_factory=set)


class Search:
    """Whoever takes a trial puts its chance in `chances` before asking for the next."""

    def __init__(self, target: float, fights: int) -> None:
        self.target = target
        self.chances: dict[Plan, Estimate | None] = {}
        """None for a plan that cannot be played, or is not worth playing."""
        self._fights = fights
        self._first_look = min(fights, max(30, fights // 16))
        self._put_forward: set[Plan] = set()

    def _miss(self, chance: Estimate) -> float:
        return abs(chance.rate - self.target)

    def closest(self, rather_easier: bool = False) -> Plan:
        """Of plans that are about as close as each other, the smallest change."""
        known = {plan: chance for plan, chance in self.chances.items() if chance}
        easier = {
            plan: chance for plan, chance in known.items() if rather_easier and chance.rate >= self.target
        }
        misses = {plan: self._miss(chance) for plan, chance in (easier or known).items()}
        return min(misses, key=lambda plan: (round(misses[plan], 2), *map(abs, plan)))

    def trials(self, numbers: range, strengths: range, stride: int, culls: range) -> Iterator[Trial]:
        """First by number alone, and then by strength at the numbers that came closest."""
        yield from self._walk(_Line(Plan, numbers, 1))
        costs = {
            plan.number: self._miss(chance) + _COST_OF_AN_ENEMY * abs(plan.number)
            for plan, chance in self.chances.items()
            if chance
        }
        ranked = sorted(costs, key=costs.__getitem__)
        # A step of strength can jump over the target at every number tried so far, and not at the next.
        untried = sorted((number for number in numbers if Plan(number) not in self.chances), key=abs)
        for number in [*[*ranked, *untried][:_MOST_NUMBERS_TUNED], *culls]:
            yield from self._tune(number, strengths, stride)

    def _tune(self, number: int, strengths: range, stride: int) -> Iterator[Trial]:
        """By strength; and where one step of it jumps over the target, by trimming from either side."""
        line = _Line(partial(Plan, number), strengths, stride)
        yield from self._walk(line)
        trims = range(-_MOST_STRIDES_OF_TRIM * stride, _MOST_STRIDES_OF_TRIM * stride + 1)
        for jump in self._crossings(line)[:1]:
            for strength in sorted(jump, key=abs):
                yield from self._walk(_Line(partial(Plan, number, strength), trims, stride))

    def _walk(self, line: _Line) -> Iterator[Trial]:
        point: int | None = 0
        while point is not None and len(self.chances) < MOST_PLANS:
            line.seen.add(point)
            plan = line.plan_at(point)
            if plan not in self.chances:
                yield Trial(plan, self._first_look)
            yield from self._test(plan)
            point = self._next_point(line)

    def _test(self, plan: Plan) -> Iterator[Trial]:
        """Double its fights for as long as the target stays within its interval."""
        while (chance := self.chances[plan]) and chance.low <= self.target <= chance.high:
            if plan in self._put_forward:
                return
            if chance.fights >= self._fights:
                self._put_forward.add(plan)
            yield Trial(plan, min(2 * chance.fights, self._fights), plan in self._put_forward)

    def _known(self, line: _Line) -> dict[int, Estimate]:
        return {at: chance for at in sorted(line.seen) if (chance := self.chances[line.plan_at(at)])}

    def _crossings(self, line: _Line) -> list[tuple[int, int]]:
        """Neighbours on either side of the target, the smallest changes first."""
        too_easy = {at: chance.rate > self.target for at, chance in self._known(line).items()}
        gaps = [(low, high) for low, high in pairwise(too_easy) if too_easy[low] != too_easy[high]]
        return sorted(gaps, key=lambda gap: abs(sum(gap)))

    def _next_point(self, line: _Line) -> int | None:
        known = self._known(line)
        if not known:
            return None
        if crossings := self._crossings(line):
            return _between(crossings, line.seen)

        ends = {1: max(line.seen), -1: min(line.seen)}
        beyond = {way: way * max(line.stride, 2 * abs(end)) for way, end in ends.items()}
        beyond = {way: max(line.span[0], min(at, line.span[-1])) for way, at in beyond.items()}
        ways = [way for way, end in ends.items() if end in known and beyond[way] not in line.seen]
        if ways:
            guess = 1 if any(chance.rate > self.target for chance in known.values()) else -1
            return beyond[min(ways, key=lambda way: (self._miss(known[ends[way]]), way != guess))]

        # The strides may have passed over a dip, most likely beside the closest point.
        closest = min(known, key=lambda at: (self._miss(known[at]), abs(at)))
        return _between([gap for gap in pairwise(sorted(line.seen)) if closest in gap], line.seen)


def _between(gaps: list[tuple[int, int]], seen: set[int]) -> int | None:
    """The middle of the first gap that has an untried one."""
    return next((middle for low, high in gaps if (middle := (low + high) // 2) not in seen), None)
