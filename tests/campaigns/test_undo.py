from dataclasses import replace

import pytest

from roundkeeper import Malformed, Reply, RoundkeeperError
from roundkeeper.campaigns.commands import (
    AddToHistory,
    DeleteSheet,
    MoveCharacter,
    SetFate,
    TakeSheets,
    UndoChange,
    WriteSheet,
)
from tests.campaigns.parties import begin, do, finish, found, pause, saga, sheet, undertake
from tests.games.pause.scenes import foe, hero
from tests.live.fights import delete

TWO_DAYS = Reply("days", amount=2)


def standing(campaign):
    return replace(campaign.roster, last_id=0, undone=0), campaign.history()


def test_every_kind_of_change_is_undone_in_turn():
    campaign = found(pause(hero(wounds=2), hero("Bo")))
    earlier = []
    for change in (
        lambda: do(campaign, "days", "", TWO_DAYS),
        lambda: campaign.do(WriteSheet(hero("Adah", pt=6), "Ada")),
        lambda: campaign.do(WriteSheet(hero("Cy"))),
        lambda: campaign.do(TakeSheets(pause(hero("Di")))),
        lambda: campaign.do(MoveCharacter("Cy", 1)),
        lambda: campaign.do(SetFate("Bo", "Retired")),
        lambda: campaign.do(AddToHistory("Oops")),
        lambda: campaign.do(DeleteSheet("Adah")),
        lambda: campaign.do(TakeSheets(pause(), "enemies")),
        lambda: campaign.do(WriteSheet(foe("Maw"), "Gnaw", side="enemies")),
        lambda: campaign.do(DeleteSheet("Maw", "enemies")),
    ):
        earlier.append(standing(campaign))
        change()
    assert campaign.last_change.title == "Maw is deleted"
    for before in reversed(earlier):
        campaign.do(UndoChange())
        assert standing(campaign) == before
    with pytest.raises(Malformed, match="nothing to undo"):
        campaign.do(UndoChange())


def test_undoing_a_roll_does_not_bring_new_dice():
    campaign = found(pause())

    def roll():
        return undertake(campaign, "check", "Ada", auto=True).lines

    rolls = [roll() for _ in range(6)]
    assert len(set(map(str, rolls))) > 1
    for _ in rolls:
        campaign.do(UndoChange())
    assert [roll() for _ in rolls] == rolls


def test_a_character_in_a_fight_is_left_alone_until_it_is_deleted():
    campaign = found(pause(hero(wounds=2), hero("Bo")))
    do(campaign, "days", "", TWO_DAYS)
    fight = begin(database=campaign.database, characters=["Ada"])
    campaign.do(SetFate("Bo", "Retired"))
    campaign.do(UndoChange())
    with pytest.raises(RoundkeeperError, match="Ada is still in fight 1"):
        campaign.do(UndoChange())
    delete(fight)
    campaign.do(UndoChange())
    assert sheet(campaign) == hero(wounds=2)


def test_undo_stops_at_the_end_of_a_fight_which_can_then_be_undone_itself():
    campaign = found(pause())
    campaign.do(AddToHistory("Before"))
    fight = begin(database=campaign.database)
    finish(fight)
    campaign.do(WriteSheet(hero(pt=6), "Ada"))
    campaign.do(UndoChange())
    assert campaign.last_change is None
    fight.undo()
    assert sheet(campaign) == hero()


def test_undo_cannot_bring_back_what_a_reopened_fight_wrote():
    fight = begin()
    finish(fight)
    saga(fight).do(AddToHistory("After"))
    fight.undo()
    assert saga(fight).last_change is None


def test_only_the_latest_changes_are_kept(monkeypatch):
    monkeypatch.setattr("roundkeeper.store.campaigns.MOST_UNDOS", 2)
    campaign = found(pause())
    for text in "abc":
        campaign.do(AddToHistory(text))
    campaign.do(UndoChange())
    campaign.do(UndoChange())
    assert (campaign.last_change, campaign.history()[-1].lines[0].text) == (None, "a")
