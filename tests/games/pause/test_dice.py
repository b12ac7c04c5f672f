from itertools import product

import pytest

from roundkeeper.engine.moves import Move
from roundkeeper.games.pause.bot_budget import CERTAIN, chance
from roundkeeper.games.pause.dice import SUCCESS, PoolCheck, modifier
from roundkeeper.games.pause.initiative import INITIATIVE_ROLL
from roundkeeper.games.pause.state import Fighter, Pause, Settings
from roundkeeper.testing import ScriptedTable
from tests.games.pause.scenes import hero, question, scene, step


def passes(dice, pool, own=0, opposing=0, tn=6, moves=(), **switches):
    table = ScriptedTable(dice, moves)
    result = PoolCheck(Settings(**switches), pool, tn, own, opposing).roll(table, Fighter(), INITIATIVE_ROLL)
    assert table.spent
    return result >= SUCCESS


@pytest.mark.parametrize(
    ("dice", "pool", "own", "opposing", "expected"),
    [
        pytest.param([2, 5, 6], 2, 1, 0, True, id="a bonus re-rolls the lowest"),
        pytest.param([9, 5], 2, -1, 0, False, id="a penalty discards the highest"),
        pytest.param([9, 6], 2, -1, 0, True, id="and the next may still do"),
        pytest.param([2, 5, 6], 2, 0, -1, True, id="the defender's penalty gives a re-roll"),
        pytest.param([9, 4, 7], 2, 1, 1, True, id="the bonus comes before the defender's discard"),
        pytest.param([9, 4, 5], 2, 1, 1, False, id="which then takes the 9"),
        pytest.param([9, 4, 8], 2, -1, -1, True, id="the penalty comes before the defender's re-roll"),
        pytest.param([], 2, -1, 1, False, id="with no die left nothing is rolled"),
        pytest.param([2, 9], 2, 1, 0, True, id="a success is not re-rolled"),
        pytest.param([3, 4], 2, 1, 1, False, id="nor a pool that one new die cannot save"),
        pytest.param([3, 4, 8, 9], 2, 2, 1, True, id="two bonuses can save it"),
    ],
)
def test_modifiers(dice, pool, own, opposing, expected):
    assert passes(dice, pool, own, opposing) == expected


def test_a_reroll_may_be_declined():
    assert not passes([2, 5], 2, own=1, moves=[Move("keep")])


@pytest.mark.parametrize(
    ("face", "tn", "expected"), [(6, 6, False), (7, 6, True), (10, 10, True), (9, 10, False)]
)
def test_by_the_switch_a_die_must_beat_a_target_number_of_at_most_9(face, tn, expected):
    assert passes([face], 1, tn=tn, must_beat_target=True) == expected


def test_a_file_sets_that_switch_by_the_rules_id():
    pause = scene(rules={"P7": "beat"})
    step(pause, Move("melee", "gnaw", 2), dice=[5, 5])
    assert pause.fighters["gnaw"].damage == 0


@pytest.mark.parametrize(("switch", "steps"), [("single", [-1, 0, 0, 1, 1]), ("steps", [-2, -1, 0, 1, 2])])
def test_the_modifier_of_each_score(switch, steps):
    settings = scene(rules={"modifiers": switch}).settings
    assert [modifier(settings, score) for score in range(1, 6)] == steps


@pytest.mark.parametrize(
    ("switch", "rolled", "most"), [("committed", 2, 4), ("listed", 2, 2), ("with-surcharge", 3, 4)]
)
def test_how_many_dice_a_wounded_attacker_rolls(switch, rolled, most):
    pause = scene([hero(wounds=4)], rules={"dice_rolled": switch})
    assert question(pause).option("melee", "gnaw").amount.high == most
    step(pause, Move("melee", "gnaw", 2), dice=[1] * rolled)
    assert pause.external_time == 3


@pytest.mark.parametrize(("own", "opposing"), list(product((-1, 0, 1), repeat=2)))
def test_the_bots_estimate_is_the_true_chance(own, opposing):
    """At TN 6 a die is a coin, so 1 and 10 stand for all its faces."""
    wins = 0
    for faces in product((1, 10), repeat=5):
        check = PoolCheck(Settings(), 3, 6, own, opposing)
        wins += check.roll(ScriptedTable(faces), Fighter(), INITIATIVE_ROLL) >= SUCCESS
    assert chance(Pause(), 3, 6, own, opposing) == pytest.approx(wins / 32 * CERTAIN, abs=1)
