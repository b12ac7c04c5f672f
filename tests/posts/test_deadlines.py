from time import time

import pytest

from roundkeeper import SPECTATOR, Control, Database, Edit, Malformed, Reply, export_fight, import_fight
from roundkeeper.live.commands.pace import QueueTurn, SetPace
from roundkeeper.service.deadlines import settle_deadlines
from roundkeeper.service.service import Service
from roundkeeper.store.posts import overdue_fights
from roundkeeper.text.posts.durations import duration_words, read_duration
from tests.games.pause.scenes import hero
from tests.live.fights import asked, started, take_suggestions, texts
from tests.posts.tables import answer, by_post
from tests.web.table.scenes import skirmish

HOUR = 3600


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and gives a function that moves it on and settles whatever is overdue."""
    now = [float(int(time()) + 1)]
    for module in ("service", "deadlines"):
        monkeypatch.setattr(f"roundkeeper.service.{module}.time", lambda: now[0])

    def pass_time(fight, seconds):
        now[0] += seconds
        settled = settle_deadlines(Service(fight.database), pytest.fail)
        Service(fight.database).play_out(fight.id)
        fight.refresh()
        return bool(settled)

    return pass_time


@pytest.fixture
def fight(wait):
    fight = by_post()
    fight.do(SetPace(deadline=HOUR))
    return fight


def test_a_bot_plays_out_an_overdue_turn_and_the_next_player_has_a_full_hour(fight, wait):
    assert not wait(fight, HOUR - 1)
    assert wait(fight, 1)
    assert "Ada: (out of time, so a bot plays on)" in texts(fight, SPECTATOR)
    (bo,) = fight.awaited()
    assert (bo.name, bo.due - bo.since) == ("Bo", HOUR)
    assert not wait(fight, HOUR - 1)


def a_go_is_missed(game, wait):
    """Two characters with AP for several goes, next to a foe that outlasts them. The first is out of time."""
    fight = started(skirmish(game, imp={"hp" if game == "dungeons-of-olde" else "health": 500}), by_post=True)
    fight.control("@enemies", Control(bot="default"))
    take_suggestions(fight, until=lambda fight: asked(fight).turn)
    for who in ("ada", "bo"):
        fight.edit(Edit("set", who, "ap", 12))
    fight.do(SetPace(deadline=HOUR))
    away, turn = asked(fight).who, fight.rounds
    wait(fight, HOUR)
    assert asked(fight).who != away
    return fight, away, turn


def asked_in_the_rest_of(fight, turn):
    whom = set()
    while fight.rounds == turn:
        whom.add(asked(fight).who)
        fight.edit(Edit("heal", "imp", value=1))  # A secret edit changes nothing for the players.
        fight.answer(asked(fight).id)
    return whom


@pytest.mark.parametrize("game", ["dungeons-of-olde", "action-points"])
def test_an_overdue_turn_of_several_goes_waits_out_one_deadline(game, wait):
    fight, away, turn = a_go_is_missed(game, wait)
    assert away not in asked_in_the_rest_of(fight, turn)
    assert away in asked_in_the_rest_of(fight, turn + 1)


@pytest.mark.parametrize("back", [lambda who: QueueTurn(who), lambda who: SetPace(deadline=0)])
def test_the_bot_gives_back_the_goes_to_one_who_queues_or_has_no_deadline(back, wait):
    fight, away, turn = a_go_is_missed("dungeons-of-olde", wait)
    fight.do(back(away))
    assert away in asked_in_the_rest_of(fight, turn)


def test_the_wait_is_counted_from_the_question_whatever_else_the_gm_does(fight, wait):
    (before,) = fight.awaited()
    wait(fight, 600)
    fight.edit(Edit("change", "gnaw-1", "wounds", 1))
    fight.note("Slow today.")
    assert fight.awaited() == [before]
    answer(fight, Reply("brace"))
    assert fight.awaited()[0].since == before.since + 600


def everyone_rolls_initiative(fight):
    answer(fight)
    fight.control("@party", Control(dice="manual"))
    answer(fight)
    assert fight.waiting_for() == ["ada", "bo"]


def test_questions_that_are_open_together_go_to_their_standing_orders_together(fight, wait):
    everyone_rolls_initiative(fight)
    wait(fight, HOUR + 1)
    assert sum("Roundkeeper answers" in line for line in texts(fight)) == 2
    assert not any("a bot plays on" in line for line in texts(fight))
    assert fight.questions()[0].turn


def test_after_downtime_one_overdue_question_is_settled_and_time_starts_afresh(fight, wait):
    everyone_rolls_initiative(fight)
    assert wait(fight, 100 * HOUR)
    assert fight.waiting_for() == ["bo"]
    assert not wait(fight, HOUR - 1)
    assert wait(fight, 1)


def test_an_undo_holds_the_deadline_until_the_gm_lets_it_run(fight, wait):
    wait(fight, HOUR)
    fight.undo()
    assert not wait(fight, 5 * HOUR)
    assert [(one.name, one.due) for one in fight.awaited()] == [("Ada", None)]
    fight.go()
    assert not wait(fight, HOUR - 1)
    assert wait(fight, 1)


def test_the_deadline_never_makes_the_gms_rulings(fight, wait):
    answer(fight, Reply("something-else", text="I stop the sun."))
    assert not wait(fight, 5 * HOUR)
    assert [(one.name, one.due) for one in fight.awaited(SPECTATOR)] == [("the GM", None)]


def test_an_imported_fights_deadline_waits_for_the_gm(fight, wait):
    exported = export_fight(fight)
    wait(fight, 5 * HOUR)
    copy = import_fight(Database(), exported)
    assert not wait(copy, 5 * HOUR)
    copy.go()
    assert not wait(copy, HOUR - 1)
    assert wait(copy, 1)


def test_going_back_to_the_table_ends_the_deadline(fight):
    fight.do(SetPace(False))
    assert overdue_fights(fight.database, time() + 5 * HOUR) == []


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("36h", 36),
        ("2 Days", 48),
        ("1d12h", 36),
        ("1 day, 6 hrs", 30),
        ("90 min", 1.5),
        ("1.5w", 252),
        ("Off", 0),
    ],
)
def test_a_length_of_time_is_read_as_people_write_it(text, hours):
    assert read_duration(text) == hours * HOUR


@pytest.mark.parametrize("text", ["", "24", "soon", "-1h", "3 months", "30s", "0.5m", "91 days"])
def test_any_other_deadline_is_refused(fight, text):
    with pytest.raises(Malformed):
        fight.do(SetPace(deadline=read_duration(text)))


def test_a_length_of_time_is_told_in_two_units():
    assert [duration_words(seconds) for seconds in (59, HOUR, 36 * HOUR + 60)] == [
        "less than a minute",
        "1 hour",
        "1 day 12 hours",
    ]


def test_the_lasting_choices_after_a_pause_wait_for_their_players(fight, wait):
    fight.edit(Edit("end", name="party"))
    asked = fight.questions()
    assert [one.topic for one in asked] == ["trait-point"] * 2
    wait(fight, 2 * HOUR)
    assert fight.questions() == asked
    assert [one.due for one in fight.awaited()] == [None, None]


def test_a_bot_that_ends_the_fight_on_an_overdue_turn_chooses_no_reward(wait):
    ada = hero(pt=20, anchor={"mode": "tool"})
    fight = started({"game": "pause", "party": [ada], "break": {"tn": 1, "successes": 1}})
    fight.do(SetPace(deadline=HOUR))
    wait(fight, HOUR)
    assert (fight.outcome, [one.topic for one in fight.questions()]) == ("party", ["trait-point"])
