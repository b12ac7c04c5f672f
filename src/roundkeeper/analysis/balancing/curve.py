"""A chance as a curve over the rungs of a ladder, fitted to the fights of every rung at once.

It is a logistic whose log-odds also wander from rung to rung, since a game's steps are uneven: a Gaussian
process, fitted by Laplace's method. So a rung with few fights borrows from its neighbours, and one with many
speaks for itself.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise
from math import exp, log, sqrt
from operator import mul
from typing import NamedTuple

from roundkeeper.analysis.simulation.chance import Chance

# Variances of the log-odds, before any fight is seen.
_LEVEL = 25.0
_QUIRK = 0.015
"""Of one rung alone: a point of health can change what the bots do."""
_SLOPE, _UNEVENNESS = 4.0, 0.8
"""These two are in squares of the steepest rise for a rung that the fights show."""
_MOST_PASSES = 8
_SURE = 30.0
"""Log-odds beyond which nothing changes."""

Circumstances = frozenset[tuple[str, float]]
"""Each, such as a style of play, may move all the points that share it, by so much variance."""


class Point(NamedTuple):
    rung: int
    circumstances: Circumstances
    chance: Chance


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(-_SURE, min(log_odds, _SURE))))


def _log_odds(seen: Chance) -> tuple[float, float]:
    """With its variance."""
    hits, misses = seen.count + 0.5, seen.fights - seen.count + 0.5
    return log(hits / misses), 1 / hits + 1 / misses


def _steepness(points: Sequence[Point]) -> float:
    """The greatest rise for a rung that is more than luck."""
    seen = [(point.rung, *_log_odds(point.chance)) for point in points]
    rises = [
        (abs(one - other) - sqrt(doubt + other_doubt)) / abs(rung - other_rung)
        for (rung, one, doubt), (other_rung, other, other_doubt) in combinations(seen, 2)
        if rung != other_rung and (one - other) ** 2 > 6 * (doubt + other_doubt)
    ]
    return max(rises, default=0.0)


def _forward(lower: list[list[float]], values: Sequence[float]) -> list[float]:
    solved: list[float] = []
    for row, value in zip(lower, values, strict=False):
        solved.append((value - sum(map(mul, row, solved))) / row[-1])
    return solved


def _backward(lower: list[list[float]], values: list[float]) -> list[float]:
    for index, row in reversed(list(enumerate(lower))):
        values[index] = solved = values[index] / row[-1]
        values[:index] = [value - part * solved for value, part in zip(values, row[:-1], strict=False)]
    return values


def _cholesky(matrix: list[list[float]], extra_diagonal: list[float]) -> list[list[float]]:
    lower: list[list[float]] = []
    for index, row in enumerate(matrix):
        solved = _forward(lower, row)
        lower.append([*solved, sqrt(row[index] + extra_diagonal[index] - sum(map(mul, solved, solved)))])
    return lower


class Curve:
    def __init__(self, points: Sequence[Point], rungs: int) -> None:
        self._points = points
        self._pivot = max(points, key=lambda point: point.chance.fights).rung
        self._rise = max(_steepness(points), 2 / rungs) ** 2
        prior = [self._covariances(point.rung, point.circumstances) for point in points]
        fitted = [_log_odds(point.chance)[0] for point in points]
        for _ in range(_MOST_PASSES):
            # Newton's step: a linear fit to the counts, as they look from the last fit.
            noises, aims = [], []
            for point, at in zip(points, fitted, strict=True):
                chance, seen = _chance(at), point.chance
                noises.append(1 / (seen.fights * max(chance * (1 - chance), 0.005)))
                aims.append(at + (seen.count - seen.fights * chance) * noises[-1])
            self._lower = _cholesky(prior, noises)
            self._weights = _backward(self._lower, _forward(self._lower, aims))
            last, fitted = fitted, [sum(map(mul, row, self._weights)) for row in prior]
            if all(abs(_chance(new) - _chance(old)) < 0.01 for new, old in zip(fitted, last, strict=True)):
                break

    def _covariance(self, rung: int, other: int, shared: Circumstances) -> float:
        one, two = rung - self._pivot, other - self._pivot
        together = min(abs(one), abs(two)) if one * two > 0 else 0
        shape = self._rise * (_SLOPE * one * two + _UNEVENNESS * together)
        shape += _QUIRK * (rung == other)
        return _LEVEL + shape + sum(sorted(variance for _, variance in shared))

    def _covariances(self, rung: int, circumstances: Circumstances) -> list[float]:
        return [
            self._covariance(rung, point.rung, circumstances & point.circumstances) for point in self._points
        ]

    def along(self, rungs: range, circumstances: Circumstances) -> list[float]:
        """The chance at each. Between the points the log-odds run straight."""
        corners = sorted({rungs.start, *(point.rung for point in self._points), rungs.stop})
        heights = [sum(map(mul, self._covariances(rung, circumstances), self._weights)) for rung in corners]
        return [
            _chance(low + (high - low) * step / (end - start))
            for (start, low), (end, high) in pairwise(zip(corners, heights, strict=True))
            for step in range(end - start)
        ]

    def band(self, rung: int, circumstances: Circumstances) -> tuple[float, float, float]:
        """The chance, between those that are a standard error below and above it."""
        shared = self._covariances(rung, circumstances)
        known, middle = _forward(self._lower, shared), sum(map(mul, shared, self._weights))
        error = sqrt(self._covariance(rung, rung, circumstances) - sum(map(mul, known, known)))
        return _chance(middle - error), _chance(middle), _chance(middle + error)
