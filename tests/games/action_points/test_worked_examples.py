"""The examples of the game's one known page, which must hold whatever rulings a table swaps in."""

import pytest

from roundkeeper.engine.moves import Move
from tests.games.action_points.scenes import MAP, foe, go, hero, opening, reset, scene, step, tracks

SWAPPED = {
    "effect_die": {7: "1d6", 8: "2d4"},
    "min_ap": 3,
    "adjustments_stack": False,
    "order": "listed",
    "pass_is_final": True,
    "free_steps": 1,
    "step_cost": 2,
    "ties_hit": False,
    "min_damage": 0,
    "death_at": "never",
    "actions": {"Rushed Attack": {"cost": 1}, "Attack": {"cost": 2}},
    "effects": {"Zephyr": {"turns": 9}},
}
MISS = [1, 1, 6, 6]


@pytest.fixture(params=[{}, SWAPPED], ids=["our rulings", "swapped rulings"])
def rules(request):
    return request.param


@pytest.fixture
def after_e1(rules):
    fight = scene([hero("Fustus", at=[0, 0])], [foe("Hobgoblin", at=[3, 0])], map=MAP, rules=rules)
    step(fight, Move("move", square=(2, 0)))
    step(fight, Move("rushed-attack", "hobgoblin"), dice=MISS)
    return fight


def keen(rules, **fields):
    return opening([hero("Keen", finesse=9, **fields)], rules=rules)


def test_e1_two_steps_and_a_rushed_attack_fit_in_one_round_and_lower_defense_at_once(after_e1):
    assert (after_e1.action_round, after_e1.fighters["fustus"].at) == (1, (2, 0))
    assert tracks(after_e1, "fustus")["defense"].value == -1


def test_e2_every_later_defense_roll_takes_the_penalty(after_e1):
    for _ in range(2):
        table = go(after_e1, "hobgoblin", Move("attack", "fustus"), dice=[1, 1, 4, 4])
        assert "Attack 3 against Defense 7" in table.log


def test_e3_the_reset_puts_the_track_back(after_e1):
    reset(after_e1, [1, 1])
    assert tracks(after_e1, "fustus")["defense"].value == 0


def test_e4_finesse_9_rolls_1d8_plus_1(rules):
    fight = keen(rules)
    table = step(fight, dice=[4, 1])
    assert fight.fighters["keen"].ap == 5
    assert "Keen rolls 4 on 1d8+1" in table.log


def test_e5_the_zephyr_adds_1(rules):
    fight = keen(rules, effects=["Potion of the Zephyr"])
    step(fight, dice=[4, 1])
    assert fight.fighters["keen"].ap == 6


def test_e6_the_counter_is_green_after_the_reset_and_red_after_free_steps(rules):
    fight = scene([hero("Keen", finesse=9)], rules=rules)
    fight.fighters["keen"].free_steps_green = False
    reset(fight, [4, 1])
    assert tracks(fight, "keen")["ap"].tone == "good"
    go(fight, "keen", Move("move", amount=1))
    assert tracks(fight, "keen")["ap"].tone == "bad"


def test_e7_nothing_is_banked(rules):
    fight = scene([hero("Keen", finesse=9, effects=["Zephyr"])], ap=3, rules=rules)
    reset(fight, [4, 1])
    assert fight.fighters["keen"].ap == 6
    go(fight, "keen", Move("move", amount=fight.settings.free_steps + 1))
    assert fight.fighters["keen"].ap == 6 - fight.settings.step_cost
