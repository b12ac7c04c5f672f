import pytest

from roundkeeper.engine.moves import Move
from roundkeeper.games.pause.state import BETWEEN_TURNS
from tests.games.pause.scenes import MAP, between_turns, foe, hero, refusal, run_to, scene, step, times

ALL_IN = Move("melee", "gnaw", 5)


def pair(**fields):
    return scene([hero(), hero("Bo")], **fields)


def start_turn(pause, who, round_number, dice=()):
    pause.round, pause.phase, pause.current, pause.yet_to_act = round_number, BETWEEN_TURNS, "", [who]
    return step(pause, dice=dice)


def test_the_last_pt_is_confirmed_the_action_resolves_and_lock_out_follows():
    pause = pair()
    step(pause, ALL_IN, Move("spend"), dice=[9, 1, 1, 1, 1])
    assert (pause.fighters["gnaw"].damage, pause.fighters["ada"].locked_out) == (1, True)


def test_thinking_again_costs_nothing():
    pause = pair()
    step(pause, ALL_IN, Move("back"))
    assert (times(pause), pause.current) == ([5, 5, 3], "ada")


def test_by_the_switch_the_last_pt_cannot_be_spent():
    pause = scene([hero(pt=2)], rules={"last_pt": "forbidden"})
    assert (refusal(pause, "melee", "gnaw"), refusal(pause, "walk")) == ("P29", None)


def test_by_the_switch_lock_out_waits_for_the_end_of_the_round_but_not_for_recovery():
    pause = pair(rules={"last_pt": "end-of-round"})
    step(pause, ALL_IN, dice=[1] * 5)
    assert pause.fighters["ada"].standing()
    run_to(pause, 1)
    assert (pause.fighters["ada"].locked_out, times(pause)[0]) == (True, 0)


def test_the_enemies_win_when_the_last_character_is_locked_out():
    pause = scene()
    step(pause, ALL_IN, dice=[1] * 5)
    assert pause.outcome == "enemies"


def test_a_hidden_character_is_called_on_before_the_party_loses():
    pause = scene([hero(at=[0, 0]), hero("Bo", hidden=True, at=[0, 0])], [foe(at=[5, 0])], map=MAP)
    step(pause, ALL_IN, Move("spend"), Move("reveal"), dice=[1] * 5)
    assert (pause.outcome, pause.fighters["bo"].standing()) == ("", True)


def test_the_corrupted_may_sit_at_0_pt():
    pause = scene([hero(corrupted=True)])
    table = step(pause, ALL_IN, dice=[9, 1, 1, 1, 1])
    assert (len(table.asked), pause.fighters["ada"].standing(), pause.fighters["gnaw"].damage) == (1, True, 2)


def test_the_locked_out_cannot_be_hurt_or_healed():
    party = [hero(effects="Locked Out", wounds=1), hero("Bo", domains="Correlation 2")]
    enemies = [foe(domains="Correlation 2", ranged=2)]
    pause = scene(party, enemies, "gnaw")
    assert {refusal(pause, action, "ada") for action in ("melee", "ranged", "correlation-2-harm")} == {"P27"}
    assert refusal(scene(party, enemies, "bo"), "correlation-2-heal", "ada") == "P27"


def test_example_8_the_test_on_the_last_box_rises_from_tn_5():
    pause = between_turns([hero(wounds=8), hero("Bo")])
    for round_number, face in ((1, 3), (2, 4), (3, 5)):
        start_turn(pause, "ada", round_number, dice=[face])
        assert pause.fighters["ada"].standing()
    start_turn(pause, "ada", 4, dice=[5])
    assert (pause.fighters["ada"].locked_out, pause.external_time) == (True, 5)


def test_the_test_follows_the_switch_on_beating_a_target_number():
    pause = between_turns([hero(wounds=8), hero("Bo")], rules={"success": "beat"})
    start_turn(pause, "ada", 1, dice=[3])
    assert pause.fighters["ada"].locked_out


@pytest.mark.parametrize("who", ["ada", "bo", "gnaw"], ids=["cannot fail", "on -2", "an enemy"])
def test_no_die_is_rolled_where_no_test_is_due_or_it_could_change_nothing(who):
    pause = between_turns([hero(traits={"per": 4}, wounds=8), hero("Bo", wounds=7)], [foe(wounds=8)])
    start_turn(pause, who, 1)
    assert pause.fighters[who].standing()


def test_an_extra_turn_brings_no_second_test():
    pause = between_turns([hero(wounds=8)])
    start_turn(pause, "ada", 1, dice=[3])
    start_turn(pause, "ada", 1)
    assert pause.fighters["ada"].lock_out_tests == 1


def test_leaving_the_last_box_starts_the_test_again_at_tn_5():
    pause = between_turns([hero(wounds=8, domains="Correlation 2")])
    start_turn(pause, "ada", 1, dice=[3])
    step(pause, Move("correlation-2-heal", "ada", 2), dice=[6, 1])
    pause.fighters["ada"].damage = 8
    assert "at TN 5" in start_turn(pause, "ada", 2, dice=[3]).log


def test_example_17_unlocking_gives_all_but_1_pt_after_two_rounds():
    pause = scene([hero(), hero("Bo", effects="Locked Out")], [])
    bo = pause.fighters["bo"]
    step(pause, Move("unlock", "bo", 3), dice=[6, 1, 1])
    assert (pause.external_time, refusal(pause, "unlock", "bo")) == (1, "P32")
    run_to(pause, 2)
    assert (bo.locked_out, bo.personal_time) == (True, 0)
    step(pause, dice=[1, 2])
    assert (bo.personal_time, pause.yet_to_act) == (2, ["bo", "ada"])


@pytest.mark.parametrize(("dice", "external", "held"), [([5, 5], 3, 0), ([6, 1], 2, 1)])
def test_a_failed_unlocking_and_any_surcharge_go_to_external_time(dice, external, held):
    pause = scene([hero(wounds=4), hero("Bo", effects="Locked Out")])
    step(pause, Move("unlock", "bo", 2), dice=dice)
    assert (pause.external_time, pause.fighters["bo"].held_time) == (external, held)


def test_unlocking_rolls_with_perception_from_beside_the_ally():
    party = [hero(traits={"per": 4}, at=[0, 0]), hero("Bo", effects="Locked Out", at=[10, 0])]
    pause = scene(party, [], map=MAP)
    assert refusal(pause, "unlock", "bo") == "P32"
    step(pause, Move("walk", "bo"))
    step(pause, Move("unlock", "bo", 2), dice=[1, 2, 6])
    assert pause.fighters["bo"].unlocks_in_round == 3
