from dataclasses import replace

import pytest

from roundkeeper import Malformed, Reply, RoundkeeperError
from roundkeeper.live.campaigns import reader
from roundkeeper.live.campaigns.downtime import undertake
from tests.games.pause.scenes import foe, hero
from tests.live.campaigns.parties import begin, do, finish, found, pause, saga, sheet

TWO_DAYS = Reply("days", amount=2)


def standing(campaign):
    return replace(campaign.roster, last_id=0, undone=0), campaign.history()


def test_every_kind_of_change_is_undone_in_turn():
    campaign = found(pause(hero(wounds=2), hero("Bo")))
    earlier = []
    for change in (
        lambda: do(campaign, "days", "", TWO_DAYS),
        lambda: campaign.write_character(hero("Adah", pt=6), "Ada"),
        lambda: campaign.write_character(hero("Cy")),
        lambda: campaign.add_characters(pause(hero("Di"))),
        lambda: campaign.move_character("Cy", 1),
        lambda: campaign.set_fate("Bo", "Retired"),
        lambda: campaign.note("Oops"),
        lambda: campaign.remove_character("Adah"),
        lambda: campaign.add_enemies(pause()),
        lambda: campaign.write_enemy(foe("Maw"), "Gnaw"),
        lambda: campaign.remove_enemy("Maw"),
    ):
        earlier.append(standing(campaign))
        change()
    assert campaign.last_change().title == "Maw is deleted"
    for before in reversed(earlier):
        campaign.undo()
        assert standing(campaign) == before
    with pytest.raises(Malformed, match="nothing to undo"):
        campaign.undo()


def test_undoing_a_roll_does_not_bring_new_dice():
    campaign = found(pause())

    def roll():
        return undertake(campaign, "check", "Ada", auto=True).lines

    rolls = [roll() for _ in range(6)]
    assert len(set(map(str, rolls))) > 1
    for _ in rolls:
        campaign.undo()
    assert [roll() for _ in rolls] == rolls


def test_a_character_in_a_fight_is_left_alone_until_it_is_deleted():
    campaign = found(pause(hero(wounds=2), hero("Bo")))
    do(campaign, "days", "", TWO_DAYS)
    fight = begin(database=campaign.database, characters=["Ada"])
    campaign.set_fate("Bo", "Retired")
    campaign.undo()
    with pytest.raises(RoundkeeperError, match="Ada is still in fight 1"):
        campaign.undo()
    fight.delete()
    campaign.undo()
    assert sheet(campaign) == hero(wounds=2)


def test_undo_stops_at_the_end_of_a_fight_which_can_then_be_undone_itself():
    campaign = found(pause())
    campaign.note("Before")
    fight = begin(database=campaign.database)
    finish(fight)
    campaign.write_character(hero(pt=6), "Ada")
    campaign.undo()
    assert campaign.last_change() is None
    fight.undo()
    assert sheet(campaign) == hero()


def test_undo_cannot_bring_back_what_a_reopened_fight_wrote():
    fight = begin()
    finish(fight)
    saga(fight).note("After")
    fight.undo()
    assert saga(fight).last_change() is None


def test_only_the_latest_changes_are_kept(monkeypatch):
    monkeypatch.setattr(reader, "MOST_UNDOS", 2)
    campaign = found(pause())
    for text in "abc":
        campaign.note(text)
    campaign.undo()
    campaign.undo()
    assert (campaign.last_change(), campaign.history()[-1].lines[0].text) == (None, "a")
