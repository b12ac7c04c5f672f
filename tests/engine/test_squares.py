from itertools import pairwise, product
from random import Random

import pytest

from roundkeeper.engine.squares import (
    ANY_LENGTH,
    NOWHERE,
    distance,
    gap_between,
    make_grid,
    read_square_name,
    square_name,
)

# A wall down column 2, with a gap in the bottom row.
WALLED = make_grid(5, 4, [(2, 0), (2, 1), (2, 2)])
OPEN = make_grid(20, 20, [])


@pytest.mark.parametrize(("square", "name"), [((0, 0), "A1"), ((25, 9), "Z10"), ((26, 0), "AA1")])
def test_square_names(square, name):
    assert (square_name(square), read_square_name(name.lower())) == (name, square)


def test_diagonals_count_as_one_step():
    assert len(OPEN.reachable((10, 10), 3, [])) == 7 * 7 - 1


def test_the_way_round_a_wall_is_counted():
    assert dict(WALLED.reachable((1, 0), 9, []))[3, 0] == 6


def test_a_blocked_gap_cuts_the_map_in_two():
    assert all(x < 2 for (x, _), _ in WALLED.reachable((1, 0), 9, [(2, 3)]))


def test_approaching_goes_round_walls_and_stops_beside_the_goal():
    assert WALLED.approach((1, 0), (4, 0), 3, [], []) == (2, 3)
    assert WALLED.approach((1, 0), (4, 0), 9, [], [])[1] == 1


def test_allies_are_passed_but_not_stood_on():
    corridor = make_grid(9, 1, [])
    assert corridor.approach((0, 0), (8, 0), 3, [], [(1, 0), (3, 0)]) == (2, 0)


def test_sight_is_blocked_by_walls_and_is_mutual():
    assert not WALLED.in_sight((0, 0), (4, 0))
    assert WALLED.in_sight((0, 3), (4, 3))
    squares = list(product(range(5), range(4)))
    assert all(WALLED.in_sight(a, b) == WALLED.in_sight(b, a) for a in squares for b in squares)


def test_copies_never_take_a_square_that_a_later_entry_asked_for():
    assert make_grid(3, 1, []).deploy([(0, 0), (0, 0), (1, 0), (1, 0)], []) == [
        (0, 0),
        (2, 0),
        (1, 0),
        NOWHERE,
    ]


def test_nothing_passes_between_walls_that_touch_at_a_corner():
    grid = make_grid(5, 5, [(step, step) for step in range(5)])
    above = [(x, y) for x, y in product(range(5), repeat=2) if x > y]
    assert {square for square, _ in grid.reachable((2, 1), 99, [])} == {*above} - {(2, 1)}
    for here, (y, x) in product(above, repeat=2):
        assert not grid.in_reach(here, (x, y), 9)
        assert grid.approach(here, (x, y), 9, [], []) in above
        assert gap_between(grid, here, (x, y)) > 1


def test_the_corner_of_a_single_wall_can_be_passed():
    grid = make_grid(3, 3, [(1, 0), (2, 2)])
    assert grid.in_reach((0, 0), (1, 1), 1)
    assert dict(grid.reachable((0, 0), 1, []))[1, 1] == 1


def steps_to_each_square(floor, start, walls):
    def is_step(a, b):
        return distance(a, b) == 1 and not ((a[0], b[1]) in walls and (b[0], a[1]) in walls)

    steps = {start: 0}
    for count in range(1, len(floor) + 1):
        edge = [square for square in floor - steps.keys() if any(is_step(square, one) for one in steps)]
        if not edge:
            break
        steps |= dict.fromkeys(edge, count)
    return steps


@pytest.mark.parametrize("seed", range(60))
def test_the_shortest_path_gets_in_reach_or_else_as_near_as_a_crowd_allows(seed):
    generator = Random(seed)
    squares = list(product(range(7), range(6)))
    start, *others = generator.sample(squares, 30)
    walls, blocked, occupied = others[:8], others[8:14], others[14:]
    grid, goals = make_grid(7, 6, walls), blocked[: generator.choice([1, 1, 3])]
    reach, longest = generator.choice([1, 1, 3]), generator.choice([2, ANY_LENGTH])
    steps = steps_to_each_square({*squares} - {*walls, *blocked}, start, walls)

    def shortfall(square):
        arrived = any(distance(square, goal) <= reach and grid.in_sight(square, goal) for goal in goals)
        return 0 if arrived else distance(square, goals[0]), steps[square]

    path = grid.shortest_path(start, goals, reach, longest, blocked, occupied)
    ends = [square for square in steps if steps[square] <= longest and square not in occupied]
    end = [start, *path][-1]
    assert end in ends
    assert shortfall(end) == min(map(shortfall, ends))
    assert [steps[square] for square in path] == list(range(1, len(path) + 1))
    assert all(distance(*pair) == 1 for pair in pairwise([start, *path]))


def test_a_way_never_wraps_round_the_edge_of_the_map():
    assert make_grid(3, 2, [(1, 0), (1, 1)]).reachable((2, 0), 9, [NOWHERE]) == [((2, 1), 1)]
