import pytest

from roundkeeper.engine.moves import Move
from roundkeeper.games.pause.turn import TURN_CHOICE
from tests.games.pause.scenes import MAP, foe, hero, refusal, scene, step

TOOLS = {"anchor": {"mode": "tool"}, "pt": 12}
MEND, INVESTIGATE = Move("mend"), Move("investigate")


def at_break(ada=None, enemies=None, **the_break):
    return scene([ada or hero(**TOOLS)], enemies, **{"break": the_break})


def test_a_hidden_break_is_found_first_and_then_one_clue_a_round():
    pause = at_break(hidden=True, clues=["First.", "Second."])
    assert "finds nothing" in step(pause, INVESTIGATE, dice=[5]).log
    for find in ("finds the Break", "First.", "Second."):
        assert refusal(pause, "mend") == "P76"
        assert find in step(pause, INVESTIGATE, dice=[6]).log
        assert refusal(pause, "investigate") == "P77"
        pause.round += 1
    assert (refusal(pause, "mend"), refusal(pause, "investigate"), pause.external_time) == (None, "P77", 4)


def test_fewer_clues_than_all_may_be_enough():
    pause = at_break(hero(traits={"per": 4}, **TOOLS), clues=["First.", "Second."], needs_clues=1)
    step(pause, INVESTIGATE, dice=[1, 6])
    assert refusal(pause, "mend") is None


def test_mending_takes_three_successes_at_tn_6_and_one_counts_in_a_round():
    pause = at_break(enemies=[foe(), foe("Nip", type="greater")])
    step(pause, MEND, dice=[5, 5])
    for _ in range(3):
        assert not pause.outcome
        step(pause, MEND, dice=[6, 1])
        assert refusal(pause, "mend") == "P76"
        pause.round += 1
    assert (pause.outcome, pause.fighters["ada"].spent) == ("party", 8)
    assert [fighter.id for fighter in pause.active()] == ["ada"]


def test_mending_needs_tools_and_a_square_beside_the_break():
    assert refusal(at_break(hero()), "mend") == "P23"
    for feet, rule in ((5, None), (10, "P76")):
        assert (
            refusal(scene([hero(**TOOLS, at=[0, 0])], map=MAP, **{"break": {"at": [feet, 5]}}), "mend")
            == rule
        )


@pytest.mark.parametrize(("cure", "trait"), [({}, "str"), ("sociability", "soc")])
def test_the_cure_names_the_trait(cure, trait):
    pause = at_break(hero(traits={trait: 4}, **TOOLS), cure=cure, tn=8)
    step(pause, MEND, dice=[7, 7, 8])
    assert pause.the_break.successes == 1


def test_a_domain_may_be_the_cure_in_place_of_tools():
    cure = {"domain": "correlation", "rank": 3}
    assert refusal(at_break(hero(domains="Correlation 2", **TOOLS), cure=cure), "mend") == "P76"
    pause = at_break(hero(traits={"kno": 4}, domains="Correlation 3"), cure=cure)
    step(pause, MEND, dice=[1, 1, 1, 6])
    assert (pause.the_break.successes, pause.external_time) == (1, 3)


def test_a_last_pt_that_ends_the_pause_brings_no_lock_out():
    pause = at_break(hero(domains="Exchange 1", pt=1), cure={"domain": "Exchange"}, successes=1)
    table = step(pause, MEND, Move("spend"), dice=[6])
    assert table.asked[0].topic is TURN_CHOICE
    assert (pause.outcome, pause.fighters["ada"].locked_out) == ("party", False)


def test_a_pause_goes_on_with_no_enemy_left():
    pause = scene(enemies=[foe(wounds=9)])
    step(pause, Move("melee", "gnaw"), dice=[9, 1])
    assert (pause.fighters["gnaw"].fallen, pause.outcome) == (True, "")
