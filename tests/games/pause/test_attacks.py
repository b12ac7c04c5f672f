import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.options import Move
from tests.games.pause.scenes import foe, hero, scene, step

MAP = {"width": 100, "height": 20}
ARCHER = {"weapon": "ranged"}


@pytest.mark.parametrize(("dice", "damage"), [([4, 1], 0), ([5, 1], 1), ([9, 10], 1)])
def test_one_die_that_reaches_the_target_number_deals_the_damage_once(dice, damage):
    pause = scene()
    step(pause, Move("melee", "gnaw", 2), dice=dice)
    assert pause.fighters["gnaw"].damage == damage


def test_committed_time_is_rolled_and_moves_to_external_time():
    pause = scene()
    step(pause, Move("melee", "gnaw", 3), dice=[1, 1, 1])
    assert (pause.fighters["ada"].personal_time, pause.external_time) == (2, 3)


def test_example_15_the_defenders_bonus_discards_the_highest_die():
    pause = scene(enemies=[foe(traits={"hea": 4}, tn=6)])
    step(pause, Move("melee", "gnaw", 2), dice=[9, 4])
    assert pause.fighters["gnaw"].damage == 0


def test_example_16_a_ranged_hit_on_a_braced_defender_deals_1_lgt():
    pause = scene([hero(anchor=ARCHER)], [foe(effects="Braced")])
    step(pause, Move("ranged", "gnaw", 3), dice=[9, 1, 1])
    assert pause.fighters["gnaw"].damage == 1


def test_melee_out_of_reach_names_the_rule():
    pause = scene([hero(at=[0, 0])], [foe(at=[25, 0])], map=MAP)
    with pytest.raises(Illegal, match=r"not adjacent.*P44"):
        step(pause, Move("melee", "gnaw", 2))
