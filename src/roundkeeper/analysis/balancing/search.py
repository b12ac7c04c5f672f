"""Which line-ups to try, and which to put up for confirming."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from roundkeeper.analysis.balancing.lab import FRESH, OWN, Lab, Sample, Work
from roundkeeper.analysis.balancing.ladder import Forecast, Ladder
from roundkeeper.analysis.balancing.notebook import Notebook
from roundkeeper.analysis.balancing.plans import Kind, Lever, Plan
from roundkeeper.analysis.balancing.wish import Wish

MOST_MISSES = 6
"""Confirmations that may fail before it gives up, or it could go on until it was lucky."""
_MOST_MISSES_LATER = 2
_MOST_MIXTURES = 3
_MOST_PILOTS = 4

# In confirmations, each of `Wish.fights`.
_LOOKS = {0.25: 2.3, 0.5: 1.8, 0.75: 1.55, 1: 1.4, 1.25: 1.3, 1.5: 1.2, 2: 1}
"""At each length a confirmation is given up if it is more than so many tolerances out."""
_MOST_AIMING = 0.6
_MOST_IN_ALL = 12

_LEAST_HEAT, _HEATS = 16, 7
"""Between two fits a rung plays so many fights, or this part of those so far, up to as many as it has had."""
_FIRST_AIM = 100
"""The fights that give a rough idea."""
_READY, _WORTH_A_TRY = 0.5, 0.3
"""Chances of being confirmed: at which aiming stops, and which will do when it has gone on long enough."""

# What else counts in choosing a line-up, beside its chance of being confirmed.
_AS_WRITTEN, _PILOTED = 0.2, 1.0
_CLUTTER, _DISTANCE, _OFF_CENTRE = 0.15, 0.1, 0.1


class _Hope(NamedTuple):
    """A rung is worth playing if it is within so many tolerances, give or take so many standard errors."""

    tolerances: float
    errors: float


# Where there is a finer ladder to fall back on; where there is none; and when all else has failed.
_STRICT, _FAIR, _LENIENT = _Hope(0.4, 0.5), _Hope(0.6, 1), _Hope(1, 2)


class Search:
    def __init__(self, lab: Lab, wish: Wish) -> None:
        self._lab, self._asked, self._notes = lab, wish, Notebook(lab)
        self._ladders: dict[Ladder, Kind] = {}
        self._offered: dict[Kind, Plan] = {}
        self._misses = 0

    @property
    def _wish(self) -> Wish:
        return self._asked.roughly() if self._offered else self._asked

    @property
    def _is_over(self) -> bool:
        spent = self._notes.fights > _MOST_IN_ALL * max(self._asked.fights, 500)
        enough = len(self._offered) == self._asked.offers or Plan() in self._offered.values()
        return spent or enough or self._misses >= (_MOST_MISSES_LATER if self._offered else MOST_MISSES)

    def run(self) -> Work[Sample]:
        """Gives the confirmation of the first line-up that it offers, or else that of the closest."""
        numbers = None
        if self._asked.only != "strength":
            numbers = yield from self._scouted(Plan(), "number", "number")
            yield from self._aim(numbers, _STRICT, briefly=True)
        for kind, number in self._approaches(numbers):
            if self._is_over:
                break
            if kind in self._offered or (number in self._lab.culls and self._offered):
                continue
            # With as many enemies as an earlier line-up, it would differ only by a point or two.
            if kind == "mixture" and any(plan.number == number for plan in self._offered.values()):
                continue
            ladder = (
                numbers if kind == "number" else (yield from self._scouted(Plan(number), "strength", kind))
            )
            if ladder is not None:
                yield from self._approach(ladder, kind)
        for ladder, kind in self._ladders.items():
            if not self._offered:
                yield from self._arrive(ladder, kind, _LENIENT)
        if not self._offered:
            return (yield from self._settle_for_closest())
        return self._notes.sample(next(iter(self._offered.values())), FRESH)

    def _approaches(self, numbers: Ladder | None) -> Iterator[tuple[Kind, int]]:
        """Each kind of line-up, with the number of enemies at which its strength is tuned."""
        if numbers is None:
            yield "strength", 0
            return
        forecasts, sides = numbers.survey()
        nearest = sides[0].plan.number if sides else 0
        if self._asked.only == "number":
            yield "number", 0
        else:
            plain: list[tuple[Kind, int]] = [("number", 0), ("strength", 0)]
            yield from plain if nearest else reversed(plain)
            # Halfway; or if numbers never get there, a little in the way that should help.
            way = 1 if forecasts[0].slack > 0 else -1
            middle = max((side.plan.number for side in sides), key=abs) / 2 if sides else 2 * way
            others = [plan.number for plan in numbers.plans if plan.number]
            others.sort(key=lambda number: (number == nearest, abs(number - middle), abs(number)))
            for number in others[:_MOST_MIXTURES]:
                yield "mixture", number
        yield from (("mixture", number) for number in self._lab.culls)

    def _scouted(self, start: Plan, lever: Lever, kind: Kind) -> Work[Ladder]:
        ladder = Ladder(self._notes, self._wish, start, lever)
        self._ladders[ladder] = kind
        yield from ladder.scout()
        for nearer in ladder.survey().crossing[:1]:
            yield from self._lab.suggest(nearer.plan)
            # The styles are settled early, so that most fights are played in those that will count.
            if self._lab.has_styles and not self._notes.pilots:
                self._notes.pilot(nearer.plan)
        return ladder

    def _approach(self, ladder: Ladder, kind: Kind) -> Work[None]:
        """Where its rungs jump over the target, those on either side are trimmed."""
        ladder.wish = self._wish
        yield from self._arrive(ladder, kind, _STRICT)
        for side in ladder.survey().crossing:
            if kind not in self._offered and not self._is_over and (kind != "number" or side.plan.number):
                yield from self._arrive((yield from self._scouted(side.plan, "trim", kind)), kind, _FAIR)
        yield from self._arrive(ladder, kind, _FAIR)

    def _arrive(self, ladder: Ladder, kind: Kind, hope: _Hope) -> Work[None]:
        while kind not in self._offered and not self._is_over:
            if (plan := (yield from self._aim(ladder, hope))) is None:
                return
            if (yield from self._confirm(plan)):
                yield from self._offer(plan, kind)
            else:
                self._misses += 1

    def _offer(self, plan: Plan, kind: Kind) -> Work[None]:
        yield from self._lab.offer(self._notes.sample(plan, FRESH), kind, self._wish)
        self._offered[kind], self._misses = plan, 0

    def _best(self, ladder: Ladder, hope: _Hope, piloted_only: bool) -> Forecast | None:
        notes, used = self._notes, self._notes.confirmed() | ({Plan()} if self._offered else set())

        def appeal(one: Forecast) -> float:
            merits = _AS_WRITTEN * (one.plan == Plan()) + _PILOTED * (one.plan in notes.pilots)
            faults = _CLUTTER * self._lab.clutter(one.plan) + _DISTANCE * ladder.distance(one.plan)
            return one.promise * (1 + merits - faults) - _OFF_CENTRE * abs(one.slack)

        hopeful = [
            one
            for one in ladder.survey().forecasts
            if one.may_be_within(*hope) and one.plan not in used
            if one.plan in notes.pilots or not piloted_only
        ]
        return max(hopeful, key=appeal, default=None)

    def _aim(self, ladder: Ladder, hope: _Hope, briefly: bool = False) -> Work[Plan | None]:
        """Play whichever rung looks best, and fit again, until one is ready to be confirmed."""
        notes, spent, pilots = self._notes, 0, 0
        allowed = max(_FIRST_AIM, _MOST_AIMING * self._wish.fights)
        while best := self._best(ladder, hope, pilots >= _MOST_PILOTS):
            is_last = spent >= allowed
            if (briefly and spent >= _FIRST_AIM) or (is_last and best.promise < _WORTH_A_TRY):
                break
            is_ready = not briefly and (is_last or best.promise >= _READY)
            if is_ready or notes.fights >= _FIRST_AIM:
                yield from self._lab.suggest(best.plan)
            if is_ready and best.plan in notes.pilots:
                return best.plan
            if is_ready:
                styles, pilots = notes.styles, pilots + 1
                notes.pilot(best.plan)
                if notes.styles != styles:
                    allowed = max(allowed, spent + self._wish.fights / 2)
                continue
            sample = notes.sample(best.plan, OWN)
            heat = max(_LEAST_HEAT, min(spent // _HEATS, notes.fights_of(sample)))
            yield from notes.play(sample, notes.fights_of(sample) + heat)
            spent += heat
        return None

    def _confirm(self, plan: Plan) -> Work[bool]:
        """It passes only at full length. A near miss is played on, and every fight of it counts."""
        wish, sample = self._wish, self._notes.sample(plan, FRESH)
        for length, limit in _LOOKS.items():
            if (score := (yield from self._notes.play(sample, ceil(length * wish.fights)))) is None:
                break
            if length >= 1 and wish.is_met_by(score):
                return True
            if abs(wish.slack_of(score)) > limit:
                break
        return False

    def _settle_for_closest(self) -> Work[Sample]:
        """A cap is a limit and no target, so where it bars the way, the hardest line-up under it will do."""
        wish, notes = self._asked, self._notes
        barred = any(
            wish.is_too_costly(one.losses) and one.win.high >= wish.win for one in notes.scores.values()
        )
        tried = {sample.plan for sample in notes.scores}
        known = [one for ladder in self._ladders for one in ladder.survey().forecasts if one.plan in tried]
        known.sort(
            key=lambda one: (
                barred and one.slack - one.error < -1,
                round(abs(one.slack) + one.error),
                *map(abs, one.plan),
            )
        )
        for plan in [*(one.plan for one in known), Plan()]:
            if plan not in notes.unplayable:
                notes.pilot(plan)
                if score := (yield from notes.play(notes.sample(plan, FRESH), wish.fights)):
                    break
        if score and (wish.is_met_by(score) or (barred and wish.allows(score))):
            yield from self._offer(plan, "mixture")
        return notes.sample(plan, FRESH)
