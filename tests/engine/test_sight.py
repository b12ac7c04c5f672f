from itertools import product
from random import Random

import pytest

from roundkeeper.engine.sight import BLOCKED, CLEAR, MINIMAL, PARTIAL, sight
from roundkeeper.engine.squares import make_grid


@pytest.mark.parametrize(
    ("seen", "walls", "expected"),
    [
        ((4, 0), [(2, 0)], BLOCKED),
        ((4, 0), [(2, 1)], CLEAR),
        ((1, 1), [(1, 0)], CLEAR),
        ((1, 1), [(1, 0), (0, 1)], BLOCKED),
        ((2, 1), [(1, 1)], PARTIAL),
        ((2, 2), [(1, 1)], BLOCKED),
        ((5, 1), [(1, 0)], MINIMAL),
    ],
)
def test_by_hand(seen, walls, expected):
    assert sight(make_grid(6, 6, walls), (0, 0), seen) == expected


def passes(start, end, walls):
    """Whether a segment enters no wall, by clipping it to each."""
    for wall in walls:
        spans = [
            sorted((edge + side - a) / (b - a) for side in (0, 1))
            for a, b, edge in zip(start, end, wall, strict=True)
        ]
        if max(0, spans[0][0], spans[1][0]) < min(1, spans[0][1], spans[1][1]) + 1e-9:
            return False
    return True


def test_it_agrees_with_trying_many_lines_and_is_blocked_both_ways_or_neither():
    generator, edge = Random(1), [0.001, 0.26, 0.49, 0.77, 0.999]
    points = [(x, y) for x, y in product(edge, edge) if {x, y} & {0.001, 0.999}]
    for _ in range(120):
        eye, seen, *walls = generator.sample(list(product(range(5), repeat=2)), 7)
        grid, ends = make_grid(5, 5, walls), [(seen[0] + x, seen[1] + y) for x, y in points]
        starts = [(eye[0] + x + 1e-5, eye[1] + y + 2e-5) for x, y in points]
        found = sight(grid, eye, seen)
        assert (found == BLOCKED) == (sight(grid, seen, eye) == BLOCKED)
        assert (found != BLOCKED) == any(
            passes(start, end, walls) for start in starts for end in ends
        ) or found == CLEAR
        assert (found <= PARTIAL) == any(
            passes((eye[0] + 0.5, eye[1] + 0.5), end, walls) for end in ends
        ) or found == CLEAR
