import pytest

from roundkeeper import Control, Fight
from tests.web.serving import ENCOUNTERS


def test_a_fight_is_started_exported_imported_and_deleted(server):
    body = {"example": "Pause Easy", "seed": 3, "controls": {"@all": {"bot": "default"}}}
    path = f"/api/fights/{server.gm.post('/api/fights', json=body).json()['fight']}"
    assert server.gm.get(path).json()["finished"]
    export = server.gm.get(f"{path}/export")
    assert export.headers["Content-Disposition"].endswith(".fight.json")
    copy = server.gm.post("/api/fights/import", content=export.text.encode("utf-16")).json()["fight"]
    assert server.gm.get(f"/api/fights/{copy}/log").json() == server.gm.get(f"{path}/log").json()
    assert (
        "not whole JSON"
        in server.gm.post("/api/fights/import", content=export.content[:99]).json()["message"]
    )

    assert server.gm.delete(path).status_code == 204
    assert server.gm.get(path).status_code == 404
    assert server.gm.get("/api/fights").json()[0]["id"] == copy


def test_trying_again_from_a_step_starts_from_that_state(server):
    fight = server.fight("pause-easy")
    for _ in range(3):
        fight.answer(fight.questions()[0].id)
    again = server.gm.post(f"/api/fights/{fight.id}/retry", json={"step": fight.steps}).json()["fight"]
    assert Fight(server.database, again).state(0) == fight.state() != fight.state(0)


def controls_in(server, started):
    return server.gm.get(f"/api/fights/{started.json()['fight']}").json()["controls"]


def test_trying_again_keeps_the_tables_dice_bots_and_orders_if_asked(server):
    own = Control(dice="auto", orders={"initiative": "auto"})
    controls = {"@party": Control(dice="manual"), "@enemies": Control(bot="default"), "odile": own}
    path = f"/api/fights/{server.fight('pause-easy', controls=controls).id}"
    kept = controls_in(server, server.gm.post(f"{path}/retry", json={"keep_controls": True}))
    assert kept == server.gm.get(path).json()["controls"]
    assert (kept["odile"]["dice"], kept["renzo"]["dice"]) == ("auto", "manual")
    assert controls_in(server, server.gm.post(f"{path}/retry", json={}))["renzo"]["dice"] == "auto"


def test_a_fight_of_bots_alone_is_tried_again_by_people(server):
    fight = server.fight("pause-easy", controls={"@all": Control(bot="default")})
    again = server.gm.post(f"/api/fights/{fight.id}/retry", json={"keep_controls": True})
    assert {one["bot"] for one in controls_in(server, again).values()} == {"off"}


def test_players_bring_their_own_dice_and_orders_to_the_next_fight(server):
    own = Control("default", "manual", {"initiative": "auto"})
    first = server.fight("pause-easy", controls={"@party": Control(dice="manual"), "odile": own})
    body = {"example": "pause-fair", "seats_from": first.id, "keep_controls": True}
    kept = controls_in(server, server.gm.post("/api/fights", json=body))
    odile = kept["odile"]
    assert (odile["bot"], odile["dice"], odile["orders"]["initiative"]) == ("off", "manual", "auto")
    assert kept["renzo"]["dice"] == "auto"


def test_an_example_is_a_name_and_never_a_path(server, monkeypatch):
    monkeypatch.chdir(ENCOUNTERS)
    for name in ("pause.yaml", str(ENCOUNTERS / "pause.yaml")):
        assert server.gm.post("/api/fights", json={"example": name}).status_code == 404
        assert server.gm.get("/build", params={"example": name}).status_code == 404


@pytest.mark.parametrize("key", ["party", "rules"])
def test_an_encounter_cannot_name_a_file_on_the_server(server, tmp_path, key):
    data = server.gm.get("/api/examples/pause-easy").json()
    path = tmp_path / "mine.yaml"
    path.write_text(
        "party: [{name: Private, traits: STR 3 AGI 3 HEA 3 KNO 2 SOC 2 PER 2}]" * (key == "party")
    )
    for route, body in (
        ("/api/fights", "encounter"),
        ("/api/difficulty", "encounter"),
        ("/api/encounters/check", "data"),
    ):
        reply = server.gm.post(route, json={body: data | {key: str(path)}})
        assert "did not come with this one" in reply.json()["problems"][0]["message"]
        assert "Private" not in reply.text
