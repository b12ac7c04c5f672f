import json
from time import time

import pytest

from roundkeeper import Database, Fight, Reply
from roundkeeper.cli.main import run
from tests.live.fights import start, texts
from tests.posts.stand_in import SECRET, StandIn
from tests.posts.tables import answer, by_post


@pytest.fixture
def fight():
    with Database.at_home() as database:
        yield by_post(database)


@pytest.fixture
def command(capsys):
    return lambda *words: (run(["post", *words]), *capsys.readouterr())


def test_a_turn_is_queued_in_the_words_of_play(fight, command):
    moves = 'attack gnaw 2 with 3 "For Ada; always"; end'
    assert (
        "Bo's queued turn is waiting" in command("queue", "1", "bo", moves, "--fallback", "brace", "--bot")[1]
    )
    fight.refresh()
    turn = fight.queued_turn("bo").turn
    assert turn.moves == [Reply("melee", "gnaw-2", 3, narration="For Ada; always"), Reply("end")]
    assert (turn.fallback, turn.otherwise) == ([Reply("brace")], "bot")


def test_a_queued_turn_is_told_with_its_doubts_and_its_end_is_no_answer_to_a_question(fight, command):
    said = command("queue", "1", "bo", "attack gnaw 1 with 99; attack gnaw 2 with 20; end")[1]
    assert "1. Attack Gnaw 1 with 99 PT. As things stand: Attack takes" in said
    fight.refresh()
    assert fight.queued_turn("bo").turn.moves[-1] == Reply("end")


def test_a_queued_run_keeps_its_square_for_after_the_roll(command):
    with Database.at_home() as database:
        fight = start("pause", database, by_post=True)
        assert command("queue", "1", "tomas", "run to c8 with 4; end")[0] == 0
        fight.refresh()
        while fight.queued_turn("tomas").stage != "played":
            answer(fight)
        assert "Tomas runs to C8." in texts(fight)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["queue", "1", "bo", "juggle"], "not the name of anything"),
        (["queue", "1", "bo", "1"], "not the name of anything"),
        (["queue", "1", "bo", "attack"], "needs its target"),
        (["deadline", "1", "soon"], "not a length of time"),
        (["text", "1", "--style", "html"], "markdown, bbcode, plain"),
        (["webhook", "1", SECRET], "begins with https://"),
        (["status", "9"], "no fight '9'"),
    ],
)
def test_bad_input_is_refused(fight, command, words, message):
    status, _, errors = command(*words)
    assert (status, message in errors, SECRET in errors) == (2, True, False)


def test_send_settles_a_deadline_with_no_server_running(fight, command, monkeypatch):
    assert "The deadline is 2 days." in command("deadline", "1", "2", "days")[1]
    assert command("since", "1", "bo")[1].startswith("Round 1")
    for module in ("service", "deadlines"):
        monkeypatch.setattr(f"roundkeeper.service.{module}.time", lambda: time() + 3 * 86400)
    assert "Fight 1 had an overdue question" in command("send")[1]
    assert [one["name"] for one in json.loads(command("status", "1", "--json")[1])["awaited"]] == ["Bo"]
    assert command("since", "1", "bo")[1].startswith("Ada: (out of time")


def test_the_terminal_sends_what_waits_before_it_exits(capsys):
    with StandIn() as discord:
        discord.script.append((429, '{"retry_after": 0.05}', {}))
        assert run(["play", "action-points-easy", "--auto", "--seed", "1", "--webhook", discord.address]) == 0
    with Database.at_home() as database:
        assert Fight(database, "1").log()[-1].text in discord.accepted[-1]["content"]
    assert SECRET not in "".join(capsys.readouterr())
