import re

import pytest

from roundkeeper import Malformed
from roundkeeper.web.settings import Settings, tidy_public_url

FOR_ANY_SEAT = {
    "get": {"", "/view", "/log", "/events", "/odds"},
    "post": {"/answer", "/answers", "/control", "/undo", "/free-roll"},
}
OWN_TAGS = {"play", "fights", "seats", "games", "encounters", "simulations"}


@pytest.fixture(scope="module")
def operations(server):
    paths = server.gm.get("/openapi.json").json()["paths"]
    return [(method, path, about) for path, methods in paths.items() for method, about in methods.items()]


def filled(path, fight):
    return re.sub(r"\{\w+\}", "1", path.replace("{fight_id}", fight.id).replace("{game}", "pause"))


def test_without_a_token_no_route_reads_or_changes_anything(server, operations):
    fight = server.fight("pause-easy")
    strangers = [server.client(), server.client("0" * 32)]
    assert len(operations) > 30
    for method, path, _ in operations:
        for stranger in strangers:
            reply = stranger.request(method, filled(path, fight))
            assert (reply.status_code, reply.json()["error"]) == (401, "no-token"), path
    for page in ("/", "/join", "/build?example=pause-easy", "/build/1", f"/fights/{fight.id}"):
        reply = strangers[0].get(page)
        assert reply.status_code == 401
        assert "needs a link" in reply.text
        assert fight.title not in reply.text
    assert not fight.refresh()


def test_a_player_is_refused_everything_that_is_the_gms(server, operations):
    fight = server.fight("pause-easy")
    player = server.client(server.seat(fight, "odile"))
    for method, path, about in operations:
        is_open = path.removeprefix("/api/fights/{fight_id}") in FOR_ANY_SEAT.get(method, ())
        if OWN_TAGS.intersection(about.get("tags", ())) and not is_open and not path.endswith("/rules"):
            assert player.request(method, filled(path, fight), json={}).status_code == 403, path
    assert player.get("/build?game=pause").status_code == 403
    assert player.get(f"/api/fights/{fight.id}/view?step=0").status_code == 403


def test_a_seat_opens_no_other_fight_and_cannot_tell_whether_it_exists(server):
    own, other = server.fight("pause-easy"), server.fight("pause-easy")
    player = server.client(server.seat(own, "odile"))
    assert player.get(f"/api/fights/{own.id}").status_code == 200
    refusal = player.get(f"/api/fights/{other.id}")
    assert refusal.status_code == 403
    assert player.get("/api/fights/999999").content == refusal.content


@pytest.mark.parametrize(
    ("settings", "host", "answers"),
    [
        (Settings(), "localhost:8420", True),
        (Settings(), "[::1]:8420", True),
        (Settings(), "192.168.1.5:8420", False),
        (Settings(), "localhost.elsewhere.test", False),
        (Settings(), "[", False),
        (Settings(), "", False),
        (Settings(lan=True), "192.168.1.5:8420", True),
        (Settings(lan=True), "elsewhere.test:8420", False),
        (Settings(public_url="https://table.test"), "TABLE.test", True),
        (Settings(public_url="https://table.test"), "other.table.test", False),
    ],
)
def test_hosts(settings, host, answers):
    assert settings.answers_to(host) == answers


@pytest.mark.parametrize("written", ["table.test", "HTTPS://Table.test/", " https://table.test:443 "])
def test_a_public_address_is_read_as_people_type_it(written):
    assert tidy_public_url(written) == "https://table.test"


@pytest.mark.parametrize("written", ["ftp://table.test", "https://table.test/rk", "https://", "table.test:x"])
def test_a_public_address_that_cannot_work_is_refused(written):
    with pytest.raises(Malformed, match="no public address"):
        tidy_public_url(written)


def test_another_host_name_or_origin_is_refused_even_with_the_token(server):
    assert server.gm.get("/api/fights", headers={"Host": "elsewhere.test"}).json()["error"] == "wrong-host"
    for origin in ("http://elsewhere.test", "null", "", "http://127.0.0.1:1"):
        reply = server.gm.post("/api/fights", json={"example": "pause-easy"}, headers={"Origin": origin})
        assert reply.json()["error"] == "wrong-origin"
    assert server.gm.get("/api/fights", headers={"Origin": server.url}).status_code == 200


def test_behind_a_proxy_links_lead_to_the_public_address_and_each_caller_has_a_rate(serve):
    server = serve(public_url="https://table.test", requests_a_second=0.01, burst=3)
    fight = server.fight("pause-easy")
    proxied = {"Host": "table.test", "Origin": "https://table.test"}
    seat = server.gm.post(f"/api/fights/{fight.id}/seats", json={}, headers=proxied).json()
    assert seat["link"] == f"https://table.test/join?token={seat['token']}"
    assert not seat["local_only"]

    for caller, usual in ((server.client(seat["token"]), 200), (server.client("wrong"), 401)):
        replies = [caller.get(f"/api/fights/{fight.id}") for _ in range(4)]
        assert [reply.status_code for reply in replies] == [usual] * 3 + [429]
        assert replies[-1].headers["Retry-After"] == "1"
    assert server.gm.get("/api/fights").status_code == 200


def test_a_large_body_is_refused_whether_or_not_it_says_its_size(server):
    fight = server.fight("pause-easy")
    token = server.seat(fight, "odile")
    for body in (b" " * 64_001, iter([b" " * 40_000] * 2)):
        assert server.client(token).post(f"/api/fights/{fight.id}/answer", content=body).status_code == 413


@pytest.mark.parametrize("path", ["/", "/api/fights", "/static/api.js", "/nowhere"])
def test_every_response_carries_the_policy(server, path):
    headers = server.gm.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b"[" * 5000,
        b'{"question": "\\ud800"}',
        b'{"question": "a", "reply": {"acton": "wait"}}',
        b'{"question": "a", "reply": {"amount": NaN}}',
    ],
    ids=lambda body: repr(body[:40]),
)
def test_a_body_that_cannot_be_read_gets_a_clear_error(server, body):
    fight = server.fight("pause-easy")
    reply = server.gm.post(f"/api/fights/{fight.id}/answer", content=body)
    assert (reply.status_code, reply.json()["error"]) == (400, "malformed")


def test_the_description_matches_what_is_sent(server):
    import jsonschema

    document, fight = server.gm.get("/openapi.json").json(), server.fight("pause-easy")
    while not fight.questions()[0].turn:
        fight.answer(fight.questions()[0].id)
    responses = document["paths"]["/api/fights/{fight_id}"]["get"]["responses"]
    for status, path in (("200", f"/api/fights/{fight.id}"), ("default", "/api/fights/0")):
        schema = responses[status]["content"]["application/json"]["schema"] | {
            "components": document["components"]
        }
        validator = jsonschema.Draft202012Validator(schema)
        validator.validate(server.gm.get(path).json())
        assert not validator.is_valid({})
    assert server.gm.get("/docs").status_code == 404
