from itertools import count

import pytest

from roundkeeper import Control, Edit, Fight
from tests.campaigns.parties import finish
from tests.games.pause.scenes import foe, hero

NAME = "<b>Ada</b>/1"
ENCOUNTER = {"game": "pause", "party": [hero(NAME, wounds=2), hero("Bo")], "enemies": [foe()]}
NUMBERS = count()


@pytest.fixture
def path(server):
    made = server.gm.post("/api/campaigns", json={"name": f"<i>Saga {next(NUMBERS)}", "encounter": ENCOUNTER})
    return f"/api/campaigns/{made.json()['campaign']}"


def begin(server, path, **body):
    started = server.gm.post(f"{path}/fights", json={"encounter": {"game": "pause"}} | body)
    return Fight(server.database, started.json()["fight"])


PLAYERS_OWN = ("home", "own-sheet", "give", "loot/take", "shop/buy", "shop/sell", "decline", "knock", "days")


def test_no_route_but_their_own_is_open_to_a_player_and_none_to_a_stranger(server, path):
    stranger = server.client(server.seat(server.fight("pause-easy"), "odile"))
    player = server.client(server.seat(begin(server, path), "bo"))
    routes = [
        (method, route.format(campaign_id=path.rpartition("/")[2], activity="days", seat_id=1))
        for route, methods in server.gm.get("/openapi.json").json()["paths"].items()
        for method in methods
        if route.startswith("/api/campaigns")
    ]
    pages = [("get", f"{path[4:]}{page}") for page in ("", "/edit", "/print")]
    assert len(routes) > 15
    for method, route in [*routes, *pages, ("get", "/campaigns")]:
        for client in (stranger,) if route.endswith(PLAYERS_OWN) else (stranger, player):
            assert client.request(method, route, json={}).status_code == 403, route


def test_names_stay_text_on_every_page(server, path):
    for page in ("", "/edit", "/print"):
        html = server.gm.get(f"{path[4:]}{page}", params={"name": NAME}).text
        assert "&lt;b&gt;Ada" in html
        assert "<b>Ada" not in html
        assert "<i>Saga" not in html
    for page in ("/", "/campaigns"):
        assert "&lt;i&gt;Saga" in server.gm.get(page).text
        assert "<i>Saga" not in server.gm.get(page).text


def test_an_activity_asks_and_then_applies_once(server, path):
    body = {"revision": server.gm.get(path).json()["revision"]}
    question = server.gm.post(f"{path}/activities/days", json=body).json()["question"]
    body["replies"] = [{"action": question["options"][0]["action"], "amount": 2}]
    assert server.gm.post(f"{path}/activities/days", json=body | {"keep": False}).json()["lines"] == []
    assert [server.gm.post(f"{path}/activities/days", json=body).status_code for _ in range(2)] == [200, 409]
    assert (server.gm.get(path).json()["day"], server.gm.get(path).json()["characters"][0]) == (2, hero(NAME))


def test_an_undo_that_is_sent_twice_applies_once(server, path):
    for text in ("One", "Two"):
        server.gm.post(f"{path}/history", json={"text": text})
    body = {"revision": server.gm.get(path).json()["revision"]}
    assert [server.gm.post(f"{path}/undo", json=body).status_code for _ in range(2)] == [204, 409]
    assert server.gm.get(f"{path}/history").json()[-1]["lines"][0]["text"] == "One"


def test_players_links_follow_the_party_to_its_next_fight(server, path):
    first = begin(server, path)
    player = server.client(server.seat(first, "bo"))
    assert server.gm.post(f"{path}/fights", json={"example": "pause-easy"}).status_code == 409
    assert server.gm.put(f"{path}/sheet", json={"name": "Bo", "sheet": hero("Bo")}).status_code == 409
    finish(first)
    assert "Open the campaign" in server.gm.get(f"/fights/{first.id}").text
    assert "Saga" not in player.get(f"/fights/{first.id}").text
    second = begin(server, path)
    assert player.get("/join").headers["location"].startswith(f"/fights/{second.id}?")


def test_the_next_fight_is_the_campaigns_and_keeps_standing_orders(server, path):
    first = begin(server, path)
    first.control("bo", Control(orders={"initiative": "auto"}))
    finish(first)
    assert server.gm.get(f"/fights/{first.id}/next").headers["location"].startswith(f"{path[4:]}?")
    second = begin(server, path, keep_controls=True)
    assert (
        server.gm.get(f"/api/fights/{second.id}").json()["controls"]["bo"]["orders"]["initiative"] == "auto"
    )


def lose_bo(server, path):
    fight = begin(server, path)
    fight.edit(Edit("set", "bo", "health", 0), "now")
    finish(fight)
    assert [one["fate"] for one in server.gm.get(path).json()["departed"]] == ["Dead"]
    return fight


def test_a_new_try_that_counts_takes_the_old_ones_place(server, path):
    first = lose_bo(server, path)
    again = server.gm.post(f"/api/fights/{first.id}/retry", json={"in_campaign": True}).json()["fight"]
    campaign = server.gm.get(path).json()
    assert (campaign["departed"], [one["fight"] for one in campaign["fights"]]) == ([], [again])
    finish(Fight(server.database, again))
    assert len(server.gm.get(f"{path}/history").json()) == 2


def test_a_new_try_cannot_count_once_the_sheets_have_changed(server, path):
    first = lose_bo(server, path)
    server.gm.put(f"{path}/sheet", json={"name": NAME, "sheet": hero("Ada")})
    fights = server.gm.get("/api/fights").json()
    refused = server.gm.post(f"/api/fights/{first.id}/retry", json={"in_campaign": True})
    assert "has changed since" in refused.json()["message"]
    assert server.gm.get("/api/fights").json() == fights


def test_links_come_back_to_the_campaign_from_a_try_for_fun(server, path):
    first = begin(server, path)
    player = server.client(server.seat(first, "bo"))
    finish(first)
    for_fun = server.gm.post(f"/api/fights/{first.id}/retry", json={}).json()["fight"]
    second = begin(server, path, seats_from=for_fun)
    assert player.get("/join").headers["location"].startswith(f"/fights/{second.id}?")


def test_the_builder_offers_the_party_as_it_now_stands(server, path):
    server.gm.put(f"{path}/sheet", json={"name": "Bo", "sheet": hero("Bo", wounds=3)})
    picks = server.gm.get("/api/games/pause/picks").json()
    bo = next(one for one in picks if one["sheet"] == hero("Bo", wounds=3))
    assert (bo["source"].startswith("Campaign: "), "Traits: STR" in bo["brief"]) == (True, True)
    assert '"wounds":3' in server.gm.get("/build", params={"campaign": path.rpartition("/")[2]}).text


def test_an_examples_name_is_never_a_path(server, path, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("game: pause\n")
    assert server.gm.post(f"{path}/fights", json={"example": str(file)}).status_code == 404


def test_sheets_are_added_downloaded_and_deleted(server, path):
    taken = {"side": "enemies", "encounter": ENCOUNTER, "names": ["Gnaw"]}
    assert server.gm.post(f"{path}/sheets", json=taken).status_code == 204
    refused = server.gm.put(f"{path}/sheet", json={"sheet": hero("Cy", pt="lots")})
    assert refused.json()["problems"][0]["path"] == ["pt"]
    assert server.gm.delete(f"{path}/sheet", params={"name": NAME}).status_code == 204
    assert "name: Bo" in server.gm.get(f"{path}/party-file").text
    export = server.gm.get(f"{path}/export").content
    assert server.gm.delete(path).status_code == 204
    assert server.gm.get(path).status_code == 404
    made = server.gm.post("/api/campaigns/import", content=export).json()["campaign"]
    again = server.gm.get(f"/api/campaigns/{made}").json()
    assert (again["characters"], again["enemies"]) == ([hero("Bo")], [foe()])
