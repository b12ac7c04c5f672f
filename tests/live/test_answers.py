import pytest

from roundkeeper import Control, Database, Fight, Forbidden, Illegal, Malformed, Reply, Stale, Viewer
from tests.games.pause.scenes import hero
from tests.live.fights import GAMES, REAL_DICE, asked, duel, snapshot, start, take_suggestions, texts

ADA = Viewer(holds=("ada",))
ATTACK = Reply("melee", "gnaw", 3)


def adas_turn(database=None, **options):
    """With real dice, and Ada first."""
    fight = duel(database, controls=REAL_DICE, **options)
    ada, gnaw = fight.questions()
    fight.answer_together({ada.id: Reply(dice="9"), gnaw.id: Reply(dice="2")})
    return fight


def gnaws_damage(fight):
    return fight.state().fighters["gnaw"].damage


@pytest.mark.parametrize("typed", ["4 7 2", "4,7,2", " 4, 7, 2 ", "472", "0 1 1", "hit", "Success"])
def test_real_dice_are_taken_as_faces_or_as_a_result(typed):
    fight = adas_turn()
    fight.answer(asked(fight).id, ATTACK)
    fight.answer(asked(fight).id, Reply(dice=typed))
    assert gnaws_damage(fight) == 1


@pytest.mark.parametrize(
    ("typed", "cause"), [("4 11 2", "cannot show 11"), ("4 7", "3 faces"), ("good", "3 faces")]
)
def test_bad_dice_are_asked_for_again_with_nothing_lost(typed, cause):
    fight = adas_turn()
    fight.answer(asked(fight).id, ATTACK)
    before = snapshot(fight)
    with pytest.raises(Malformed, match=cause):
        fight.answer(asked(fight).id, Reply(dice=typed))
    assert snapshot(fight) == before


def test_a_roll_that_leads_to_another_is_asked_in_turn_and_survives_a_restart(tmp_path):
    with Database(tmp_path / "fights.sqlite") as database:
        fight = adas_turn(database, party=[hero(traits={"str": 4})])
        fight.answer(asked(fight).id, ATTACK)
        fight.answer(asked(fight).id, Reply(dice="1 2 3"))
    with Database(tmp_path / "fights.sqlite") as database:
        fight = Fight(database, fight.id)
        assert asked(fight).count == 1
        fight.answer(asked(fight).id, Reply(dice="5"))
        assert gnaws_damage(fight) == 1


def test_an_illegal_move_names_its_rule():
    fight = adas_turn()
    with pytest.raises(Illegal, match="2 to 5 PT") as refusal:
        fight.answer(asked(fight).id, Reply("melee", "gnaw", 6))
    assert refusal.value.rule == "P8"


def test_narration_goes_into_the_log_as_plain_text():
    fight = adas_turn()
    fight.answer(asked(fight).id, Reply("brace", narration="I dig\x1b[2J in."))
    assert "Ada: I dig\ufffd[2J in." in texts(fight, ADA)


def test_a_routine_question_is_put_only_to_a_player_who_wants_it():
    assert asked(duel()).topic == "turn"
    assert (
        asked(duel(controls={"ada": Control(orders={"keep initiative": "ask"})})).topic == "keep-initiative"
    )


def test_a_standing_order_can_name_an_action():
    fight = duel(controls={"ada": Control(orders={"keep-initiative": "reroll"})})
    assert fight.state().fighters["ada"].personal_time == 4


def test_people_who_act_at_once_may_answer_in_any_order():
    fights = [duel(controls=REAL_DICE), duel(controls=REAL_DICE)]
    for fight, direction in zip(fights, (1, -1), strict=True):
        for question in fight.questions()[::direction]:
            fight.answer(question.id)
    assert snapshot(fights[0]) == snapshot(fights[1])


def test_an_answer_sent_twice_applies_once_and_a_different_late_one_is_told_why():
    fight = adas_turn()
    question = asked(fight).id
    fight.answer(question, Reply("mode"), ADA)
    fight.answer(question, Reply("mode"), ADA)
    assert fight.state().fighters["ada"].personal_time == 4
    with pytest.raises(Stale, match="answered already, by its player"):
        fight.answer(question, Reply("end"))


def test_an_answer_from_before_an_undo_is_refused():
    fight = adas_turn()
    question = asked(fight).id
    fight.answer(question, Reply("mode"))
    fight.undo()
    with pytest.raises(Stale, match="no longer open"):
        fight.answer(question, Reply("mode"))


def test_a_player_answers_only_for_their_own():
    fight = duel(controls=REAL_DICE)
    ada, gnaw = fight.questions()
    assert [question.id for question in fight.questions(ADA)] == [ada.id]
    with pytest.raises(Forbidden):
        fight.answer(gnaw.id, Reply(dice="1"), ADA)
    with pytest.raises(Forbidden):
        fight.control("gnaw", Control(bot="random"), ADA)


def test_two_programs_can_have_one_fight_open(tmp_path):
    with Database(tmp_path / "db") as one, Database(tmp_path / "db") as other:
        first = duel(one, controls=REAL_DICE)
        second = Fight(other, first.id)
        ada, gnaw = first.questions()
        first.answer(ada.id, Reply(dice="9"))
        second.answer(gnaw.id, Reply(dice="2"))
        assert first.refresh()
        assert "The order is Ada, Gnaw." in texts(first)


@pytest.mark.parametrize("game", GAMES)
def test_the_same_seed_and_answers_give_the_same_fight(game):
    fights = [start(game, seed=seed) for seed in (5, 5, 6)]
    for fight in fights:
        take_suggestions(fight, until=lambda fight: fight.rounds > 1)
    assert snapshot(fights[0]) == snapshot(fights[1])
    assert fights[0].log() != fights[2].log()


@pytest.mark.parametrize(("terms", "typed", "damage"), [({"tn": 9}, "8 8 8", 0), ({"dice": 1}, "5", 1)])
def test_the_gm_changes_an_open_roll(terms, typed, damage):
    fight = adas_turn()
    fight.answer(asked(fight).id, ATTACK)
    fight.change_roll(asked(fight).id, terms)
    fight.answer(asked(fight).id, Reply(dice=typed))
    assert gnaws_damage(fight) == damage
    assert any(text.startswith("The GM changes Ada's roll") for text in texts(fight))


def test_the_gm_overrules_dice_that_are_on_the_table():
    fight = adas_turn(party=[hero(traits={"str": 4})])
    fight.control("ada", Control(orders={"reroll": "ask"}))
    fight.answer(asked(fight).id, ATTACK)
    fight.answer(asked(fight).id, Reply(dice="1 2 3"))
    fight.change_roll(asked(fight).id, result="hit")
    assert gnaws_damage(fight) == 1
    assert "The GM sets the result of Ada's roll: success." in texts(fight)


def test_the_gm_prices_something_else():
    fight = adas_turn()
    fight.answer(asked(fight).id, Reply("something-else", text="I topple the clock"), ADA)
    assert (fight.questions(ADA), fight.waiting_for(ADA)) == ([], [""])
    fight.answer(asked(fight).id, Reply("allow", amount=3, text="It blocks the stairs."))
    assert fight.state().fighters["ada"].personal_time == 2
    assert texts(fight, ADA)[-1] == "The GM rules: It blocks the stairs."
