from threading import Event, Thread

import pytest

from roundkeeper import GM, SPECTATOR, Control, Database, Edit, Fight, Reply, Stale, Viewer
from roundkeeper.bots.look_ahead import LookAheadTactics
from roundkeeper.live.commands.answers import SetControl
from roundkeeper.live.commands.history import Undo, moment_name
from roundkeeper.live.commands.pace import Stop
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.live.errors import KeyReused
from roundkeeper.service.service import THE_GM, Service
from tests.live.fights import asked, duel, reopened, snapshot, start, texts
from tests.posts.tables import ADA, answer, by_post

LOOK_AHEAD = SetControl("@all", Control(bot="look-ahead"))


def test_other_fights_go_on_while_a_bot_thinks(tmp_path, monkeypatch):
    thinking, enough = Event(), Event()

    def think(tactics, question, state, generator):
        thinking.set()
        assert enough.wait(30)
        return question.suggest()

    monkeypatch.setattr(LookAheadTactics, "answer", think)
    service = Service(Database(tmp_path / "db"))
    slow, other = duel(service.database), duel(service.database)
    service.execute(THE_GM.at(slow.id), LOOK_AHEAD)
    bots = Thread(target=service.play_out, args=[slow.id])
    bots.start()
    assert thinking.wait(30)
    other.note("Through the same connection.")
    reopened(other).note("And read afresh.")
    with Database(tmp_path / "db") as second:
        duel(second).note("From another program.")
    assert service.read.fight(slow.id).running
    enough.set()
    bots.join()
    assert service.read.fight(slow.id).finished


def test_a_run_of_bots_is_stored_in_slices_can_be_stopped_and_is_one_thing_to_undo(monkeypatch):
    monkeypatch.setattr("roundkeeper.service.service.QUICK_SECONDS", 0)
    monkeypatch.setattr("roundkeeper.service.service.SLICE_SECONDS", 0)
    fight, whole = start("pause"), start("pause", controls={"@all": Control(bot="default")})
    service, gm, before = Service(fight.database), THE_GM.at(fight.id), snapshot(fight)
    service.execute(gm, SetControl("@all", Control(bot="default")))
    slices = service.play_on(fight.id)
    told = [len(next(slices).log()) for _ in range(4)]
    assert told[0] < told[-1] < len(whole.log())
    service.execute(gm, Stop())
    assert list(slices) == []
    assert (len(reopened(fight).log()), reopened(fight).stalled) == (told[-1], True)
    fight.refresh()
    assert fight.waiting_for(SPECTATOR) == [""]
    fight.undo()
    assert snapshot(fight) == before
    fight.go()
    assert texts(fight) == texts(whole)


def test_a_program_that_opens_a_fight_goes_on_with_a_run_that_was_cut_off(monkeypatch):
    monkeypatch.setattr("roundkeeper.service.service.QUICK_SECONDS", 0)
    fight = start("pause")
    service = Service(fight.database)
    service.execute(THE_GM.at(fight.id), SetControl("@all", Control(bot="default")))
    assert service.read.fight(fight.id).running
    assert Fight(fight.database, fight.id).finished


def test_an_undo_that_comes_after_somebody_elses_move_is_stale():
    fight = by_post()
    fight.edit(Edit("set", "bo", "pt", 7))
    seen = moment_name(fight.now, GM)
    answer(fight, Reply("brace"), ADA)
    before = snapshot(fight)
    with pytest.raises(Stale, match="moved on"):
        fight.do(Undo(seen))
    assert snapshot(fight) == before


def test_after_more_than_one_undo_players_wait_for_the_gm():
    fight = by_post()
    answer(fight, Reply("brace"), ADA)
    answer(fight, Reply("mode"), ADA)
    fight.undo()
    assert fight.questions(ADA)
    fight.undo()
    assert (fight.questions(ADA), fight.waiting_for(ADA)) == ([], [""])
    with pytest.raises(Stale, match="Wait until"):
        fight.answer(asked(fight).id, Reply("end"), ADA)
    assert fight.can_redo
    fight.go()
    fight.answer(fight.questions(ADA)[0].id, Reply("end"), ADA)
    assert fight.waiting_for() == ["bo"]


@pytest.mark.parametrize("command", [MakeEdit(Edit("change", "ada", "pt", -5)), Undo()])
def test_a_command_that_is_sent_again_after_a_restart_applies_once(tmp_path, command):
    with Database(tmp_path / "db") as database:
        fight = by_post(database)
        fight.edit(Edit("set", "bo", "pt", 7))
        first = Service(database).execute(THE_GM.at(fight.id), command, "key")
        once = snapshot(reopened(fight))
    with Database(tmp_path / "db") as database:
        service = Service(database)
        assert service.execute(THE_GM.at(fight.id), command, "key") == first
        assert snapshot(service.read.fight(fight.id)) == once
        with pytest.raises(KeyReused):
            service.execute(THE_GM.at(fight.id), Stop(), "key")


def test_a_secret_edit_and_its_undo_leave_a_players_question_and_take_back_alone():
    fight = by_post()
    answer(fight, Reply("mode"), ADA)
    before = fight.questions(ADA), moment_name(fight.now, ADA), fight.awaited(ADA)
    fight.edit(Edit("change", "gnaw-1", "str", 1))
    assert (fight.questions(ADA), moment_name(fight.now, ADA), fight.awaited(ADA)) == before
    fight.undo()
    assert (fight.questions(ADA), moment_name(fight.now, ADA), fight.awaited(ADA)) == before


def test_a_players_take_back_keeps_the_gms_secret_edit():
    fight = by_post()
    answer(fight, Reply("mode"), ADA)
    fight.edit(Edit("set", "gnaw-1", "str", 5))
    fight.undo(Viewer(holds=("ada",)))
    assert not fight.state().fighters["ada"].tool_mode
    assert any("Gnaw 1" in text and "5" in text and "The GM" in text for text in texts(fight))
