"""The chance of each result of a check."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, pairwise
from math import factorial, prod

from roundkeeper.analysis.odds.paths import Path, explore
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Check, Table

SAMPLES = 20_000
_NEGLIGIBLE = 1e-14
"""Dice that explode have no last path, so those this unlikely are cut off."""
_MOST_REMEMBERED = 10_000

_ANYONE = Combatant()
_ANY_ROLL = Topic("odds", "Odds", "GM")


@dataclass(frozen=True)
class Distribution:
    chances: dict[int, float]
    """By result. Choices within the check are made as the game suggests."""
    samples: int = 0
    """0 if the chances are exact."""

    @cached_property
    def by_likelihood(self) -> tuple[list[int], list[float]]:
        ranked = sorted(self.chances, key=self.chances.__getitem__, reverse=True)
        return ranked, [self.chances[result] for result in ranked]


class OddsTable(Table):
    """Its dice fall as a path says, and its questions take their suggestions."""

    def __init__(self, path: Path, thresholds: list[int] | None = None, samples: int = SAMPLES) -> None:
        super().__init__(False)
        self.sampled = False
        """Whether the odds of any check on this path were sampled."""
        self._path = path
        self._thresholds = None if thresholds is None else tuple(thresholds)
        self._samples = samples

    def roll(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        if self._path.generator is not None:
            return [int(self._path.generator.random() * sides) + 1 for _ in range(count)]
        if self._thresholds is None:
            return [self._path.fork(_even(sides)) + 1 for _ in range(count)]
        pools, chances = _banded_pools(count, sides, self._thresholds)
        return list(pools[self._path.fork(chances)])

    def check(self, who: Combatant, check: Check, why: Topic) -> int:
        odds = check_odds(check, self._samples)
        self.sampled |= bool(odds.samples)
        results, chances = odds.by_likelihood
        return results[self._path.fork(chances)]

    def ask(self, question: Question) -> Move:
        return question.suggest()


@lru_cache(maxsize=64)
def _even(sides: int) -> list[float]:
    return [1 / sides] * sides


@lru_cache(maxsize=256)
def _banded_pools(count: int, sides: int, thresholds: tuple[int, ...]) -> tuple[list[list[int]], list[float]]:
    """Each way for the dice to fall into bands, with a band's lowest face standing for all of it."""
    edges = sorted({1, sides + 1, *(face for face in thresholds if 1 <= face <= sides)})
    pools = []
    for bands in combinations_with_replacement(pairwise(edges), count):
        orders = factorial(count) // prod(map(factorial, Counter(bands).values()))
        ways = orders * prod(above - lowest for lowest, above in bands)
        pools.append((ways / sides**count, [lowest for lowest, _ in bands]))
    pools.sort(reverse=True)
    return [faces for _, faces in pools], [chance for chance, _ in pools]


_remembered: dict[tuple[type, tuple[int, ...], int], Distribution] = {}


def check_odds(check: Check, samples: int = SAMPLES) -> Distribution:
    """Exact where the check can solve itself or has few enough paths; else from this many samples."""
    key = (type(check), check.key(), samples)
    if (odds := _remembered.get(key)) is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        odds = _remembered[key] = _work_out(check, samples)
    return odds


def _work_out(check: Check, samples: int) -> Distribution:
    if (solved := check.solve()) is not None:
        return Distribution({result: chance for result, chance in sorted(solved.items()) if chance})
    thresholds = check.thresholds()

    def roll(path: Path) -> tuple[int, bool]:
        table = OddsTable(path, thresholds, samples)
        return check.roll(table, _ANYONE, _ANY_ROLL), table.sampled

    explored = explore(roll, samples, samples, _NEGLIGIBLE)
    chances: dict[int, float] = defaultdict(float)
    for chance, (result, _) in explored.results:
        chances[result] += chance
    sampled = explored.samples or any(within for _, (_, within) in explored.results)
    return Distribution(dict(sorted(chances.items())), samples if sampled else 0)
