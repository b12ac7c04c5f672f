import subprocess
import sys

import pytest

from roundkeeper import Database, Edit, Forbidden, Malformed, Stale, encounter_from_data, load_encounter
from roundkeeper.campaigns.casting import cast
from roundkeeper.campaigns.commands import WriteSheet
from roundkeeper.engine.campaign import CampaignRules
from roundkeeper.service.campaigns import DeleteCampaign
from tests.campaigns.parties import (
    BOTS,
    OpenCampaign,
    begin,
    finish,
    found,
    import_campaign,
    pause,
    saga,
    sheet,
)
from tests.games.pause.scenes import foe, hero
from tests.live.fights import ENCOUNTERS, GAMES, OpenFight, delete


def titles(fight):
    return [entry.title for entry in saga(fight).history()]


def test_the_party_is_written_back_when_the_aftermath_is_settled_and_not_before():
    fight = begin()
    fight.edit(Edit("set", "ada", "wounds", 3))
    fight.edit(Edit("end", name="party"))
    assert fight.outcome
    assert "wounds" not in sheet(saga(fight))
    finish(fight, "STR", "time")
    ada = sheet(saga(fight))
    assert (ada["wounds"], ada["traits"]["str"], ada["pt"], ada["pauses"]) == (3, 3, 6, 1)
    assert titles(fight) == ["The campaign begins", "A Pause: the party wins after 1 round"]


def test_nothing_done_to_a_finished_fight_writes_it_back_again():
    fight = begin()
    finish(fight)
    written = saga(fight).roster
    fight.answer(fight.moment.question, fight.moment.reply)
    fight.note("Well played.")
    OpenFight(fight.database, fight.id).go()
    assert saga(fight).roster == written
    assert len(titles(fight)) == 2


def test_a_crash_in_the_last_answer_leaves_it_to_be_given_again(tmp_path):
    path = tmp_path / "crash.sqlite"
    fight = begin(pause(hero()), Database(path))
    finish(fight)
    fight.undo()
    script = (
        "import os, sys, pathlib; from roundkeeper import Database, Fight;"
        "from roundkeeper.service import fights;"
        "fights.spread_news = lambda *_: os._exit(9);"
        "fight = Fight(Database(pathlib.Path(sys.argv[1])), '1'); fight.answer(fight.questions()[0].id)"
    )
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 9
    fight = OpenFight(Database(path), fight.id)
    assert not fight.finished
    assert "pauses" not in sheet(saga(fight))
    finish(fight)
    assert (sheet(saga(fight))["pauses"], len(titles(fight))) == (1, 2)


def test_undo_past_the_end_reverses_it_and_redo_writes_it_again():
    fight = begin()
    before = saga(fight).roster
    fight.edit(Edit("apply", "bo", "Locked Out"))
    finish(fight, "turned")
    after = saga(fight).roster
    assert [enemy["name"] for enemy in after.enemies] == ["Bo"]
    fight.undo()
    assert (saga(fight).roster, titles(fight)) == (before, ["The campaign begins"])
    fight.redo()
    assert (saga(fight).roster, len(titles(fight))) == (after, 2)


def test_undo_is_refused_once_those_sheets_have_changed():
    fight = begin()
    finish(fight)
    campaign = saga(fight)
    campaign.do(WriteSheet(sheet(campaign) | {"pt": 9}, "Ada"))
    with pytest.raises(Forbidden, match="Ada's sheet in Saga has changed"):
        fight.undo()
    assert fight.finished
    assert sheet(campaign)["pt"] == 9


def test_a_change_to_someone_who_was_not_there_leaves_undo_alone():
    fight = begin(characters=["Ada"])
    finish(fight)
    campaign = saga(fight)
    campaign.do(WriteSheet(sheet(campaign, "Bo") | {"pt": 9}, "Bo"))
    fight.undo()
    assert ("pauses" in sheet(campaign), sheet(campaign, "Bo")["pt"]) == (False, 9)


def test_undo_is_refused_while_the_party_is_in_its_next_fight():
    first = begin()
    finish(first)
    second = begin(database=first.database)
    with pytest.raises(Forbidden, match=f"gone on to fight {second.id}"):
        first.undo()
    delete(second)
    first.undo()
    assert not first.finished


def test_a_character_is_in_one_unfinished_fight_at_a_time():
    first = begin(characters=["Ada"])
    with pytest.raises(Stale, match=rf"Ada is still in fight {first.id} \(A Pause\)"):
        begin(database=first.database)
    with pytest.raises(Stale, match="Ada is still in fight"):
        saga(first).do(WriteSheet(hero(), "Ada"))
    second = begin(database=first.database, characters=["bo"])
    finish(second)
    finish(first)
    assert [one.sheet["pauses"] for one in saga(first).party] == [1, 1]


def test_deleting_a_fight_frees_its_party_and_keeps_what_was_written():
    first = begin()
    finish(first)
    delete(first)
    second = begin(database=first.database)
    delete(second)
    third = begin(database=first.database)
    assert third.encounter.sheet.party[0].pauses == 1
    assert [entry.fight for entry in saga(third).history()] == ["", ""]


def test_a_deleted_campaign_leaves_its_fight_playable():
    fight = begin()
    saga(fight).do(DeleteCampaign())
    finish(fight)
    fight.undo()
    assert not fight.finished


def test_whoever_joins_in_mid_fight_joins_the_campaign_until_that_is_undone():
    fight = begin()
    fight.edit(Edit("add", side="party", sheet=hero("Cy", count=2)))
    fight.edit(Edit("remove", "cy-2"))
    finish(fight)
    assert [(one.name, one.sheet["pauses"]) for one in saga(fight).party][2:] == [("Cy 1", 1)]
    fight.undo()
    assert [one.name for one in saga(fight).party] == ["Ada", "Bo"]


def test_a_newcomer_does_not_overwrite_a_character_who_stayed_at_home():
    fight = begin(characters=["Ada"])
    fight.edit(Edit("add", side="party", sheet=hero("Bo", pt=20)))
    finish(fight)
    assert "pt" not in sheet(saga(fight), "Bo")
    assert sheet(saga(fight), "Bo 2")["pt"] >= 20


def test_a_value_that_no_sheet_can_hold_costs_nothing_else_that_the_fight_earned():
    fight = begin()
    fight.edit(Edit("set", "ada", "starting-pt", 100))
    finish(fight, "STR", "time")
    assert ("pt" in sheet(saga(fight)), sheet(saga(fight))["pauses"]) == (False, 1)
    assert sheet(saga(fight), "Bo")["pauses"] == 1
    assert any(
        "Ada: Personal Time is left as it was" in line.text for line in saga(fight).history()[-1].lines
    )


def test_the_party_takes_the_places_and_brings_its_own_domains_to_the_next_encounter():
    domains = {"Echo": [{"effect": "heal"}]}
    first = begin(pause(hero(domains={"Echo": 1}, count=2), domains=domains))
    finish(first)
    placed = pause(hero("Zed", at=[10, 15]), map={"width": 50, "height": 50})
    party = cast(saga(first).now, placed).sheet.party
    assert [(one.name, one.at) for one in party] == [("Ada 1", (10, 15)), ("Ada 2", None)]


def test_a_file_for_a_campaign_needs_no_party_and_can_take_the_gms_enemies(tmp_path):
    first = begin()
    finish(first)
    saga(first).do(WriteSheet(foe("Old foe"), side="enemies"))
    path = tmp_path / "next.yaml"
    path.write_text("game: pause\nenemies: [{name: Tick}]\n")
    second = begin(path, first.database, enemies=["old foe"])
    assert [card.name for card in second.view().cards] == ["Ada", "Bo", "Tick", "Old foe"]


def test_a_file_with_no_party_can_rely_on_the_campaigns_own_domains(tmp_path):
    data = {
        "game": "pause",
        "party": [hero(domains={"Gravity": 1})],
        "domains": {"Gravity": [{"effect": "harm"}]},
    }
    first = begin(controls=BOTS, encounter=encounter_from_data(data))
    path = tmp_path / "next.yaml"
    path.write_text("game: pause\nenemies: [{name: Tick}]\n")
    assert begin(path, first.database).state().fighters["ada"].sheet.domains == {"Gravity": 1}


def test_another_games_encounter_is_refused():
    with pytest.raises(Malformed, match="Saga is a campaign of Pause, not of Action Points"):
        begin("action-points-easy", found(pause()).database)


def test_a_game_that_says_nothing_of_campaigns_keeps_its_party_as_written(monkeypatch):
    encounter = pause()
    monkeypatch.setattr(type(encounter.game), "campaign", CampaignRules())
    fight = begin(encounter)
    before = saga(fight).party
    finish(fight)
    assert saga(fight).party == before
    assert [one.key for one in saga(fight).activities] == ["check"]


@pytest.mark.parametrize("game", GAMES)
def test_whatever_bots_come_home_with_is_a_valid_party(game):
    database = Database()
    fight = begin(ENCOUNTERS / f"{game}.yaml", database, seed=2, controls=BOTS)
    campaign = OpenCampaign(database, "Saga")
    assert fight.finished
    assert not any("left as it was" in line.text for line in campaign.history()[-1].lines)
    assert campaign.roster.characters != found(fight.encounter, "Fresh", database).roster.characters
    assert len(campaign.profiles()) == len(fight.encounter.sheet.party)
    delete(fight)
    assert import_campaign(Database(), campaign.export()).roster == campaign.roster


@pytest.mark.parametrize(("most", "left", "wounds"), [(90, 40, 0), (90, 3, None), (5, 4, 1)])
@pytest.mark.parametrize(
    ("game", "key"), [("paper-story", "hp"), ("dungeons-of-olde", "hp"), ("action-points", "health")]
)
def test_a_maximum_that_was_changed_for_one_fight_does_not_wound_after_it(game, key, most, left, wounds):
    fight = begin(load_encounter(f"{game}-easy"))
    who = fight.state().combatants()[0]
    whole = getattr(who, key)
    fight.edit(Edit("set", who.id, f"max-{key}", most), "now")
    fight.edit(Edit("set", who.id, key, left), "now")
    finish(fight)
    assert sheet(saga(fight), who.name).get("wounds", 0) == (whole - left if wounds is None else wounds)


def test_an_edit_of_no_known_kind_is_refused_by_name():
    with pytest.raises(Malformed, match="'smite' is not a kind of edit"):
        begin(load_encounter("pause-easy")).edit(Edit("smite", "odile"), "now")
