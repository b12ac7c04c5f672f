"""Running a procedure along every path through its chances, or along a sample if there are too many."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")


class Path:
    """One run's way through the forks that it meets."""

    def __init__(self, trail: Sequence[int] = (), generator: Random | None = None) -> None:
        self.generator = generator
        """Set on a sampled path."""
        self.taken = list(trail)
        self.forks: list[Sequence[float]] = []
        self.chance = 1.0

    def fork(self, chances: Sequence[float]) -> int:
        """Which way this run goes. The likeliest way must be listed first."""
        if self.generator is not None:
            return self.generator.choices(range(len(chances)), chances)[0]
        if len(self.taken) == len(self.forks):
            self.taken.append(0)
        way = self.taken[len(self.forks)]
        self.forks.append(chances)
        self.chance *= chances[way]
        return way

    def next_trail(self, negligible: float) -> list[int] | None:
        """How the next run should begin, as on an odometer; None after the last."""
        reach = [1.0]
        for chances, way in zip(self.forks, self.taken, strict=True):
            reach.append(reach[-1] * chances[way])
        for depth in reversed(range(len(self.forks))):
            way = self.taken[depth] + 1
            if way < len(self.forks[depth]) and reach[depth] * self.forks[depth][way] > negligible:
                return [*self.taken[:depth], way]
        return None


@dataclass(frozen=True)
class Explored(Generic[T]):
    results: list[tuple[float, T]]
    """With chances that add up to 1."""
    samples: int
    """0 if every path was followed."""


def explore(
    procedure: Callable[[Path], T], most_paths: int, samples: int, negligible: float, most_lost: float = 1e-9
) -> Explored[T]:
    """Follow every path but those of `negligible` chance. Sample if that is too many, or loses too much."""
    results: list[tuple[float, T]] = []
    trail: list[int] | None = []
    while trail is not None and len(results) < most_paths:
        path = Path(trail)
        result = procedure(path)
        results.append((path.chance, result))
        trail = path.next_trail(negligible)
    covered = sum(chance for chance, _ in results)
    if 1 - covered <= most_lost:
        return Explored([(chance / covered, result) for chance, result in results], 0)
    # A fixed seed, so that the same question always gets the same figure.
    generator = Random(0)
    return Explored([(1 / samples, procedure(Path(generator=generator))) for _ in range(samples)], samples)


def means(results: Sequence[tuple[float, Sequence[float]]]) -> list[float]:
    """Of each of the numbers that a result is made of."""
    weighted = [[chance * value for value in result] for chance, result in results]
    return list(map(sum, zip(*weighted, strict=True)))
