import pytest

from roundkeeper.engine.moves import Move
from tests.games.pause.scenes import MAP, foe, hero, question, refusal, scene, step

THROW = "throw@crate-1"


def yard(feet=15, heavy=False, crate=(0, 5), thrower=None, **target):
    objects = [{"name": "Crate", "at": crate, "heavy": heavy}]
    return scene(
        [hero(traits=thrower, at=[0, 0], pt=9)], [foe(at=[feet, 0], **target)], map=MAP, objects=objects
    )


@pytest.mark.parametrize(
    ("strength", "dice", "square"), [(2, [6, 1], (1, 1)), (2, [5, 5], (0, 1)), (1, [9, 5], (0, 1))]
)
def test_handling_is_2_pt_at_tn_6_with_strength(strength, dice, square):
    pause = yard(thrower={"str": strength})
    step(pause, Move("handle", "@crate-1", square=(1, 1)), dice=dice)
    assert (pause.things["@crate-1"].at, pause.external_time) == (square, 2)


def test_an_object_must_be_adjacent():
    pause = yard(crate=(0, 10))
    assert refusal(pause, "handle", "@crate-1") == refusal(pause, THROW, "gnaw") == "P44"


@pytest.mark.parametrize(
    ("feet", "heavy", "cost", "tn", "damage"),
    [(15, False, 3, 6, 1), (20, False, 4, 7, 1), (35, True, 6, 8, 2)],
)
def test_a_throw_costs_by_distance_and_weight(feet, heavy, cost, tn, damage):
    for second, dealt in ((tn - 1, 0), (tn, damage)):
        pause, rest = yard(feet, heavy), [1] * (cost - 1)
        step(pause, Move(THROW, "gnaw"), dice=[tn, *rest, second, *rest])
        assert (pause.external_time, pause.fighters["gnaw"].damage) == (cost, dealt)


@pytest.mark.parametrize(
    ("thrower", "target", "dice", "damage"),
    [
        pytest.param({"str": 1}, {}, [9, 5, 5], 0, id="STR is for the distance"),
        pytest.param({"agi": 4}, {}, [6, 1, 1, 1, 1, 1, 6], 1, id="AGI is for accuracy"),
        pytest.param(
            {}, {"traits": {"hea": 4}}, [6, 1, 1, 9, 5, 5], 0, id="HEA opposes only the second roll"
        ),
        pytest.param({}, {"effects": "Braced"}, [6, 1, 1, 6, 1, 1], 0, id="a brace covers it"),
    ],
)
def test_the_two_rolls_of_a_throw(thrower, target, dice, damage):
    pause = yard(thrower=thrower, **target)
    step(pause, Move(THROW, "gnaw", 3), dice=dice)
    assert pause.fighters["gnaw"].damage == damage


def test_with_no_objects_listed_a_light_one_is_at_hand():
    assert question(scene()).option("throw@loose", "gnaw").cost == "3 PT"


TOSS = "toss@crate-1"


@pytest.mark.parametrize(
    ("dice", "lands"),
    [
        pytest.param([7, 1, 1, 1, 7, 1, 1, 1], (5, 2), id="on the square"),
        pytest.param([7, 1, 1, 1, 6, 1, 1, 1], (5, 1), id="wide"),
        pytest.param([6, 1, 1, 1], (0, 1), id="short"),
    ],
)
def test_a_throw_to_a_square_25_ft_away_is_4_pt_at_tn_7(dice, lands):
    pause = yard()
    step(pause, Move(TOSS, "@band-1", 4, (5, 2)), dice=dice)
    assert (pause.things["@crate-1"].at, pause.external_time) == (lands, 4)


def test_a_throw_to_an_ally_meets_no_defence_and_does_no_harm():
    party = [hero(at=[0, 0]), hero("Bo", {"hea": 5}, at=[15, 0])]
    pause = scene(party, [foe(at=[90, 0])], map=MAP, objects=[{"name": "Crate", "at": [0, 5]}])
    step(pause, Move(TOSS, "bo", 3), dice=[6, 1, 1, 6, 1, 1])
    assert (pause.things["@crate-1"].at, pause.fighters["bo"].damage) == ((3, 0), 0)
