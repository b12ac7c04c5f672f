"""What the GM has defined for the enemies reaches no player by way of a hint or an activity."""

import pytest

from roundkeeper import encounter_from_data
from roundkeeper.campaigns.commands import AddToHistory
from roundkeeper.campaigns.loot import SetLoot
from roundkeeper.campaigns.unmet import unmet_names
from roundkeeper.service.players import SeatPlayer, SetApproval
from roundkeeper.text.campaigns import overview
from tests.campaigns.evenings import skirmish
from tests.campaigns.parties import found

KIP = {"name": "Kip", "stats": {"heart": 1, "spirit": 2, "courage": 1}, "skills": {"crafts": 4}}
HERE = "/api/campaigns/1"


def story():
    items = [{"name": name, "coins": 9, "hp": 9} for name in ("Doomfang", "Pickle", "Honey Syrup")]
    data = {"game": "paper-story", "catalogue": {"items": items}, "party": [KIP | {"items": "Pickle x2"}]}
    return encounter_from_data(data, party_only=True)


@pytest.fixture
def table(serve):
    server = serve()
    campaign = found(story(), database=server.database)
    campaign.do(SeatPlayer(["Kip"], "Sam"))
    return campaign, server.gm, server.client(server.gm.get(f"{HERE}/players").json()[0]["token"])


def test_a_name_is_secret_until_the_party_meets_it_unless_it_is_the_games_own():
    campaign = found(story())
    assert unmet_names(campaign.now) == {"doomfang"}
    campaign.do(SetLoot(["Doomfang"]))
    assert not unmet_names(campaign.now)
    rules = {"items": {"Doomfang": {"price": 9}, "Antidote": {"price": 1}}}
    assert unmet_names(found(encounter_from_data(skirmish(rules=rules))).now) == {"doomfang"}


def test_no_hint_or_option_names_it_to_a_player(table):
    _, gm, sam = table
    sheet = KIP | {"name": "Cy", "items": "Doom, Pickel"}
    crafting = {"who": "Kip", "replies": [{"action": "item"}]}
    for reply in (
        sam.post("/api/me/walk", json={"sheet": sheet}),
        sam.post("/api/me/check", json={"data": {"party": [sheet]}}),
        sam.put(f"{HERE}/own-sheet", json={"sheet": sheet}),
        sam.post(f"{HERE}/activities/craft", json=crafting),
    ):
        assert ("Pickle" in reply.text, "doomfang" in reply.text.lower()) == (True, False), reply.url
    assert "Doomfang" in gm.put(f"{HERE}/sheet", json={"sheet": sheet}).text
    assert "Doomfang" in gm.post(f"{HERE}/activities/craft", json=crafting).text


def test_a_roll_that_waits_for_approval_keeps_its_dice(table):
    campaign, gm, sam = table
    campaign.do(SetApproval("all"))
    rolled = sam.post(f"{HERE}/activities/craft", json={"who": "Kip", "auto": True}).json()["lines"]
    campaign.do(AddToHistory("Meanwhile."))
    gm.post(f"{HERE}/requests/approve", json={"request": gm.get(f"{HERE}/home").json()["requests"][0]["id"]})
    assert [line.text for line in campaign.history()[-1].lines] == [line["text"] for line in rolled]


def test_a_check_between_fights_is_said_to_be_for_the_party():
    assert "call for in a scene. For Kip." in "\n".join(overview(found(story()).now))
