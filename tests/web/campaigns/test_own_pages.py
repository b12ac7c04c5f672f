"""What reaches a player, on their own page and through its forms."""

import pytest

from roundkeeper import Reply
from roundkeeper.campaigns.commands import AddToHistory, TakeSheets, WriteSheet
from roundkeeper.campaigns.loot import SetLoot
from roundkeeper.files import encounter_from_data
from roundkeeper.registry import find_game
from roundkeeper.service.line_up import LineUp
from roundkeeper.service.players import Invite
from roundkeeper.web.examples import blank_member
from tests.campaigns.evenings import ADA, IMP, Evening, skirmish, win

SECRETS = ("spy", "Vizier", "Doomfang", "Betrayal")


@pytest.fixture
def table(serve):
    server = serve()
    evening = Evening(server.database)
    rules = {"items": {"Doomfang": {"price": 9}, "Lucky coin": {"price": 1}}}
    villain = IMP | {"name": "Vizier", "items": ["Doomfang"]}
    evening.gm(TakeSheets(encounter_from_data(skirmish(rules=rules, enemies=[villain])), "enemies"))
    evening.gm(WriteSheet(ADA | {"items": ["Lucky coin"]}, "Ada"))
    evening.gm(LineUp([skirmish(title="Betrayal")]))
    return server, evening, server.client(evening.seat("Sam").token)


def test_nothing_of_the_gms_reaches_a_player(table):
    _, _, sam = table
    replies = [sam.get(path) for path in ("/join", "/player/edit", "/player/edit?name=Ada")]
    replies += [sam.get("/player/print?name=Ada"), sam.get("/api/campaigns/1/home")]
    replies += [sam.post("/api/me/check", json={"data": {"party": [{"name": "Cy", "health": 5}]}})]
    assert [reply.status_code for reply in replies] == [200] * 6
    assert [word for reply in replies for word in SECRETS if word in reply.text] == []
    assert "Lucky coin" in replies[1].text


def test_a_link_opens_no_more_than_its_own(table):
    server, evening, sam = table
    parts = "/api/campaigns/1/parts?part="
    for path in ("/player/edit?name=Bo", "/player/print?name=Bo", "/campaigns/1", f"{parts}desk"):
        assert sam.get(path).status_code == 403, path
    assert sam.post("/api/campaigns/1/line-up/forecast", json={}).status_code == 403
    evening.gm(Invite())
    invited = server.client(server.gm.get("/api/campaigns/1/players").json()[-1]["token"])
    knocking = server.client(invited.post("/api/campaigns/1/knock", json={"name": "Lee"}).json()["token"])
    assert invited.get(f"{parts}own").status_code == 403
    for stranger in (invited, knocking):
        assert "Ada" not in stranger.get("/join").text
        assert stranger.get("/player/edit").status_code == 403


def test_a_players_page_is_told_nothing_of_a_secret_change(table):
    server, evening, _ = table
    gm = server.events("/api/campaigns/1/parts?part=desk")
    with server.events("/api/campaigns/1/parts?part=own", evening.seat("Sam").token) as events, gm as desk:
        next(events), next(desk)
        evening.gm(AddToHistory("The Vizier lies."))
        evening.gm(WriteSheet(evening.sheet("Ada") | {"notes": "A double agent."}, "Ada"))
        while "double agent" not in next(desk)[1].get("desk", ""):
            pass
        evening.gm(SetLoot(["brass bell"]))
        assert "brass bell" in next(events)[1]["own"]


def test_a_fights_end_tells_its_own_loot_and_how_to_go_on(table):
    server, evening, sam = table
    scene = evening.begin(scene=True)
    scene.answer(scene.questions()[0].id, Reply("fight"))
    win(scene)
    assert "The loot: 7 Coins, Antidote and rusty key." in sam.get("/fights/1").text
    assert 'primary" data-go-on>Go on with the scene' in server.gm.get("/fights/1").text
    win(evening.begin(skirmish(enemies=[{"name": "Rat", "health": 1}])))
    assert "The loot:" not in sam.get("/fights/2").text


def test_the_start_form_shows_the_campaigns_pace(table):
    server, evening, _ = table
    win(evening.begin(by_post=True))
    assert 'name="by_post" checked' in server.gm.get("/campaigns/1").text


@pytest.mark.parametrize("game", ["pause", "paper-story", "dungeons-of-olde", "action-points"])
def test_a_campaign_starts_with_nobody_and_a_player_makes_the_first_character(serve, game):
    server = serve()
    assert server.gm.post("/api/campaigns/empty", json={"name": "Zero", "game": game}).status_code == 201
    assert "Nobody yet" in server.gm.get("/campaigns/1").text
    exported = server.gm.get("/api/campaigns/1/export").content
    assert server.gm.post("/api/campaigns/import?name=Copy", content=exported).status_code == 201
    server.gm.post("/api/campaigns/1/players", json={"name": "Sam", "characters": []})
    sam = server.client(server.gm.get("/api/campaigns/1/players").json()[-1]["token"])
    assert [sam.get(path).status_code for path in ("/player", "/player/edit")] == [200, 200]
    sheet = blank_member(find_game(game), "party") | {"name": "Ada"}
    assert sam.put("/api/campaigns/1/own-sheet", json={"sheet": sheet}).is_success
    assert [one["name"] for one in server.gm.get("/api/campaigns/1").json()["characters"]] == ["Ada"]
