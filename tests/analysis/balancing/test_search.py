"""The search alone, over chances given by a formula."""

import pytest

from roundkeeper.analysis.balancing.lineups import Plan
from roundkeeper.analysis.balancing.search import MOST_PLANS, Search
from roundkeeper.analysis.simulation import Chance


def first_find(chance_of, strengths=range(1), culls=range(0), a_trim=0):
    search = Search(0.7, 1600)
    for plan, fights, confirming in search.trials(range(-4, 13), strengths, 2, culls):
        if confirming:
            return plan, search
        rate = chance_of(plan.number, plan.strength)
        rate = rate and rate - a_trim * plan.trim
        search.chances[plan] = None if rate is None else Chance(round(min(max(rate, 0), 1) * fights), fights)
    return None, search


@pytest.mark.parametrize(
    ("chance_of", "number"),
    [
        pytest.param(lambda number, _: 1 - 0.1 * number, 3, id="more is harder"),
        pytest.param(lambda number, _: 1 + 0.1 * number, -3, id="more is easier"),
        pytest.param(lambda number, _: 0.7 + 0.08 * abs(number - 6), 6, id="a dip between the strides"),
        pytest.param(lambda number, _: 0.7 if number == -2 else 1, -2, id="flat the expected way"),
        pytest.param(lambda number, _: 1 - 0.06 * number if number < 7 else None, 5, id="the map fills up"),
    ],
)
def test_it_finds_the_number_whichever_way_the_slope_runs(chance_of, number):
    assert first_find(chance_of)[0] == Plan(number)


def test_strength_makes_up_what_lies_between_two_numbers():
    found, _ = first_find(lambda number, strength: 0.9 - 0.35 * number - 0.05 * strength, range(-20, 21))
    assert found == Plan(1, -3)


def test_a_step_of_strength_that_jumps_over_the_target_is_trimmed():
    found, _ = first_find(
        lambda number, strength: 0.85 - 0.9 * number - 0.4 * (strength > 2), range(-20, 21), a_trim=0.05
    )
    assert found == Plan(0, 2, 3)


def test_whole_entries_go_only_when_nothing_else_will_do():
    found, _ = first_find(lambda number, _: 0.7 if number == -6 else 0.1, range(-4, 5), range(-5, -8, -1))
    assert found == Plan(-6)


def test_it_gives_up_with_the_closest_that_it_saw():
    found, search = first_find(
        lambda number, _: 0.9 if number == 2 else 1, range(-900, 901), range(-5, -99, -1)
    )
    assert (found, search.closest()) == (None, Plan(2))
    assert len(search.chances) <= MOST_PLANS


def test_a_further_number_is_tuned_when_strength_jumps_over_the_target_at_the_nearest():
    found, _ = first_find(
        lambda number, strength: (
            0.7 if (number, strength) == (-1, 2) else 0.9 - 0.4 * (number + strength > 0)
        ),
        range(-20, 21),
    )
    assert found == Plan(-1, 2)
