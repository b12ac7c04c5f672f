import pytest

from roundkeeper import Control, Database, Edit, Fight, Reply, Stale, export_fight, import_fight
from tests.live.fights import GAMES, asked, duel, snapshot, start, take_suggestions, texts

ENEMY_BOTS = {"@enemies": Control(bot="default")}


def after_adas_attack():
    fight = duel(controls=ENEMY_BOTS)
    take_suggestions(fight, until=lambda fight: asked(fight).turn)
    fight.answer(asked(fight).id, Reply("melee", "gnaw", 3))
    return fight, next(roll for roll in reversed(fight.past_rolls()) if roll.name == "Ada")


@pytest.mark.parametrize(("result", "damage"), [("hit", 1), ("miss", 0)])
def test_the_gm_overrules_a_roll_of_the_programs(result, damage):
    fight, attack = after_adas_attack()
    assert (len(attack.faces), attack.sides) == (3, 10)
    fight.reopen_roll(attack.id)
    fight.change_roll(asked(fight).id, result=result)
    assert fight.state().fighters["gnaw"].damage == damage
    assert "The GM sets the result of Ada's roll." in texts(fight)


def test_a_roll_is_reopened_only_while_the_fight_stands_where_it_was_listed():
    fight, attack = after_adas_attack()
    fight.undo()
    with pytest.raises(Stale):
        fight.reopen_roll(attack.id)


def test_a_check_that_the_gm_called_for_can_be_reopened():
    fight, _ = after_adas_attack()
    fight.edit(Edit("check", "ada", "AGI", 6, dice=2), "now")
    rolled = snapshot(fight)
    fight.reopen_roll(fight.past_rolls()[-1].id)
    assert (asked(fight).who, asked(fight).count) == ("ada", 2)
    fight.answer(asked(fight).id)
    assert snapshot(fight) == rolled


@pytest.mark.parametrize("game", GAMES)
def test_any_roll_left_as_it_was_leads_to_the_same_fight(game):
    fight, reopened = start(game, controls=ENEMY_BOTS), 0
    for number in range(12):
        if rolls := fight.past_rolls():
            before, roll = snapshot(fight), rolls[number % len(rolls)]
            fight.reopen_roll(roll.id)
            assert snapshot(Fight(fight.database, fight.id)) == snapshot(fight)
            assert (roll.name, len(roll.faces)) in [(one.name, one.count) for one in fight.questions()]
            fight.go()
            assert snapshot(fight) == before
            reopened += 1
        if not fight.finished:
            fight.answer(asked(fight).id)
    assert reopened > 3
    assert snapshot(import_fight(Database(), export_fight(fight))) == snapshot(fight)
