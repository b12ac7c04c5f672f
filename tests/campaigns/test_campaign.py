import json

import pytest

from roundkeeper import Database, Fight, Forbidden, InvalidFile, Malformed, NotFound, Reply, Stale
from roundkeeper.campaigns.commands import (
    AddToHistory,
    DeleteSheet,
    MoveCharacter,
    RenameCampaign,
    SetFate,
    TakeSheets,
    WriteSheet,
)
from roundkeeper.campaigns.sheets import changes
from roundkeeper.files import parse_file
from roundkeeper.registry import find_game
from roundkeeper.store.campaigns import list_campaigns
from roundkeeper.store.fights import list_fights
from tests.campaigns.parties import (
    OpenCampaign,
    begin,
    do,
    finish,
    found,
    import_campaign,
    pause,
    saga,
    sheet,
    undertake,
)
from tests.games.pause.scenes import hero
from tests.live.fights import OpenFight


def test_a_name_matches_in_any_spelling_and_is_had_by_one_campaign():
    campaign = found(pause(), "Zoë's  Saga", Database())
    assert OpenCampaign(campaign.database, "zoe's-saga").name == "Zoë's Saga"
    with pytest.raises(Malformed, match="already"):
        found(pause(), "ZOË'S SAGA", campaign.database)
    with pytest.raises(NotFound, match="Did you mean"):
        OpenCampaign(campaign.database, "Zoe's Sage")
    with pytest.raises(Malformed, match="1 to 80"):
        campaign.do(RenameCampaign(" - "))


def test_an_edit_is_checked_and_told_in_the_history():
    campaign = found(pause())
    with pytest.raises(InvalidFile, match="Did you mean 'wounds'"):
        campaign.do(WriteSheet(hero(wonds=1), "Ada"))
    with pytest.raises(Malformed, match="someone called Bo already"):
        campaign.do(WriteSheet(hero("bo"), "Ada"))
    campaign.do(WriteSheet(hero("Adah", {"str": 3}), "Ada"))
    assert [line.text for line in campaign.history()[-1].lines] == ["Ada: Name Ada → Adah; Traits STR 2 → 3."]
    assert len(campaign.history()) == 2


def test_only_a_change_to_that_sheet_is_in_the_way_of_an_edit():
    campaign = found(pause(hero(wounds=2)))
    was = sheet(campaign)
    campaign.do(AddToHistory("Rain"))
    campaign.do(WriteSheet(hero("Bo")))
    campaign.do(WriteSheet(hero(wounds=2, pt=6), "Ada", was=was))
    with pytest.raises(Stale, match="Ada has changed"):
        campaign.do(WriteSheet(hero(wounds=1), "Ada", was=was))
    assert sheet(campaign) == hero(wounds=2, pt=6)


def test_an_edit_made_from_an_old_page_is_refused():
    campaign = found(pause(hero(wounds=2)))
    seen = campaign.revision
    do(campaign, "days", "", Reply("days", amount=2))
    with pytest.raises(Stale):
        campaign.do(WriteSheet(hero(wounds=2, pt=6), "Ada", revision=seen))
    with pytest.raises(Stale):
        undertake(campaign, "days", "", [Reply()], revision=seen)
    assert (campaign.roster.day, sheet(campaign)) == (2, hero())


def test_characters_join_leave_and_change_places():
    campaign = found(pause())
    campaign.do(
        TakeSheets(
            pause(hero("Cy", domains={"Echo": 1}), hero("Di"), domains={"Echo": [{"text": "?"}]}),
            names=["cy"],
        )
    )
    campaign.do(SetFate("Ada", "Retired"))
    campaign.do(MoveCharacter("Cy", 1))
    assert [one.name for one in campaign.party] == ["Cy", "Bo"]
    with pytest.raises(Malformed, match=r"Ada has left the party \(Retired\)"):
        begin(database=campaign.database, characters=["Ada"])
    campaign.do(DeleteSheet("Ada"))
    campaign.do(DeleteSheet("Bo"))
    campaign.do(DeleteSheet("Cy"))
    with pytest.raises(Malformed, match="Add a character"):
        begin(database=campaign.database)


def test_the_party_file_loads_as_the_same_party():
    campaign = found(pause(hero("No", domains={"Echo": 1}), hero("007"), domains={"Echo": [{"text": "?"}]}))
    again = parse_file(campaign.party_file())
    assert again.party_only
    assert [one.as_written() for one in again.sheet.party] == campaign.as_json()["characters"]


def test_an_activity_keeps_nothing_until_its_last_question_and_skips_those_in_a_fight():
    fight = begin(pause(hero(wounds=2), hero("Bo", wounds=2)), characters=["Bo"])
    campaign = saga(fight)
    revision = campaign.revision
    assert undertake(campaign, "days").question.prompt == "How many days pass?"
    assert campaign.revision == revision
    do(campaign, "days", "", Reply("days", amount=2))
    assert [one.sheet.get("wounds") for one in campaign.party] == [None, 2]
    with pytest.raises(Stale, match="Bo is still in fight"):
        undertake(campaign, "check", "Bo")


@pytest.fixture
def exported():
    first = begin()
    finish(first)
    begin(database=first.database, characters=["Ada"])
    saga(first).do(AddToHistory("The tide turns."))
    return saga(first).export()


def test_a_campaign_is_imported_whole_and_its_fights_still_write_back(exported):
    database = Database()
    Fight.start(pause(), database)
    campaign = import_campaign(database, exported.encode("utf-16"))
    assert [(entry.title[:7], entry.fight) for entry in campaign.history()][1:] == [
        ("A Pause", "2"),
        ("A note", ""),
    ]
    with pytest.raises(Forbidden, match="gone on to fight 3"):
        OpenFight(database, "2").undo()
    finish(OpenFight(database, "3"))
    assert (sheet(campaign)["pauses"], sheet(campaign, "Bo")["pauses"]) == (2, 1)
    with pytest.raises(Malformed, match="called Saga already"):
        import_campaign(database, exported)
    assert import_campaign(database, exported, "Copy").name == "Copy"


def test_an_export_that_was_edited_by_hand_is_tidied_as_a_file_is(exported):
    data = json.loads(exported)
    data["roster"]["characters"][1]["sheet"] = hero("Bo", Wounds="1 mod", anchor={"weapon": "RANGED"})
    campaign = import_campaign(Database(), json.dumps(data))
    assert sheet(campaign, "Bo") == hero("Bo", wounds=2, anchor={"weapon": "ranged"})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data.update(version=99), "newer Roundkeeper"),
        (lambda data: data.update(format="roundkeeper-fight"), "export of a fight"),
        (lambda data: data["roster"].pop("seed"), "damaged at roster.seed"),
        (lambda data: data["roster"]["characters"][0]["sheet"].pop("name"), "damaged"),
        (lambda data: data["roster"]["characters"][0].update(id=2), "not numbered apart"),
        (lambda data: data["fights"][1]["link"].update(cast={"ada": 7}), "does not fit the party"),
        (lambda data: data["fights"].append(data["fights"][1]), "does not fit the party"),
        (lambda data: data["fights"][1]["fight"]["steps"].pop(), "does not add up"),
    ],
)
def test_a_damaged_export_is_refused_whole(exported, damage, message):
    data, database = json.loads(exported), Database()
    damage(data)
    with pytest.raises(Malformed, match=message):
        import_campaign(database, json.dumps(data))
    assert list_campaigns(database) == list_fights(database) == []


@pytest.mark.parametrize(
    ("game", "before", "after", "told"),
    [
        ("paper-story", {}, {"knocked_out": True}, "Knocked out no → yes"),
        (
            "pause",
            {"domain_points": 1},
            {"domains": {"my_own": 1}},
            "Domain points 1 → 0; Domains my_own now 1",
        ),
        ("pause", {"pt": 7, "wounds": 0, "effects": []}, {}, "Personal Time cleared (was 7)"),
        ("dungeons-of-olde", {"weapon": {"name": "Dagger"}}, {}, "Weapon cleared (was Dagger)"),
        ("dungeons-of-olde", {}, {"armor": {"name": "Leather"}}, "Armor now Leather"),
    ],
)
def test_the_history_speaks_in_the_forms_labels(game, before, after, told):
    (line,) = changes(find_game(game), {"name": "Ada"} | before, {"name": "Ada"} | after)
    assert line.text == f"Ada: {told}."
