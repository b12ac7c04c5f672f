from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import icepool
import pytest

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.dice import RETRIED, NudgeCheck
from roundkeeper.games.paper_story.hands import CRITICAL, hand_of
from roundkeeper.games.paper_story.opposition import for_most
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import divide, grade_of
from roundkeeper.games.paper_story.topics import PRIMARY
from roundkeeper.games.paper_story.tray import NudgeQuestion
from roundkeeper.testing import ScriptedTable

KEEP = Move("keep")


def successes(dice, nudges, faces, *moves, retries=0):
    table = ScriptedTable(faces, moves)
    result = NudgeCheck(dice, nudges, retries, counting=True).roll(table, Fighter(name="Ada"), PRIMARY)
    assert table.spent
    return result


def nudge(*faces):
    return [Move("nudge", str(face)) for face in faces]


def test_grades_go_up_by_twos():
    assert [grade_of(count) for count in range(13)] == [0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]


def test_division_rounds_down_but_not_to_nothing():
    assert [divide(number, 4) for number in (0, 1, 5, 8)] == [0, 1, 1, 2]


def test_a_modifier_counts_only_if_it_fits_more_than_half():
    assert [for_most(one) for one in ([2, 0], [2, 2, 0], [-1, 0], [-1, -2, 0], [])] == [0, 2, 0, -1, 0]


def test_example_1_half_the_dice_on_1_is_no_critical_failure():
    assert successes(2, 3, [4, 1], KEEP) == 1
    assert successes(2, 3, [4, 1], *nudge(1, 2, 3)) == 2


def test_example_2_an_added_die_can_bring_a_critical_failure():
    assert successes(2, 2, [4, 1, 1], *nudge(4, 5)) == CRITICAL


def test_example_3_an_empty_pool_rolls_one_die_with_no_nudges():
    assert successes(0, 1, [3]) == 0


def test_example_46_nudging_past_a_grade():
    assert successes(3, 3, [5, 3, 2], KEEP) == 1
    assert successes(3, 3, [5, 3, 2], *nudge(3), KEEP) == 2
    assert successes(3, 3, [5, 3, 2], *nudge(3, 2, 3)) == 3


def test_example_47_leftover_nudges_go_on_an_added_die():
    assert successes(3, 3, [4, 5, 5, 2], *nudge(5, 2, 3)) == 4


def test_the_opening_roll_is_tested_before_any_added_die_or_nudge():
    assert successes(3, 6, [1, 1, 6]) == CRITICAL


def test_a_1_nudged_away_in_time_stops_counting():
    assert successes(2, 2, [5, 1, 1], *nudge(1, 5)) == 1


@pytest.mark.parametrize(("faces", "result"), [([6, 6, 4], 1), ([5], 0), ([1], CRITICAL)])
def test_a_negative_pool_loses_successes(faces, result):
    assert successes(-2, 3, faces) == result


def test_endless_sixes_stop_at_100_dice():
    assert successes(1, 0, [6] * 100) == 100


def test_try_again_comes_ahead_of_a_critical_failure():
    assert successes(3, 0, [1, 1, 5, 4, 2], retries=1) == 2 + RETRIED
    assert successes(2, 0, [6, 1, 1, 4, 3], KEEP, Move("again"), retries=1) == 2 + RETRIED
    assert successes(3, 0, [1, 1, 5], KEEP, retries=1) == CRITICAL
    assert successes(2, 0, [2, 3, 5], Move("again", shares={"3": 1}), retries=1) == 1 + RETRIED


@pytest.mark.parametrize(
    ("text", "grade"), [("Good", 2), ("3 successes", 2), ("1 success", 1), ("4 grades", 4)]
)
def test_a_result_may_be_stated(text, grade):
    assert NudgeCheck(3, 2).read_result(text) == grade


def test_nudge_options_name_the_best_and_the_risk_of_a_six():
    question = NudgeQuestion(Fighter(), [5, 1], hand_of([5, 1], 1), True)
    five = question.option("nudge", "5")
    assert five.face == 5
    assert five.note.startswith("best")
    assert five.note.endswith("risks 17% Critical Failure")


@cache
def brute_force(faces, owed, nudges):
    """The highest expected Grade, from whole hands and the rules as written."""
    if 2 * faces.count(1) > len(faces):
        return 0.0
    grade = grade_of(sum(face >= 4 for face in faces))
    if len(faces) > 17:
        return grade
    if owed:
        return (
            sum(brute_force(tuple(sorted((*faces, new))), owed - (new < 6), nudges) for new in range(1, 7))
            / 6
        )
    moved = [
        brute_force(
            tuple(sorted((*faces[:place], face + 1, *faces[place + 1 :]))), int(face == 5), nudges - 1
        )
        for place, face in enumerate(faces)
        if face < 6 and nudges
    ]
    return max([grade, *moved])


@pytest.mark.parametrize(("dice", "stat"), [(1, 3), (2, 2), (3, 3), (2, 5)])
def test_the_solver_reaches_the_expected_grade_of_brute_force(dice, stat):
    rolls = [tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice)]
    expected = sum(brute_force(faces, faces.count(6), stat) for faces in rolls) / len(rolls)
    solved = NudgeCheck(dice, stat).solve()
    assert sum(max(0, grade) * chance for grade, chance in solved.items()) == pytest.approx(
        expected, abs=1e-6
    )


def test_the_solver_agrees_with_icepool_without_nudges():
    def add_a_die(dice, ones, hits, owed, face):
        if not owed or 2 * ones > dice:
            return dice, ones, hits, owed
        return dice + 1, ones + (face == 1), hits + (face >= 4), owed - (face < 6)

    def opened(*faces):
        return 3, faces.count(1), sum(face >= 4 for face in faces), faces.count(6)

    states = icepool.map(opened, icepool.d6, icepool.d6, icepool.d6, star=False)
    for _ in range(18):
        states = icepool.map(lambda state, face: add_a_die(*state, face), states, icepool.d6, star=False)
    grades = states.map(lambda state: CRITICAL if 2 * state[1] > state[0] else grade_of(state[2]), star=False)
    for grade, chance in NudgeCheck(3, 0).solve().items():
        assert chance == pytest.approx(
            float(Fraction(grades.quantity(grade), grades.denominator())), abs=1e-9
        )


def test_the_largest_exact_pool_loses_under_a_billionth_and_a_larger_one_is_sampled():
    assert sum(GAME.odds_check({"dice": 10, "stat": 6}).solve().values()) == pytest.approx(1, abs=1e-9)
    assert NudgeCheck(11, 6).solve() is None
    assert NudgeCheck(10, 7).solve() is None


@pytest.mark.parametrize("check", [NudgeCheck(3, 3), NudgeCheck(1, 2, retries=2)])
def test_routine_answers_play_what_the_solver_solves(check):
    table = QuickTable(Story(), Random(1), Tactics(), Tactics())
    results = [check.roll(table, Fighter(), PRIMARY) for _ in range(4000)]
    for grade, chance in check.solve().items():
        assert results.count(grade) / 4000 == pytest.approx(chance, abs=0.025)


def test_a_large_pool_takes_the_cheapest_successes_first():
    assert successes(11, 3, [3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 5]) == 3
