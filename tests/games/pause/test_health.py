import pytest

from roundkeeper.engine.moves import Move
from roundkeeper.engine.views import GM
from roundkeeper.games.pause import GAME
from roundkeeper.games.pause.health import critical_box
from tests.games.pause.scenes import foe, hero, run_to, scene, step, times

DOOM = {"Doom": {"effect": "crit"}}


def health_track(pause):
    return next(track for track in GAME.view(pause, GM).cards[0].tracks if track.key == "health")


def test_example_1_the_boxes_of_health_5():
    marks = health_track(scene([hero(traits={"hea": 5})])).marks
    assert marks == ["+5", "+4", "+3", "+2", "+1", "-1", "-2", "-3"]


@pytest.mark.parametrize(("wounds", "boxes"), [("1 lgt", 0.5), ("2 lgt", 1), ("1 mod", 1), ("1 hvy", 2)])
def test_examples_2_to_4_the_sizes_of_wounds(wounds, boxes):
    track = health_track(scene([hero(wounds=wounds)]))
    assert (track.high - track.value) / 2 == boxes


@pytest.mark.parametrize(
    ("switch", "boxes"), [("reached", [0, 1, 1, 2, 2, 3, 3]), ("marked", [0, 0, 1, 1, 2, 2, 3])]
)
def test_which_critical_box_each_total_is_on(switch, boxes):
    pauses = [scene([hero(wounds=damage)], rules={"critical_boxes": switch}) for damage in range(3, 10)]
    assert [critical_box(pause, pause.fighters["ada"]) for pause in pauses] == boxes


@pytest.mark.parametrize(("wounds", "damage", "dead"), [(0, 10, False), (9, 10, False), (10, 16, True)])
def test_examples_5_and_6_a_crit_wound_even_on_the_braced(wounds, damage, dead):
    party = [hero(traits={"hea": 5}, wounds=wounds, effects="Braced"), hero("Bo")]
    pause = scene(party, [foe(domains="Doom 1")], "gnaw", domains=DOOM)
    step(pause, Move("doom-1-crit", "ada", 1), dice=[9, 9])
    assert (pause.fighters["ada"].damage, pause.fighters["ada"].fallen) == (damage, dead)


@pytest.mark.parametrize(
    ("wounds", "action", "cost"),
    [
        (3, "melee", 2),
        (4, "walk", 1),
        (4, "melee", 3),
        (6, "walk", 2),
        (6, "run", 3),
        (6, "melee", 3),
        (8, "mode", 2),
    ],
)
def test_example_11_surcharges(wounds, action, cost):
    pause = scene([hero(wounds=wounds)])
    step(pause, Move(action), dice=[2, 2] if action in ("run", "melee") else [])
    assert pause.external_time == cost


def test_staying_still_is_free_even_on_the_last_box():
    pause = scene([hero(wounds=8)])
    step(pause, Move("end"))
    assert times(pause) == [5, 3]


def test_the_dead_drop_their_time_and_with_the_last_of_them_the_enemies_win():
    pause = scene([hero(wounds=9)], turn="gnaw")
    step(pause, Move("melee", "ada", 2), dice=[6, 1])
    assert (times(pause), pause.external_time, pause.outcome) == ([0, 1], 7, "enemies")


@pytest.mark.parametrize(("kind", "back"), [("lesser", 6), ("normal", 5), ("greater", 4), ("corrupted", 3)])
def test_an_aberration_defeated_in_round_1_returns_by_its_rank(kind, back):
    pause = scene(enemies=[foe(type=kind, wounds=9)])
    step(pause, Move("melee", "gnaw", 2), dice=[10, 1])
    gnaw = pause.fighters["gnaw"]
    run_to(pause, back - 1)
    assert gnaw.fallen
    pause.external_time, pause.dice_in_play = 4, pause.dice_in_play + 4
    run_to(pause, back)
    assert (gnaw.fallen, gnaw.damage, gnaw.personal_time) == (False, 0, 2)


def test_a_corrupted_character_who_is_no_aberration_stays_down():
    pause = scene(enemies=[{"name": "Gnaw", "corrupted": True, "traits": {"hea": 1}, "wounds": 7}])
    step(pause, Move("melee", "gnaw", 2), dice=[10, 1])
    run_to(pause, 8)
    assert pause.fighters["gnaw"].fallen


def test_an_aberration_returns_beside_whoever_has_taken_its_square():
    pause = scene([hero(at=[0, 0])], [foe(wounds=9, at=[5, 0])], map={"width": 30, "height": 5})
    step(pause, Move("melee", "gnaw", 2), dice=[10, 1])
    step(pause, Move("walk", square=(1, 0)))
    run_to(pause, 6)
    assert pause.fighters["gnaw"].at in ((0, 0), (2, 0))
