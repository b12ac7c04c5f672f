import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from tests.games.action_points.scenes import (
    HIT,
    MAP,
    MISS,
    end_phase,
    foe,
    hero,
    opening,
    question,
    scene,
    step,
)

PASS, DONE, DEFEND = Move("pass"), Move("done"), Move("defend")
RUSH = Move("rushed-attack", "gnaw")


def order(fight):
    return [fight.current, *fight.yet_to_go]


def three(**fields):
    return opening([hero(), hero("Bo", finesse=9)], **fields)


@pytest.mark.parametrize(
    ("rule", "ap_dice", "ties", "expected"),
    [
        ("ap", [3, 1, 5], [], ["gnaw", "ada", "bo"]),
        ("ap", [3, 3, 1], [], ["bo", "ada", "gnaw"]),
        ("ap", [3, 1, 3], [2, 5], ["gnaw", "ada", "bo"]),
        ("ap", [3, 1, 3], [4, 4, 6, 1], ["ada", "gnaw", "bo"]),
        ("finesse", [6, 1, 1], [1, 2], ["bo", "gnaw", "ada"]),
        ("listed", [1, 2, 3], [], ["ada", "bo", "gnaw"]),
    ],
)
def test_a_round_goes_by_ap_then_finesse_then_a_roll_off(rule, ap_dice, ties, expected):
    fight = three(rules={"order": rule})
    step(fight, dice=ap_dice)
    step(fight, dice=ties)
    assert order(fight) == expected


def test_each_round_is_ranked_afresh_and_leaves_out_those_with_no_ap():
    fight = scene([hero(), hero("Bo")], ap=3)
    fight.fighters["gnaw"].ap = 4
    step(fight, Move("attack", "gnaw"), dice=MISS)
    step(fight, PASS)
    step(fight, PASS)
    step(fight)
    assert (fight.action_round, order(fight)) == (2, ["gnaw", "bo"])


def test_someone_who_goes_down_before_their_go_is_skipped():
    fight = scene(enemies=[foe(health=1), foe("Other")], ap=2)
    step(fight, RUSH, dice=[*HIT, 1])
    assert order(fight) == ["other"]


def test_a_go_has_one_action_and_one_move_in_either_order():
    fight = scene()
    step(fight, RUSH, dice=MISS)
    with pytest.raises(Illegal, match=r"one Action.*A22"):
        step(fight, RUSH)
    step(fight, Move("move", amount=1))
    step(fight, Move("move", amount=1))
    with pytest.raises(Illegal, match=r"one move.*A22"):
        step(fight, Move("move", amount=1))
    assert fight.current == "gnaw"


def test_an_action_must_be_affordable():
    with pytest.raises(Illegal, match=r"costs 3 AP.*A22"):
        step(scene(ap=2), Move("attack", "gnaw"))


def test_0_ap_finishes_the_turn_even_with_free_steps_green():
    fight = scene(ap=2)
    step(fight, RUSH, dice=MISS)
    assert (fight.fighters["ada"].free_steps_green, fight.current) == (True, "gnaw")


@pytest.mark.parametrize(
    ("answer", "final", "expected"),
    [(PASS, False, ["ada", "gnaw"]), (PASS, True, ["gnaw"]), (DONE, False, ["gnaw"])],
)
def test_a_pass_covers_one_round_and_done_the_turn(answer, final, expected):
    fight = scene(rules={"pass_is_final": final})
    step(fight, answer)
    step(fight, DEFEND)
    step(fight)
    step(fight)
    assert order(fight) == expected


def test_a_round_in_which_everyone_passes_is_the_last():
    fight = scene()
    step(fight, PASS)
    step(fight, PASS)
    assert "Reset Phase" in step(fight).log


def test_the_phase_ends_when_nobody_has_ap():
    fight = scene(ap=1)
    step(fight, DEFEND)
    step(fight, DEFEND)
    assert "Reset Phase" in step(fight).log


@pytest.mark.parametrize(("answer", "outcome"), [([], "draw"), ([Move("on")], "")])
def test_the_gm_is_asked_at_the_last_turn(answer, outcome):
    fight = scene(rules={"max_turns": 1})
    end_phase(fight, *answer)
    assert fight.outcome == outcome


def test_hidden_enemies_may_be_revealed_when_the_last_in_sight_falls():
    fight = scene(
        [hero(at=[0, 0])], [foe(health=1, at=[1, 0]), foe("Lurker", hidden=True, at=[0, 0])], map=MAP
    )
    step(fight, RUSH, Move("reveal"), dice=[*HIT, 1, 3])
    lurker = fight.fighters["lurker"]
    assert (fight.outcome, lurker.standing(), lurker.ap) == ("", True, 4)


def test_something_else_is_the_action_of_the_go_at_the_gms_price():
    fight = scene()
    step(fight, Move("something-else", text="kicks the table"), Move("allow", amount=4))
    assert (fight.fighters["ada"].ap, fight.acted) == (2, True)


@pytest.mark.parametrize(
    ("fields", "gnaw_at", "ap", "routine"),
    [
        ({}, [1, 0], 1, True),
        ({}, [1, 0], 2, False),
        ({}, [5, 0], 1, False),
        ({"wounds": 15}, [1, 0], 1, False),
        ({"items": ["Potion of the Zephyr"]}, [1, 0], 1, False),
        ({"items": ["Healing Potion"]}, [1, 0], 1, True),
    ],
)
def test_a_last_ap_defends_by_itself_only_when_nothing_else_makes_sense(fields, gnaw_at, ap, routine):
    asked = question(scene([hero(at=[0, 0], **fields)], [foe(at=gnaw_at)], ap=ap, map=MAP))
    assert asked.topic.routine == routine
    assert not routine or asked.suggest().action == "defend"


@pytest.mark.parametrize(("ap", "routine"), [(3, False), (2, False), (1, True)])
def test_after_a_move_ap_that_could_buy_an_attack_later_are_not_spent_unasked(ap, routine):
    fight = scene([hero(at=[0, 0])], [foe(at=[9, 0])], ap=ap, map=MAP)
    step(fight, Move("move", square=(2, 0)))
    assert question(fight).topic.routine == routine


def test_staying_put_after_an_action_is_routine():
    fight = scene()
    step(fight, RUSH, dice=MISS)
    assert (question(fight).topic.routine, question(fight).suggest().action) == (True, "pass")


def test_the_log_gives_the_price_of_something_else():
    table = step(scene(), Move("something-else", text="A leap"), Move("allow", amount=2))
    assert table.entries[0].public.detail == "It costs 2 AP."
