import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from tests.games.pause.scenes import foe, hero, question, refusal, scene, step

CORRIDOR = {"width": 100, "height": 5}


def corridor(party=(), enemies=(), **fields):
    return scene([hero(at=[0, 0], traits={"agi": 5}), *party], list(enemies), map=CORRIDOR, **fields)


def walkable(pause):
    return question(pause).option("walk").destinations.squares


@pytest.mark.parametrize(
    ("switch", "dice", "feet"),
    [
        *[("any-die", dice, feet) for dice, feet in [([10, 1], 45), ([5, 1], 30), ([4, 2], 15), ([4, 1], 0)]],
        *[
            ("all-dice", dice, feet)
            for dice, feet in [([10, 10], 45), ([10, 9], 30), ([4, 1], 15), ([1, 1], 0)]
        ],
    ],
)
def test_example_7_the_four_results_of_a_run(switch, dice, feet):
    pause = corridor(rules={"criticals": switch})
    step(pause, Move("run", "@break", 2), dice=dice)
    assert (pause.fighters["ada"].at, pause.external_time) == ((feet // 5, 0), 2)


def test_a_run_is_rolled_before_its_square_is_chosen():
    pause = corridor()
    table = step(pause, Move("run", "", 2), Move("run", square=(2, 0)), dice=[4, 2])
    assert table.asked[-1].option("run").destinations.squares == [(1, 0), (2, 0), (3, 0)]
    assert pause.fighters["ada"].at == (2, 0)


def test_a_walk_is_15_ft_and_diagonals_count_as_5():
    pause = scene([hero(at=[0, 0])], [], map={"width": 50, "height": 50})
    with pytest.raises(Illegal, match="P43"):
        step(pause, Move("walk", square=(4, 0)))
    step(pause, Move("walk", square=(3, 3)))
    assert (pause.fighters["ada"].at, pause.external_time) == ((3, 3), 1)
    assert refusal(pause, "walk") == refusal(pause, "run") == "P43"


def test_allies_can_be_passed_but_not_stood_on():
    assert walkable(corridor([hero("Bo", at=[5, 0])])) == [(2, 0), (3, 0)]


def test_enemies_walls_and_the_break_block():
    assert walkable(corridor(enemies=[foe(at=[10, 0])])) == [(1, 0)]
    assert walkable(corridor(**{"break": {"at": [10, 0]}})) == [(1, 0)]
    assert walkable(scene([hero(at=[0, 0])], [], map=CORRIDOR | {"walls": [[10, 0]]})) == [(1, 0)]


def test_a_walk_toward_something_that_would_go_nowhere_is_refused():
    pause = scene([hero(at=[20, 0])], [foe(at=[25, 0])], map=CORRIDOR)
    assert (refusal(pause, "walk", "@break"), refusal(pause, "walk")) == ("P43", None)


def test_a_walk_toward_something_may_begin_by_going_round():
    walls = [[25, 0], [25, 5]]
    pause = scene([hero(at=[20, 0])], [], map={"width": 100, "height": 15, "walls": walls})
    step(pause, Move("walk", "@break"))
    assert pause.fighters["ada"].at[0] == 6


def test_without_a_map_moving_only_costs():
    pause = scene()
    table = step(pause, Move("run", "", 2), dice=[10, 2])
    assert (len(table.asked), pause.external_time) == (1, 2)
    assert "45 ft" in table.log
