"""Playing the trials that the search asks for, and confirming its find on fresh seeds."""

from collections.abc import Generator, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from roundkeeper.analysis.balancing.lineups import MOST_STEPS, Change, Lineup, Lineups, Plan
from roundkeeper.analysis.balancing.search import Search, Trial
from roundkeeper.analysis.balancing.wish import Wish
from roundkeeper.analysis.simulation import Bots, Goal, Result, Scenario, Workers, simulate
from roundkeeper.analysis.simulation.running import extend
from roundkeeper.analysis.simulation.scenario import Seed, choose_seed
from roundkeeper.analysis.simulation.verdict import cost_in_words
from roundkeeper.engine.errors import RoundkeeperError, require
from roundkeeper.engine.state import DRAW
from roundkeeper.engine.words import counted, percent
from roundkeeper.files import Encounter

_MOST_EXTRA_DRAWS = 0.02
"""A fight that is made harder only by never ending is of no use at a table."""
_AS_WRITTEN = repr([])

Stage = Literal["searching", "confirming", "reached", "out of reach"]


@dataclass(frozen=True)
class Balance:
    """Until it is `complete`, the line-up is the one being tried."""

    wish: Wish
    seed: Seed
    stage: Stage
    lineup: Lineup
    result: Result
    """Once complete, from seeds that the search never saw."""
    before: Result
    """Of the encounter as it was."""
    tried: int
    """Line-ups so far."""
    fights: int
    """In all."""
    dragging: int = 0
    """Line-ups set aside because their fights too often reached the round cap."""

    @property
    def complete(self) -> bool:
        return self.stage in ("reached", "out of reach")

    @property
    def reached(self) -> bool:
        return self.stage == "reached"

    @property
    def encounter(self) -> Encounter:
        return self.lineup.encounter

    @property
    def changes(self) -> list[Change]:
        return self.lineup.changes

    @property
    def message(self) -> str:
        win, wish, tried = self.result.win, self.wish, self.tried
        if not self.complete:
            return f"Line-up {tried}, {self.stage}: the party wins {percent(win.rate)} of {win.fights:,}."
        found = f"the party wins {win.rate:.1%} ({win.interval}) of {win.fights:,} fights on fresh seeds"
        found += f", and {cost_in_words(self.result.losses)}"
        cap = "" if wish.max_losses is None else f"losses under {100 * wish.max_losses:g}%"
        asked = f"{100 * wish.win:g}%"
        capped = cap and win.rate - wish.win > wish.tolerance
        why = f" It wins more than the {asked} asked for, to keep {cap}." if capped else ""
        if self.reached and not self.changes:
            return f"It needs no change: {found}.{why}"
        if self.reached:
            won, lost = percent(self.before.win.rate), percent(self.before.losses.rate)
            was = f"As written it won {won} of {self.before.fights:,} fights, with losses in {lost}."
            return f"Balanced: {found}.{why} {was}"
        aside = f" It set aside {self.dragging} that too often ended in a draw." if self.dragging else ""
        return (
            f"Cannot get within {100 * wish.tolerance:g} points of {asked}{cap and f' with {cap}'}. "
            f"With the closest of {counted(tried, 'line-up')} {found}.{aside}"
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "target": self.wish.win,
            "tolerance": self.wish.tolerance,
            "reached": self.reached,
            "message": self.message,
            "changes": [asdict(change) for change in self.changes],
            "win_rate": round(self.result.win.rate, 5),
            "win": self.result.win.as_json(),
            "before": self.before.win.as_json(),
            "max_losses": self.wish.max_losses,
            "losses": self.result.losses.as_json(),
            "losses_before": self.before.losses.as_json(),
            "grade": self.result.grade,
            "seed": self.seed,
            "tried": self.tried,
            "fights": self.fights,
            "confirmation": self.result.figures(),
        }


def balance(
    encounter: Encounter,
    wish: Wish,
    workers: Workers | None = None,
    *,
    seed: Seed | None = None,
    bots: Bots | None = None,
) -> Generator[Balance, None, None]:
    """News about ten times a second, of which the last is `complete`. To cancel, stop asking for more."""
    lineups = Lineups(encounter, wish.keep)
    if not lineups.adjustable:
        raise RoundkeeperError("There are no enemies to adjust. Add one, or keep fewer as they are.")
    if wish.only == "strength" and not lineups.whole_step:
        raise RoundkeeperError(f"{encounter.game.title} does not say how to make an enemy stronger.")
    return _Balancer(lineups, wish, workers or Workers(), choose_seed(seed), bots).run()


class _Balancer:
    def __init__(self, lineups: Lineups, wish: Wish, workers: Workers, seed: Seed, bots: Bots | None) -> None:
        self._lineups, self._wish, self._workers, self._seed, self._bots = lineups, wish, workers, seed, bots
        self._search = Search(wish.win, wish.fights)
        self._built: dict[Plan, Lineup] = {}
        # By their changes, since plans past a game's limits of strength come to the same line-up.
        self._results: dict[str, Result] = {}
        self._confirmations: dict[str, Balance] = {}
        self._dragging: set[str] = set()
        self._fights = 0

    def run(self) -> Generator[Balance, None, None]:
        for trial in self._trials():
            if not trial.confirming:
                yield from self._measure(trial)
                continue
            confirmed = yield from self._confirm(trial.plan)
            if confirmed.reached:
                break
        else:
            confirmed = yield from self._settle_for_closest()
        yield replace(confirmed, tried=len(self._results), fights=self._fights, dragging=len(self._dragging))

    def _settle_for_closest(self) -> Generator[Balance, None, Balance]:
        """A cap is a limit and no target, so where it bars the way, the hardest line-up under it will do."""
        wish = self._wish
        barred = any(wish.is_too_costly(one) and one.win.high >= wish.win for one in self._results.values())
        confirmed = yield from self._confirm(self._search.closest(rather_easier=barred))
        return replace(confirmed, stage="reached") if barred and wish.allows(confirmed.result) else confirmed

    def _trials(self) -> Iterator[Trial]:
        lineups, only = self._lineups, self._wish.only
        strongest = 0 if only == "number" else MOST_STEPS * lineups.whole_step
        numbers, culls = (range(1), range(0)) if only == "strength" else (lineups.numbers, lineups.culls)
        return self._search.trials(numbers, range(-strongest, strongest + 1), 2 * lineups.whole_step, culls)

    def _news(self, stage: Stage, lineup: Lineup, result: Result) -> Balance:
        before, tried = self._results[_AS_WRITTEN], len(self._results)
        return Balance(self._wish, self._seed, stage, lineup, result, before, tried, self._fights)

    def _measure(self, trial: Trial) -> Iterator[Balance]:
        lineup = self._built.get(trial.plan) or self._lineups.build(trial.plan)
        if lineup is None:
            require(trial.plan != Plan(), "an encounter survives being stored")
            self._search.chances[trial.plan] = None
            return
        self._built[trial.plan], key = lineup, repr(lineup.changes)
        earlier = self._results.get(key)
        if earlier is None:
            # Every line-up gets the same seeds, so that luck favours none of them.
            scenario = Scenario.of(lineup.encounter, seed=self._seed, bots=self._bots)
            results = simulate(scenario, Goal(trial.fights), self._workers)
        else:
            results = extend(earlier, trial.fights, self._workers)
        for result in self._counted(results, earlier.fights if earlier else 0):
            self._results[key] = result
            yield self._news("searching", lineup, result)
        draws, usual = (self._results[which].outcomes[DRAW] for which in (key, _AS_WRITTEN))
        if draws.low > usual.rate + _MOST_EXTRA_DRAWS:
            self._dragging.add(key)
        ease = self._wish.ease(self._results[key])
        self._search.chances[trial.plan] = None if key in self._dragging else ease

    def _confirm(self, plan: Plan) -> Generator[Balance, None, Balance]:
        """A line-up gets one confirmation only, or it could go on until it was lucky."""
        lineup = self._built[plan]
        key = repr(lineup.changes)
        if key not in self._confirmations:
            fresh = f"{self._seed}-fresh-{len(self._confirmations) + 1}"
            scenario = Scenario.of(lineup.encounter, seed=fresh, bots=self._bots)
            for result in self._counted(simulate(scenario, Goal(self._wish.fights), self._workers), 0):
                yield self._news("confirming", lineup, result)
            near = self._wish.is_met_by(result)
            self._confirmations[key] = self._news("reached" if near else "out of reach", lineup, result)
        return self._confirmations[key]

    def _counted(self, results: Iterator[Result], already: int) -> Iterator[Result]:
        others = self._fights - already
        for result in results:
            self._fights = others + result.fights
            yield result
