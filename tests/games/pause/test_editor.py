"""The Coordinator's edits, and the pitfalls that come with them."""

import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from roundkeeper.engine.roster import recruit
from roundkeeper.files import encounter_from_data, read_member
from roundkeeper.games.pause import GAME
from roundkeeper.games.pause.initiative import shift_turn
from roundkeeper.games.pause.state import TURN
from roundkeeper.testing import ScriptedTable
from tests.games.pause.scenes import MAP, foe, hero, run_to, scene, step

EDITOR = GAME.editor


def settle(pause):
    EDITOR.settle(pause, ScriptedTable())
    GAME.check_invariants(pause)


def change(pause, who, key, number):
    (value,) = [value for value in EDITOR.values(pause, pause.fighters.get(who)) if value.key == key]
    value.store(number)
    settle(pause)


def remove(pause, who):
    pause.fighters[who].removed = True
    EDITOR.leave(pause, ScriptedTable(), pause.fighters[who])
    settle(pause)


def turns_left(pause):
    """Whose turns the round still has, the present one included."""
    return [
        line.partition(" ")[0]
        for line in run_to(pause, pause.round).log.splitlines()
        if "stays still" in line
    ]


def on_turn_of(who):
    pause = scene([hero("A"), hero("B"), hero("C")], [], who)
    order = ["a", "b", "c"]
    pause.have_acted, pause.yet_to_act = order[: order.index(who)], order[order.index(who) + 1 :]
    return pause


@pytest.mark.parametrize(
    ("turn", "removed", "left"), [("b", "a", "BC"), ("b", "b", "C"), ("b", "c", "B"), ("c", "c", "")]
)
def test_nobody_gains_or_loses_a_turn_by_a_removal(turn, removed, left):
    pause = on_turn_of(turn)
    remove(pause, removed)
    assert turns_left(pause) == list(left)


@pytest.mark.parametrize(("revealed", "left"), [(True, "ACB"), (False, "AC")])
def test_one_who_is_hidden_keeps_their_turn_if_they_are_back_in_time(revealed, left):
    pause = on_turn_of("a")
    pause.fighters["b"].hidden = True
    EDITOR.leave(pause, ScriptedTable(), pause.fighters["b"])
    pause.yet_to_act.reverse()
    shift_turn(pause, ScriptedTable(), pause.fighters["c"], -1)
    pause.fighters["b"].hidden = not revealed
    assert turns_left(pause) == list(left)


def test_the_players_are_told_when_the_coordinator_revives_an_enemy():
    pause, table = scene(), ScriptedTable()
    change(pause, "gnaw", "health", 0)
    pause.fighters["gnaw"].damage = 0
    EDITOR.settle(pause, table)
    assert [entry.public.text for entry in table.entries] == ["Gnaw stands again."]


def test_an_extra_turn_comes_next_and_takes_nobody_elses():
    pause = on_turn_of("b")
    EDITOR.grant_turn(pause, ScriptedTable(), pause.fighters["a"])
    assert turns_left(pause) == ["B", "A", "C"]


def test_a_changed_initiative_reorders_those_yet_to_act():
    pause = on_turn_of("a")
    change(pause, "b", "initiative", 4)
    change(pause, "c", "initiative", 5)
    assert turns_left(pause) == ["A", "C", "B"]


def test_a_newcomer_takes_the_next_number_and_acts_from_the_next_round():
    written = {"party": [hero()], "enemies": [foe(count=3, at=[50, 0])], "map": MAP}
    encounter, pause = encounter_from_data({"game": "pause", **written}), scene(**written)
    remove(pause, "gnaw-2")
    member = read_member(encounter, "enemies", foe(at=[50, 0]))
    newcomer = EDITOR.add(pause, encounter.sheet, recruit([("enemies", member)], pause.combatants())[0])
    EDITOR.enter(pause, ScriptedTable(), newcomer)
    settle(pause)
    assert (newcomer.name, pause.current, newcomer.id in pause.yet_to_act) == ("Gnaw 4", "ada", False)
    run_to(pause, 2, TURN)
    assert "gnaw-4" in pause.yet_to_act


def test_removing_the_last_enemy_does_not_end_a_pause():
    pause = scene()
    remove(pause, "gnaw")
    assert not pause.outcome


def test_one_removed_while_being_unlocked_does_not_come_back():
    pause = scene([hero(), hero("Bo", effects="Locked Out")], [])
    step(pause, Move("unlock", "bo", 2), dice=[6, 1])
    remove(pause, "bo")
    assert "Bo" not in run_to(pause, 3).log


def test_the_rules_follow_an_edit():
    pause = scene([hero(), hero("Bo")])
    change(pause, "bo", "pt", 0)
    change(pause, "gnaw", "health", 0)
    assert (pause.fighters["bo"].locked_out, pause.fighters["gnaw"].returns_in_round) == (True, 6)
    change(pause, "gnaw", "health", 1)
    assert pause.fighters["gnaw"].standing()
    change(pause, None, "mended", 3)
    assert pause.outcome == "party"


def test_one_freed_by_the_coordinator_has_a_pt_to_stand_on():
    pause = scene([hero(), hero("Bo", effects="Locked Out")])
    EDITOR.end_effect(pause, ScriptedTable(), pause.fighters["bo"], "Locked Out")
    settle(pause)
    assert pause.fighters["bo"].standing()


def test_an_aberration_cannot_be_locked_out_even_by_an_effect():
    pause = scene()
    with pytest.raises(Illegal):
        EDITOR.apply_effect(pause, ScriptedTable(), pause.fighters["gnaw"], "Locked Out", 0, 0)


@pytest.mark.parametrize(
    ("trait", "wounds", "dice", "result"),
    [
        ("STR", 0, [5, 5, 5, 5], "fails"),
        ("STR", 0, [6, 1, 1, 1], "passes"),
        ("STR", 4, [6, 1, 1, 1], "fails"),
        ("KNO", 4, [6, 1], "passes"),
    ],
)
def test_a_check_rolls_the_score_free_with_a_penalty_on_the_body_while_critical(trait, wounds, dice, result):
    pause, table = scene([hero(traits={"str": 4}, wounds=wounds)]), ScriptedTable(dice)
    EDITOR.call_check(pause, table, pause.fighters["ada"], trait, 0, 0)
    assert (table.spent, result in table.log, pause.external_time) == (True, True, 0)
