"""Playing the fights that the search asks for, and counting them."""

from collections.abc import Generator
from dataclasses import replace

from roundkeeper.analysis.balancing.findings import Balance, Offer, Stage
from roundkeeper.analysis.balancing.lab import FRESH, SHARED, Sample, Styles, Work
from roundkeeper.analysis.balancing.lineups import Lineup, Lineups
from roundkeeper.analysis.balancing.plans import Kind, Lever, Plan
from roundkeeper.analysis.balancing.search import Search
from roundkeeper.analysis.balancing.wish import Score, Wish
from roundkeeper.analysis.simulation import Bots, Result, Scenario, Workers
from roundkeeper.analysis.simulation.pilot import piloted
from roundkeeper.analysis.simulation.running import extend
from roundkeeper.analysis.simulation.scenario import Pilot, Seed, choose_seed
from roundkeeper.analysis.simulation.tally import Tally
from roundkeeper.engine.errors import RoundkeeperError, require
from roundkeeper.engine.state import DRAW
from roundkeeper.files import Encounter

_MOST_EXTRA_DRAWS = 0.02
"""A fight that is made harder only by never ending is of no use at a table."""
_FIGHTS_AS_WRITTEN = 100
_AS_WRITTEN = "before"


def balance(
    encounter: Encounter,
    wish: Wish,
    workers: Workers | None = None,
    *,
    seed: Seed | None = None,
    bots: Bots | None = None,
) -> Generator[Balance, None, None]:
    """News about ten times a second, of which the last is `complete`. To cancel, stop asking for more."""
    lineups = Lineups(encounter, wish.keep, wish.only)
    if not lineups.adjustable:
        raise RoundkeeperError("There are no enemies to adjust. Add one, or keep fewer as they are.")
    if wish.only == "strength" and not lineups.scalable:
        raise RoundkeeperError(f"{encounter.game.title} does not say how to make an enemy stronger.")
    scenario = Scenario.of(encounter, seed=choose_seed(seed), bots=bots)
    return _Balancer(lineups, wish, workers or Workers(), scenario).run()


class _Balancer:
    """The search's `Lab`."""

    def __init__(self, lineups: Lineups, wish: Wish, workers: Workers, original: Scenario) -> None:
        self._lineups, self._wish, self._workers = lineups, wish, workers
        self._seed, self._bots = original.seed, original.bots
        styles = list(original.game.styles)
        named = [self._bots.party, self._bots.enemies] if styles else []
        self.usual_styles = tuple(name if name in styles else styles[0] for name in named)
        self.has_styles, self.culls = len(styles) > 1, lineups.culls
        self._built: dict[Plan, Lineup] = {}
        self._scenarios: dict[Plan, Scenario] = {}
        """Each has its own pilot, once that has been run."""
        self._results: dict[Sample, Result] = {}
        self._before: Result | None = None
        self._likeliest: Lineup | None = None
        self._offers: dict[Sample, Offer] = {}
        self._dragging: set[Plan] = set()

    def run(self) -> Generator[Balance, None, None]:
        found = yield from Search(self, self._wish).run()
        yield from self._as_written()
        yield self._news("reached" if self._offers else "out of reach", found)

    @property
    def _fights(self) -> int:
        pilots = [scenario.pilot.fights for scenario in self._scenarios.values() if scenario.pilot]
        return sum(pilots) + sum(result.fights for result in self._results.values())

    def _news(self, stage: Stage, sample: Sample) -> Balance:
        # The first fights of all are those of the encounter as written.
        before = self._before or next(iter(self._results.values()))
        lineup, result, offers = self._built[sample.plan], self._results[sample], tuple(self._offers.values())
        missed = sum(one.dice == FRESH and one not in (sample, *self._offers) for one in self._results)
        tried = len({one.plan for one in self._results})
        counts = tried, self._fights, missed, len(self._dragging)
        return Balance(
            lineup, result, self._wish, self._seed, stage, before, self._likeliest, offers, *counts
        )

    def _can_build(self, plan: Plan) -> bool:
        if plan not in self._built and (lineup := self._lineups.build(plan)):
            self._built[plan] = lineup
            self._scenarios[plan] = Scenario.of(lineup.encounter, seed=self._seed, bots=self._bots)
        require(plan in self._built or plan != Plan(), "an encounter survives being stored")
        return plan in self._built

    def _scenario(self, sample: Sample) -> Scenario:
        scenario = self._scenarios[sample.plan]
        if sample.dice == SHARED:
            return replace(scenario, pilot=Pilot(sample.styles), same_luck=True)
        seed = f"{self._seed}-{sample.dice}-{len(self._results)}"
        is_reported = sample.dice in (FRESH, _AS_WRITTEN)
        return replace(scenario, seed=seed, pilot=scenario.pilot if is_reported else Pilot(sample.styles))

    def _extend(self, sample: Sample, fights: int) -> Work[Result]:
        earlier = self._results.get(sample) or Result(self._scenario(sample), Tally())
        for result in extend(earlier, fights, self._workers):
            self._results[sample] = result
            yield self._news("confirming" if sample.dice == FRESH else "searching", sample)
        return self._results[sample]

    def _as_written(self) -> Work[Result]:
        """Left until it is needed, since its pilot would hold up the first line-up."""
        if self._before is None:
            sample = Sample(Plan(), self.pilot(Plan()) or (), _AS_WRITTEN)
            self._before = yield from self._extend(sample, _FIGHTS_AS_WRITTEN)
        return self._before

    def ladder(self, plan: Plan, lever: Lever) -> list[Plan]:
        return self._lineups.ladder(plan, lever)

    def clutter(self, plan: Plan) -> int:
        return self._lineups.clutter(plan)

    def play(self, sample: Sample, fights: int) -> Work[Score | None]:
        if not self._can_build(sample.plan):
            return None
        result = yield from self._extend(sample, fights)
        extra_draws = result.outcomes[DRAW].low - _MOST_EXTRA_DRAWS
        if sample.plan != Plan() and extra_draws > 0:
            usual = (yield from self._as_written()).outcomes[DRAW]
            if extra_draws > usual.rate:
                self._dragging.add(sample.plan)
                return None
        return Score(result.win, result.losses)

    def pilot(self, plan: Plan) -> Styles | None:
        if not self._can_build(plan):
            return None
        self._scenarios[plan] = piloted(self._scenarios[plan], self._workers)
        return self._scenarios[plan].styles

    def suggest(self, plan: Plan) -> Work[None]:
        if not self._offers and self._can_build(plan) and self._likeliest is not self._built[plan]:
            self._likeliest = self._built[plan]
            yield self._news("searching", next(reversed(self._results)))

    def offer(self, sample: Sample, kind: Kind, wish: Wish) -> Work[None]:
        lineup, result = self._built[sample.plan], self._results[sample]
        self._offers[sample] = Offer(lineup, result, sample.plan.title(kind), wish, self._fights)
        if sample.plan == Plan():
            self._before = result
        yield self._news("confirming", sample)
        yield from self._as_written()
