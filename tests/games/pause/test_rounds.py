"""Initiative, the turn and recovery."""

import pytest

from roundkeeper.engine.moves import Move
from roundkeeper.games.pause.turn import LAST_PT, TURN_CHOICE
from tests.games.pause.scenes import between_turns, foe, hero, hold, opening, run_to, scene, step, times

KEEP, REROLL = Move("keep"), Move("reroll")


def three(a=None, b=None, c=None):
    return [hero("A", a), hero("B", b), hero("C", c)], []


def test_a_pause_opens_with_5_pt_each_and_no_external_time():
    pause = opening(
        enemies=[{"name": kind, "type": kind} for kind in ("lesser", "normal", "greater", "corrupted")]
    )
    assert (times(pause), pause.external_time) == ([5, 3, 4, 5, 6], 0)
    enemies = [fighter.sheet for fighter in pause.fighters.values()][1:]
    points = [
        sum(sheet.trait(name) for name in ("STR", "AGI", "HEA", "KNO", "SOC", "PER")) for sheet in enemies
    ]
    assert points == [10, 15, 20, 25]
    assert [(sheet.target_number, sheet.aberration_rank) for sheet in enemies] == [
        (5, 1),
        (6, 2),
        (7, 3),
        (8, 4),
    ]


def test_example_12_initiative_ties_go_to_perception_and_then_agility():
    pause = opening(*three({"per": 3, "agi": 2}, {"per": 3, "agi": 4}))
    step(pause, dice=[7, 7, 9])
    assert pause.yet_to_act == ["c", "b", "a"]


def test_perception_counts_before_agility():
    pause = opening(*three({"per": 2, "agi": 5}, {"per": 3, "agi": 1}))
    step(pause, dice=[7, 7, 1])
    assert pause.yet_to_act == ["b", "a", "c"]


def test_a_last_tie_is_rolled_off_until_it_breaks():
    pause = opening(*three())
    step(pause, dice=[5, 5, 5, 3, 8, 3, 1, 2])
    assert pause.yet_to_act == ["b", "c", "a"]


def test_a_paid_reroll_costs_1_pt_even_when_wounded_and_stands_even_if_worse():
    pause = opening([hero(wounds=8)])
    step(pause, REROLL, KEEP, dice=[6, 5, 2])
    assert (pause.yet_to_act, times(pause), pause.external_time) == (["gnaw", "ada"], [4, 3], 1)


def test_only_an_aberration_may_pay_its_last_pt_to_reroll():
    table = step(opening([hero(pt=1)], [foe(pt=1)]), dice=[6, 5])
    assert [asked.who.id for asked in table.asked] == ["gnaw"]


def test_the_fallen_get_no_initiative_no_turn_and_no_share():
    pause = scene([hero(), hero("Bo", effects="Locked Out")], [foe(wounds=9), foe("Nip")])
    step(pause, Move("melee", "gnaw", 2), dice=[9, 1])
    table = run_to(pause, 1)
    assert "Gnaw" not in table.log
    assert times(pause) == [6, 0, 0, 5]
    step(pause, dice=[2, 9])
    assert pause.yet_to_act == ["nip", "ada"]


def test_a_turn_is_any_number_of_actions_round_one_move():
    pause = scene([hero(pt=7)])
    step(pause, Move("melee", "gnaw", 2), dice=[9, 1])
    step(pause, Move("walk"))
    step(pause, Move("melee", "gnaw", 2), dice=[9, 1])
    assert (pause.current, pause.fighters["gnaw"].damage, pause.actions) == ("ada", 2, 3)


@pytest.mark.parametrize(("time", "topic"), [(2, TURN_CHOICE), (1, LAST_PT)], ids=["2 PT", "1 PT"])
def test_with_only_the_last_pt_the_turn_is_routine(time, topic):
    (asked,) = step(scene([hero(pt=time)]), Move("end")).asked
    assert asked.topic is topic


def test_an_aberration_on_0_pt_is_not_asked_and_not_locked_out():
    pause = scene(enemies=[foe(pt=0)], turn="gnaw")
    assert step(pause).asked == []
    run_to(pause, 1)
    assert pause.fighters["gnaw"].standing()


def test_something_else_costs_what_the_coordinator_says():
    pause = scene()
    table = step(
        pause, Move("something-else", text="Pull the cord"), Move("allow", amount=3, text="It rings.")
    )
    assert (times(pause), pause.external_time) == ([2, 3], 3)
    assert "It rings." in table.log


@pytest.mark.parametrize(
    ("perception", "rolls", "gains", "left"),
    [
        (2, [4, 9, 2], [3, 5, 3], 0),
        (2, [9, 9, 2], [3, 3, 3], 2),
        (3, [9, 9, 2], [3, 5, 3], 0),
        (2, [4, 4, 9], [3, 3, 5], 0),
    ],
    ids=["example 13", "example 14", "perception breaks a tie", "a tie for second does not matter"],
)
def test_recovery(perception, rolls, gains, left):
    pause = hold(between_turns(*three({"agi": 5}, {"per": perception})), external=11)
    step(pause, dice=rolls)
    assert ([time - 5 for time in times(pause)], pause.external_time) == (gains, left)


def test_what_a_tie_leaves_is_shared_at_the_next_recovery():
    pause = hold(between_turns(*three()), external=2)
    step(pause, dice=[9, 9, 2])
    run_to(pause, 2)
    assert (times(pause), pause.external_time) == ([7, 5, 5], 0)


@pytest.mark.parametrize(("cap", "after", "left"), [(False, [8, 5], 0), (True, [5, 3], 5)])
def test_enemies_share_and_only_the_switch_caps_recovery(cap, after, left):
    pause = hold(between_turns(rules={"pt_cap": cap}), external=8, ada=4, gnaw=1)
    step(pause)
    assert (times(pause), pause.external_time) == (after, left)


@pytest.mark.parametrize(("answer", "outcome"), [([], "draw"), ([Move("on")], "")])
def test_the_round_cap_asks_the_coordinator(answer, outcome):
    pause = between_turns(rules={"max_rounds": 1})
    step(pause, *answer)
    assert pause.outcome == outcome
