"""Line-ups that differ in one way, and where among them the target lies.

Nothing here assumes that more or stronger enemies are harder to beat; that is only the first guess.
"""

from collections.abc import Iterator
from itertools import pairwise, repeat
from math import hypot
from statistics import NormalDist
from typing import NamedTuple

from roundkeeper.analysis.balancing.curve import Circumstances, Curve, Point
from roundkeeper.analysis.balancing.lab import OWN, SHARED, Styles, Work
from roundkeeper.analysis.balancing.notebook import Notebook
from roundkeeper.analysis.balancing.plans import Lever, Plan
from roundkeeper.analysis.balancing.wish import Score, Wish

_LOOKS = (10, 24)
"""A line-up is left at the first of these numbers of fights that shows which side of the target it is on."""
_SECOND_LOOK = 64
_STRIDES = 6
"""The first stride is about this part of the way to the ladder's end. Each is twice the last."""
_SHORTLIST = 8
_LUCK_IN_CONFIRMING = 0.42
"""In tolerances: the standard error of a confirmation of middling length."""
_STYLE, _PASSED_OVER, _SHARED_LUCK = 0.05, 0.8, 0.1
"""How far each may move the log-odds, as a variance."""

_BELOW = NormalDist().cdf


class Forecast(NamedTuple):
    plan: Plan
    slack: float
    """How much too easy it is, in tolerances."""
    error: float
    """The standard error of that, on the side of the target."""

    @property
    def promise(self) -> float:
        """The chance that it would be confirmed."""
        spread = hypot(self.error, _LUCK_IN_CONFIRMING)
        return _BELOW((1 - self.slack) / spread) - _BELOW((-1 - self.slack) / spread)

    def may_be_within(self, tolerances: float, errors: float) -> bool:
        return abs(self.slack) - errors * self.error <= tolerances


class Survey(NamedTuple):
    forecasts: list[Forecast]
    """For the rungs that look nearest the target, and those that are best known."""
    crossing: list[Forecast]
    """Two neighbours on either side of the target, the nearer first; or none."""


class Ladder:
    def __init__(self, notebook: Notebook, wish: Wish, start: Plan, lever: Lever) -> None:
        self._notes, self.wish = notebook, wish
        self.plans = list(notebook.lab.ladder(start, lever))
        self._rungs = {plan: rung for rung, plan in enumerate(self.plans)}
        self._start = self._rungs[start]
        self._looks: dict[int, Score] = {}

    def _open_rungs(self) -> range:
        """Those on this side of any that cannot be played."""
        walls = [self._rungs[plan] for plan in self._notes.unplayable if plan in self._rungs]
        low = max((wall + 1 for wall in walls if wall <= self._start), default=0)
        return range(low, min((wall for wall in walls if wall >= self._start), default=len(self.plans)))

    def _look_at(self, rung: int) -> Work[None]:
        sample = self._notes.sample(self.plans[rung], SHARED)
        for fights in _LOOKS:
            if (score := (yield from self._notes.play(sample, fights))) is None:
                return
            self._looks[rung] = score
            if self.wish.side_of(score):
                return

    def _strides(self, way: int) -> Iterator[int]:
        """Ever longer, to the end; or ever shorter, up to a wall."""
        reached = self._start
        stride = max(1, (len(self.plans) - reached if way > 0 else reached) // _STRIDES)
        while (rungs := self._open_rungs()) and reached != (end := rungs[-1 if way > 0 else 0]):
            room = abs(end - reached)
            walled = end not in (0, len(self.plans) - 1)
            yield (rung := reached + way * min(stride, (room + 1) // 2 if walled else room))
            if rung in self._open_rungs():
                reached, stride = rung, abs(rung - self._start)

    def scout(self) -> Work[None]:
        """Stride out, on the same dice, until one rung is surely too easy and one surely too hard."""
        yield from self._look_at(self._start)
        if self._start not in self._looks:
            return
        side = self.wish.side_of(self._looks[self._start])
        likeliest = side or 1
        for way in (likeliest, -likeliest):
            for rung in self._strides(way):
                yield from self._look_at(rung)
                sides = set(map(self.wish.side_of, self._looks.values()))
                if {1, -1} <= sides:
                    return
                if way == likeliest and -way in sides:
                    break
            if way == side and any(side * self.wish.slack_of(score) < 0 for score in self._looks.values()):
                return
        yield from self._look_for_a_dip()

    def _look_for_a_dip(self) -> Work[None]:
        """The strides may have passed over one, most likely beside the rung that came closest."""
        misses = {rung: abs(self.wish.slack_of(self._looks[rung])) for rung in sorted(self._looks)}
        closest = min(misses, key=misses.__getitem__)
        if misses[closest] == max(misses.values()):
            return
        for low, high in pairwise(misses):
            if closest in (low, high):
                yield from self._look_at((low + high) // 2)
        if not self.wish.side_of(self._looks[closest]):
            # Or the curve would take a narrow dip for luck.
            yield from self._notes.play(self._notes.sample(self.plans[closest], OWN), _SECOND_LOOK)

    def _circumstances(self, styles: Styles, dice: str = "") -> Circumstances:
        """Styles that pilots choose are near each other in worth, and may be far better than the usual."""
        pilots = self._notes.pilots.values()
        shifts = [(f"{side} {style}", _STYLE) for side, style in enumerate(styles)]
        shifts += [("passed over", _PASSED_OVER)] * bool(pilots and styles not in pilots)
        return frozenset(shifts + [(SHARED, _SHARED_LUCK)] * (dice == SHARED))

    def survey(self) -> Survey:
        """What the curves say, once fitted to every fight on this ladder."""
        notes, wish, rungs = self._notes, self.wish, self._open_rungs()
        seen = [
            (rung, self._circumstances(sample.styles, sample.dice), score)
            for sample, score in notes.scores.items()
            if (rung := self._rungs.get(sample.plan, -1)) in rungs
        ]
        if not seen:
            return Survey([], [])
        wins, losses = Curve([Point(at, how, score.win) for at, how, score in seen], len(self.plans)), None
        if wish.max_losses is not None and any(score.losses.count for *_, score in seen):
            losses = Curve([Point(at, how, score.losses) for at, how, score in seen], len(self.plans))

        def forecast(rung: int) -> Forecast:
            played = self._circumstances(notes.pilots.get(self.plans[rung], notes.styles))
            costs = reversed(losses.band(rung, played)) if losses else (0, 0, 0)
            low, slack, high = map(wish.slack, wins.band(rung, played), costs)
            return Forecast(self.plans[rung], slack, slack - low if slack > 0 else high - slack)

        usual = self._circumstances(notes.styles)
        costs = losses.along(rungs, usual) if losses else repeat(0)
        slacks = dict(zip(rungs, map(wish.slack, wins.along(rungs, usual), costs), strict=True))
        crossings = [pair for pair in pairwise(rungs) if (slacks[pair[0]] > 0) != (slacks[pair[1]] > 0)]
        crossing = min(crossings, key=lambda pair: abs(sum(pair) - 2 * self._start), default=())
        around = [rung for rung in rungs if not crossing or abs(rung - crossing[0]) <= _SHORTLIST]
        nearest = sorted(around, key=lambda rung: abs(slacks[rung]))[:_SHORTLIST]
        best_known = [rung for rung, *_ in sorted(seen, key=lambda one: -one[2].fights)[:3]]
        piloted = [rung for plan in notes.pilots if (rung := self._rungs.get(plan, -1)) in rungs]
        told = {
            rung: forecast(rung) for rung in sorted({self._start, *nearest, *crossing, *best_known, *piloted})
        }
        return Survey(
            list(told.values()), sorted(map(told.__getitem__, crossing), key=lambda one: abs(one.slack))
        )

    def distance(self, plan: Plan) -> float:
        """From its start, as a share of the ladder."""
        return abs(self._rungs[plan] - self._start) / len(self.plans)
