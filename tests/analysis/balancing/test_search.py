"""The search alone, over chances given by a formula."""

from statistics import median

import pytest

from roundkeeper.analysis.balancing import Wish
from roundkeeper.analysis.balancing.curve import Curve, Point
from roundkeeper.analysis.balancing.lab import FRESH
from roundkeeper.analysis.balancing.plans import Plan
from roundkeeper.analysis.balancing.search import MOST_MISSES
from roundkeeper.analysis.simulation import Chance
from tests.analysis.balancing.formulas import Formula, logistic

ONE = Wish(0.7, offers=1)


def smooth(plan):
    return logistic(4 - plan.number - 0.13 * plan.strength - 0.08 * plan.trim)


def test_the_curve_pools_its_points_and_is_surest_where_they_are():
    points = [
        Point(rung, frozenset(), Chance(round(200 * logistic(2 - rung / 5)), 200)) for rung in (0, 5, 20)
    ]
    curve = Curve(points, 40)
    assert curve.along(range(40), frozenset())[10] == pytest.approx(0.5, abs=0.02)
    near, far = (curve.band(rung, frozenset()) for rung in (5, 12))
    assert near[2] - near[0] < 2 * 0.032 < far[2] - far[0]


@pytest.mark.parametrize(
    ("chance_at", "number"),
    [
        pytest.param(lambda number: 1 - 0.1 * number, 3, id="more is harder"),
        pytest.param(lambda number: 1 + 0.1 * number, -3, id="more is easier"),
        pytest.param(lambda number: 0.7 + 0.08 * abs(number - 6), 6, id="a dip between the strides"),
        pytest.param(lambda number: 0.7 if number == -2 else 1, -2, id="flat the expected way"),
        pytest.param(lambda number: 1 - 0.06 * number if number < 7 else None, 5, id="the map fills up"),
    ],
)
def test_it_finds_the_number_whichever_way_the_slope_runs(chance_at, number):
    game = Formula(lambda plan: chance_at(plan.number), levers=0).search(ONE)
    assert (game.found.plan, len(game.offers)) == (Plan(number), 1)


@pytest.mark.parametrize(
    "chance_of",
    [
        pytest.param(smooth, id="smooth"),
        pytest.param(lambda plan: logistic(5 - 7 * plan.number - 0.15 * plan.trim), id="steep"),
        pytest.param(lambda plan: logistic(3 - 0.03 * plan.strength), id="numbers do nothing"),
        pytest.param(lambda plan: logistic(2 - 3 * (plan.strength > 9) - 0.1 * plan.trim), id="a cliff"),
        pytest.param(lambda plan: logistic(3 - plan.strength / 9 + plan.strength % 3 / 5), id="up and down"),
    ],
)
def test_it_arrives_in_few_fights_at_line_ups_that_are_truly_near(chance_of):
    games = [Formula(chance_of, seed).search(ONE) for seed in range(20)]
    arrived = [game for game in games if game.offers]
    assert len(arrived) >= 18
    assert median(game.fights for game in games) <= 4000
    assert sum(abs(game.truth(game.found) - 0.7) < 0.04 for game in arrived) >= 16


def test_three_kinds_are_offered_and_the_first_is_confirmed_in_full():
    game = Formula(smooth).search(Wish(0.7))
    (more, *_), (tougher, *_), (mixed, *_) = game.offers
    assert [offer[1:3] for offer in game.offers] == [("number", 0.03), ("strength", 0.06), ("mixture", 0.06)]
    assert more.plan.number > mixed.plan.number > tougher.plan.number == 0
    assert game.score(more).win.margin < 0.031


def test_no_two_line_ups_have_the_same_number_of_enemies():
    def one_more_is_too_many(plan):
        return logistic(1.6 - 1.5 * plan.number - 0.2 * plan.strength - 0.1 * plan.trim)

    for seed in range(3):
        offers = Formula(one_more_is_too_many, seed, numbers=range(2)).search(Wish(0.7)).offers
        assert sorted(sample.plan.number for sample, *_ in offers) == [0, 1]


def test_a_line_up_is_confirmed_in_the_styles_of_its_own_pilot():
    game = Formula(smooth, piloting=lambda plan: "keen", shifts={"keen": 0.2}).search(ONE)
    assert game.found.styles == ("keen",)
    assert game.found.plan in game.piloted
    assert game.truth(game.found) == pytest.approx(0.7, abs=0.04)


def test_it_does_not_try_until_it_is_lucky():
    class Fickle(Formula):
        def truth(self, sample):
            return 0.9 if sample.dice == FRESH else super().truth(sample)

    game = Fickle(smooth).search(ONE)
    assert game.offers == []
    assert MOST_MISSES <= len({sample.plan for sample in game.confirmations()}) <= MOST_MISSES + 1


def test_whole_entries_go_only_when_nothing_else_will_do():
    game = Formula(lambda plan: 0.7 if plan.number == -6 else 0.1, levers=2, culls=range(-5, -8, -1))
    assert game.search(ONE).found.plan.number == -6


def test_it_gives_up_with_the_closest_that_it_saw():
    game = Formula(lambda plan: 0.85 if plan.number == 2 else 1).search(ONE)
    assert (game.offers, game.found.plan.number) == ([], 2)
    assert game.fights < 4000
