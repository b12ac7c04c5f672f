"""Handing out batches of fights until there are enough."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from roundkeeper.analysis.simulation.pilot import piloted
from roundkeeper.analysis.simulation.result import Result
from roundkeeper.analysis.simulation.scenario import Scenario
from roundkeeper.analysis.simulation.tally import Tally, play_batch
from roundkeeper.analysis.simulation.workers import Workers
from roundkeeper.engine.errors import RoundkeeperError

MOST_FIGHTS = 100_000_000
DEFAULT_PRECISION = 0.02

_CHECKPOINT = 100
"""Precision is judged only at multiples of this, so where a run stops does not depend on its batches."""
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 1000


class Findings(Protocol):
    """A `Result`, or an arc's: a dataclass of a `scenario`, a `tally`, its `seconds` and its `progress`."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def scenario(self) -> Any: ...
    @property
    def tally(self) -> Any: ...
    @property
    def margin(self) -> float: ...
    @property
    def complete(self) -> bool: ...


R = TypeVar("R", bound=Findings)
Play = Callable[[Any, range], tuple[Any, float]]


@dataclass(frozen=True)
class Goal:
    """A number of fights, or else as many as bring every outcome's 95% interval within `precision`."""

    fights: int | None = None
    precision: float = DEFAULT_PRECISION

    def __post_init__(self) -> None:
        if self.fights is not None and not 1 <= self.fights <= MOST_FIGHTS:
            raise RoundkeeperError(f"The number of fights must be from 1 to {MOST_FIGHTS:,}.")
        if not 0.0001 <= self.precision <= 0.25:
            raise RoundkeeperError("The precision must be from 0.01% to 25%, written like 0.02 or 2%.")

    def progress(self, result: Findings) -> float:
        """From 0 to 1, which it reaches only when the goal is met."""
        played: int = result.tally.fights
        if self.fights is not None:
            return min(1.0, played / self.fights)
        share = (self.precision / result.margin) ** 2
        return 1.0 if share >= 1 and played % _CHECKPOINT == 0 else min(share, 0.99)

    def batch_limit(self, issued: int) -> int:
        """The most that the next batch may hold."""
        return _CHECKPOINT - issued % _CHECKPOINT if self.fights is None else self.fights - issued


class Run(Generic[R]):
    def __init__(self, so_far: R, goal: Goal, play: Play = play_batch) -> None:
        self.goal, self.play = goal, play
        self.result = so_far
        self.issued: int = so_far.tally.fights
        self._batch_size = 1

    @property
    def wants_more(self) -> bool:
        return not self.result.complete and self.goal.batch_limit(self.issued) > 0

    def next_numbers(self) -> range:
        first = self.issued + 1
        self.issued += min(self._batch_size, self.goal.batch_limit(self.issued))
        return range(first, self.issued + 1)

    def collect(self, tally: Any, seconds: float, began: float) -> None:
        # Sized by time, so that progress shows and stopping is prompt however slow a fight is.
        fitting = int(_BATCH_SECONDS * tally.fights / max(seconds, 1e-6))
        self._batch_size = max(1, min(fitting, _LARGEST_BATCH))
        result = replace(
            self.result, tally=self.result.tally.followed_by(tally), seconds=perf_counter() - began
        )
        self.result = replace(result, progress=self.goal.progress(result))


def play_runs(runs: list[Run[R]], workers: Workers) -> Generator[list[R], None, None]:
    under_way: deque[tuple[Run[R], Future[tuple[Any, float]]]] = deque()
    began = perf_counter()
    try:
        while not all(run.result.complete for run in runs):
            while len(under_way) < workers.window and (wanting := [run for run in runs if run.wants_more]):
                run = min(wanting, key=lambda run: run.issued)
                under_way.append((run, workers.submit(run.play, run.result.scenario, run.next_numbers())))
            run, batch = under_way.popleft()
            if run.result.complete:
                batch.cancel()
                continue
            run.collect(*workers.wait_for(batch), began)
            if all(run.result.tally.fights for run in runs):
                yield [run.result for run in runs]
    finally:
        for _, batch in under_way:
            batch.cancel()


def simulate_together(
    scenarios: Sequence[Scenario], goal: Goal | None = None, workers: Workers | None = None
) -> Generator[list[Result], None, None]:
    """Ever better results for several scenarios, which advance side by side."""
    workers = workers or Workers()
    if len(scenarios) == 1:
        ready = [piloted(scenarios[0], workers)]
    else:
        ready = list(map(workers.wait_for, [workers.submit(piloted, scenario) for scenario in scenarios]))
    yield from play_runs([Run(Result(scenario, Tally()), goal or Goal()) for scenario in ready], workers)


def simulate(
    scenario: Scenario, goal: Goal | None = None, workers: Workers | None = None
) -> Generator[Result, None, None]:
    """Ever better results, about ten a second, of which the last is `complete`.

    Each is exactly what its number of fights gives for that seed. Without `workers` it runs in this process.
    """
    return (results[0] for results in simulate_together([scenario], goal, workers))


def extend(earlier: Result, fights: int, workers: Workers) -> Generator[Result, None, None]:
    """Go on from a result to a greater number of fights. There is nothing to give if it has that many."""
    runs = [Run(Result(earlier.scenario, earlier.tally), Goal(fights))] if fights > earlier.fights else []
    return (results[0] for results in play_runs(runs, workers))
