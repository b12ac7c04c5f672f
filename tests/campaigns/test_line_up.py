import pytest

from roundkeeper import Database, Reply, RoundkeeperError
from roundkeeper.campaigns.commands import UndoChange
from roundkeeper.campaigns.line_up import LineUpRest, MoveInLineUp, TakeOffLineUp
from roundkeeper.live.errors import Stale
from roundkeeper.service.line_up import LineUp, StartLinedUp
from roundkeeper.service.shelf import DeleteDraft, ReplaceDraft, SaveDraft
from tests.campaigns.parties import do, found, import_campaign, pause
from tests.games.pause.scenes import foe


def titled(title):
    return {"game": "pause", "title": title, "enemies": [foe()]}


def titles(saga):
    return [one.title for one in saga.roster.line_up]


@pytest.fixture
def saga():
    saga = found(pause())
    saga.do(LineUp([titled("Gate"), "days=7", titled("Hall")]))
    return saga


def test_each_change_can_be_undone_and_none_is_history(saga):
    gate, rest, hall = saga.roster.line_up
    saga.do(MoveInLineUp(hall.id, 1))
    saga.do(TakeOffLineUp(rest.id))
    saga.do(LineUpRest("rest"))
    assert titles(saga) == ["Hall", "Gate", "Days pass (1 day)"]
    with pytest.raises(Stale):
        saga.do(TakeOffLineUp(rest.id))
    for _ in range(3):
        saga.do(UndoChange())
    assert saga.roster.line_up == [gate, rest, hall]
    assert len(saga.history()) == 1


def test_starting_takes_an_encounter_off_once_and_undo_puts_it_back(saga):
    start = StartLinedUp(saga.roster.line_up[0].id)
    saga.do(start)
    with pytest.raises(Stale):
        saga.do(start)
    assert [one.title for one in saga.fights] == ["Gate"]
    assert titles(saga) == ["Days pass (7 days)", "Hall"]
    saga.do(UndoChange())
    assert titles(saga)[0] == "Gate"


def test_a_rest_leaves_when_it_is_done_in_its_turn(saga):
    do(saga, "days", "", Reply("days", amount=7))
    assert len(titles(saga)) == 3
    saga.do(TakeOffLineUp(saga.roster.line_up[0].id))
    do(saga, "days", "", Reply("days", amount=7))
    assert titles(saga) == ["Hall"]


def test_a_saved_encounter_follows_its_edits_and_outlasts_its_deletion(saga):
    draft = saga.do(SaveDraft(titled("Crypt")))
    saga.do(LineUp(saved=draft))
    saga.do(ReplaceDraft(draft, titled("Deep crypt")))
    elsewhere = Database()
    found(pause(), "Other", elsewhere).do(SaveDraft(titled("Not this one")))
    assert titles(import_campaign(elsewhere, saga.export())) == titles(saga)
    saga.do(DeleteDraft(draft))
    assert titles(saga) == ["Gate", "Days pass (7 days)", "Hall", "Deep crypt"]


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [(["domain"], "for one character"), (["action-points-easy"], "not of"), (["rest"] * 38, "at most 40")],
)
def test_what_cannot_be_lined_up_is_refused_whole(saga, steps, complaint):
    with pytest.raises(RoundkeeperError, match=complaint):
        saga.do(LineUp([titled("More"), *steps]))
    assert len(titles(saga)) == 3
