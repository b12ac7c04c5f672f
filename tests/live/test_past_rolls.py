import pytest

from roundkeeper import Control, Database, Edit, Fight, Reply, Stale, Viewer, export_fight, import_fight
from tests.live.fights import GAMES, asked, duel, snapshot, start, started, take_suggestions, texts
from tests.web.table.scenes import play_until, skirmish, turn_of

ENEMY_BOTS = {"@enemies": Control(bot="default")}


def after_adas_attack():
    fight = duel(controls=ENEMY_BOTS)
    take_suggestions(fight, until=lambda fight: asked(fight).turn)
    fight.answer(asked(fight).id, Reply("melee", "gnaw", 3))
    return fight, next(roll for roll in reversed(fight.past_rolls()) if roll.name == "Ada")


@pytest.mark.parametrize(("result", "damage", "said"), [("hit", 1, "success"), ("miss", 0, "failure")])
def test_the_gm_overrules_a_roll_of_the_programs(result, damage, said):
    fight, attack = after_adas_attack()
    assert (len(attack.faces), attack.sides) == (3, 10)
    fight.reopen_roll(attack.id)
    fight.change_roll(asked(fight).id, result=result)
    assert fight.state().fighters["gnaw"].damage == damage
    assert f"The GM sets the result of Ada's roll: {said}." in texts(fight)


def rulings(fight):
    return [text for text in texts(fight, Viewer()) if text.startswith("The GM")]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("miss", ["The GM sets the result of Ada's roll: failure."]),
        ("1 2 3", ["The GM sets Ada's dice to 1, 2, 3."]),
        ("", []),
    ],
)
def test_the_log_says_what_the_gm_answered_to_a_reopened_roll(typed, said):
    fight, attack = after_adas_attack()
    fight.reopen_roll(attack.id)
    fight.answer(asked(fight).id, Reply(dice=typed))
    assert rulings(fight) == said


def test_terms_that_a_form_sends_unchanged_are_not_called_changed():
    fight = started(skirmish("action-points"), controls=ENEMY_BOTS)
    fight.answer(play_until(fight, turn_of("ada")).id, Reply("attack", "imp"))
    fight.reopen_roll(next(roll for roll in reversed(fight.past_rolls()) if roll.name == "Ada").id)
    question = next(one for one in fight.questions() if one.who == "ada")
    fight.change_roll(question.id, {term.name: term.value for term in question.terms}, "miss")
    assert rulings(fight) == ["The GM sets the result of Ada's roll: miss."]
    assert "Ada misses Imp." in texts(fight)


def test_a_reopened_roll_waits_for_the_gm_whatever_its_player_does():
    (fight, attack), ada = after_adas_attack(), Viewer(holds=("ada",))
    fight.reopen_roll(attack.id)

    def assert_waiting():
        fight.control("ada", Control(dice="manual"), ada)
        assert (fight.questions(ada), fight.waiting_for(ada)) == ([], [""])
        with pytest.raises(Stale):
            fight.answer(asked(fight).id, Reply(dice="hit"), ada)

    assert_waiting()
    fight.answer(asked(fight).id, Reply(dice="miss"))
    assert fight.questions(ada)
    fight.undo()
    assert_waiting()
    fight.go()
    assert fight.questions(ada)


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


def test_real_dice_that_were_left_to_the_program_can_be_overruled_with_those_rolled_against_them():
    fight = started(skirmish("dungeons-of-olde"), controls={"ada": Control(dice="manual")})
    fight.answer(play_until(fight, turn_of("imp")).id, Reply("attack", "ada"))
    defense = play_until(fight, lambda question: question.topic == "defense")
    fight.answer(defense.id)
    rolls = {(roll.name, roll.label): roll for roll in fight.past_rolls()}
    assert ("Imp", "Attack") in rolls
    fight.reopen_roll(rolls["Ada", "Defense"].id)
    fight.answer(asked(fight).id, Reply(dice="40"))
    assert "Imp misses Ada." in texts(fight)


def test_dice_that_a_person_gave_are_not_the_programs():
    fight = duel(controls={"@all": Control(dice="manual")})
    ada, gnaw = fight.questions()
    fight.answer(ada.id, Reply(dice="9"))
    assert fight.past_rolls() == []
    fight.answer(gnaw.id)
    assert [roll.name for roll in fight.past_rolls()] == ["Gnaw"]
