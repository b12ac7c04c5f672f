import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from roundkeeper.games.pause import GAME
from roundkeeper.games.pause.health import full_health
from roundkeeper.testing import ScriptedTable
from tests.games.pause.scenes import PLAIN, hero, scene, step


def settle(pause, *actions):
    pause.outcome = "party"
    table = ScriptedTable(moves=map(Move, actions))
    GAME.aftermath(pause, table)
    assert table.spent
    return table


def test_example_18_knowledge_and_the_domain_reward_give_two_domain_points():
    pause = scene([hero(traits={"kno": 3})])
    settle(pause, "KNO", "domain")
    sheet = pause.fighters["ada"].sheet
    assert (sheet.knowledge, sheet.domain_points) == (4, 2)


def test_a_point_in_health_adds_a_box():
    pause = scene()
    settle(pause, "HEA", "time")
    ada = pause.fighters["ada"]
    assert (full_health(ada) // 2, ada.sheet.starting_time, ada.fate) == (6, 6, "survived")


@pytest.mark.parametrize(("weapon", "damage"), [("melee", (2, 0)), ("ranged", (0, 3))])
def test_the_anchor_reward_adds_1_lgt(weapon, damage):
    pause = scene([hero(anchor={"weapon": weapon})])
    settle(pause, "SOC", "damage")
    sheet = pause.fighters["ada"].sheet
    assert (sheet.melee_damage, sheet.ranged_damage) == damage


def test_no_trait_passes_5_and_a_point_with_nowhere_to_go_is_lost():
    with pytest.raises(Illegal, match="P78"):
        settle(scene([hero(traits={"str": 5})]), "STR")
    assert len(settle(scene([hero(traits=dict.fromkeys(PLAIN, 5))]), "time").asked) == 1


@pytest.mark.parametrize("fate", ["lost", "turned"])
def test_the_locked_out_gain_nothing_even_with_an_unlocking_under_way(fate):
    pause = scene([hero(), hero("Bo", effects="Locked Out")])
    step(pause, Move("unlock", "bo", 2), dice=[6, 1])
    table = settle(pause, fate, "STR", "time")
    assert [asked.who and asked.who.id for asked in table.asked] == [None, "ada", "ada"]
    assert (pause.fighters["bo"].fate, pause.fighters["bo"].sheet.corrupted) == (fate, fate == "turned")


def test_the_dead_gain_nothing():
    pause = scene([hero(wounds=9)], turn="gnaw")
    step(pause, Move("melee", "ada"), dice=[9, 1])
    assert (settle(pause).asked, pause.fighters["ada"].fate) == ([], "dead")


def test_the_corrupted_lose_the_anchor_and_gain_two_points():
    pause = scene([hero(effects="Locked Out"), hero("Bo")])
    table = settle(pause, "corrupted", "STR", "STR", "time", "STR", "time")
    assert len({question.prompt() for question in table.asked}) == 6
    sheet = pause.fighters["ada"].sheet
    assert (sheet.anchor, sheet.strength, sheet.starting_time) == ("", 4, 6)


def test_after_each_later_pause_too_and_never_with_the_anchor_reward():
    with pytest.raises(Illegal, match="P82"):
        settle(scene([hero(corrupted=True)]), "STR", "AGI", "damage")
