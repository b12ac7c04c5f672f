from base64 import b64encode

import pytest

from roundkeeper.files import parse_encounter, to_yaml

PIKEMAN = {"name": "Pikeman", "health": 9, "weapon": "Pike", "items": ["Venom"]}
RULES = {
    "weapons": {"Pike": {"range": 2}, "Sling": {"range": 6}},
    "items": {"Venom": {"target": "enemy", "effect": "Queasy"}},
    "effects": {"Queasy": {"turns": 2, "damage": "1"}},
}
DRAFT = {
    "game": "action-points",
    "title": "Pikes",
    "rules": RULES,
    "party": [{"name": "Keen", "health": 9}],
    "enemies": [PIKEMAN],
}


def upload(server, to_mend=False, **files):
    encoded = {f"{name}.yaml": b64encode(data).decode() for name, data in files.items()}
    return server.gm.post("/api/encounters/upload", json={"files": encoded, "to_mend": to_mend})


def check(server, data):
    return server.gm.post("/api/encounters/check", json={"data": data}).json()


def test_a_draft_is_kept_with_its_problems_and_never_overwritten_unseen(server):
    broken = DRAFT | {"party": 7, "enemies": [3, {"name": ["x"], "count": "many"}]}
    saved = server.gm.post("/api/encounters", json={"data": broken}).json()
    path = f"/api/encounters/{saved['id']}"
    assert server.gm.get(path).json()["data"] == broken
    for page in ("/", f"/build/{saved['id']}", f"{path}/file", "/api/games/action-points/picks"):
        assert server.gm.get(page).status_code == 200

    assert server.gm.put(path, json={"data": DRAFT, "revision": 0}).json()["revision"] == 1
    assert server.gm.put(path, json={"data": broken, "revision": 0}).json()["error"] == "stale"
    assert parse_encounter(server.gm.get(f"{path}/file").content).sheet.enemies[0].weapon.name == "Pike"
    assert server.gm.delete(path).status_code == 204
    assert server.gm.get(path).status_code == 404


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_upload_comes_with_the_files_that_it_names_in_any_order(server, encoding):
    main = to_yaml(DRAFT | {"party": "../heroes.yaml"}).replace("\n", "\r\n")
    party = to_yaml({"game": "action-points", "party": DRAFT["party"]})
    saved = upload(
        server, heroes=f"# For main.yaml\n{party}".encode(encoding), main=main.encode(encoding)
    ).json()
    assert (saved["party_only"], saved["data"]["party"]) == (False, DRAFT["party"])
    assert upload(server, heroes=party.encode(encoding)).json()["party_only"]


def test_a_faulty_upload_is_told_its_lines_and_is_not_saved(server):
    before = server.gm.get("/api/encounters").json()
    text = (
        b"game: action-points\nparty:\n  - name: Keen\n    health: lots\nenemies: [{name: Rat, health: 1}]\n"
    )
    (problem,) = upload(server, bridge=text).json()["problems"]
    assert (problem["file"], problem["line"], problem["path"]) == ("bridge.yaml", 4, ["party", 0, "health"])
    assert "one encounter at a time" in upload(server, one=text, two=text).json()["message"]
    assert server.gm.get("/api/encounters").json() == before


def test_the_download_of_a_draft_with_problems_uploads_as_it_was(server):
    keen = {"name": "Keen", "health": "lots", "at": "4c", "hidden": True, "weapon": {"name": "Pike"}}
    data = DRAFT | {"party": [keen, {"name": "007", "health": 0}], "enemies": [], "map": {"width": 4}}
    saved = server.gm.post("/api/encounters", json={"data": data}).json()
    file = server.gm.get(f"/api/encounters/{saved['id']}/file").content
    assert upload(server, to_mend=True, mine=file).json()["data"] == data


def test_a_file_with_problems_comes_in_the_shape_of_the_forms_and_whole(server):
    party = b"game: pause\nparty: {Name: Ada, Traits: 'Strength 4, AGI 99', anchor: Key, colour: red}"
    main = (
        b"game: Pause\nparty: heroes.yaml\nEnemies: [{name: Imp, profile: Lesser, wounds: 1 mod, count: x}]"
    )
    assert upload(server, to_mend=True, main=main, heroes=party).json()["data"] == {
        "game": "pause",
        "party": [
            {"name": "Ada", "traits": {"str": 4, "agi": 99}, "anchor": {"name": "Key"}, "colour": "red"}
        ],
        "enemies": [{"name": "Imp", "type": "lesser", "wounds": 2, "count": "x"}],
    }
    assert "heroes.yaml" in upload(server, to_mend=True, main=main).json()["problems"][0]["message"]


def test_one_faulty_entry_does_not_blank_the_other_cards(server):
    preview = check(server, DRAFT | {"enemies": [{"name": "Rat", "health": 0}, PIKEMAN | {"count": 2}]})
    assert not preview["playable"]
    assert [problem["path"] for problem in preview["problems"]] == [["enemies", 0, "health"]]
    shown = [(entry["side"], entry["index"], entry["ids"]) for entry in preview["entries"]]
    assert shown == [("party", 0, ["keen"]), ("enemies", 1, ["pikeman-1", "pikeman-2"])]


@pytest.mark.parametrize(("missing", "shown"), [("party", "Pikeman"), ("enemies", "Keen")])
def test_either_side_can_be_built_first(server, missing, shown):
    preview = check(server, DRAFT | {missing: []})
    assert not preview["playable"]
    assert [entry["card"]["name"] for entry in preview["entries"]] == [shown]


def test_an_enemy_of_an_earlier_encounter_brings_the_definitions_that_it_needs(server):
    enemies = [PIKEMAN | {"name": "Veteran", "count": 3, "at": [1, 1]}]
    server.gm.post("/api/encounters", json={"data": DRAFT | {"enemies": enemies}})
    picks = server.gm.get("/api/games/action-points/picks").json()
    assert "Profiles" in [pick["source"] for pick in picks]
    (pick,) = [pick for pick in picks if pick["sheet"]["name"] == "Veteran"]
    assert pick["sheet"] == PIKEMAN | {
        "name": "Veteran",
        "weapon": {"name": "Pike"},
        "items": [{"name": "Venom"}],
    }
    assert [one["name"] for one in pick["brings"]] == ["Pike", "Venom", "Queasy"]
    assert pick["brief"].startswith("Health ")


def test_users_text_stays_text_in_pages_and_headers(server):
    title = '</script><img src=x>"\r\nX-Evil: 1 Zoë'
    saved = server.gm.post("/api/encounters", json={"data": DRAFT | {"title": title}}).json()
    for page in ("/", f"/build/{saved['id']}"):
        text = server.gm.get(page).text
        assert "img src=x" in text
        assert "<img src=x" not in text
    assert "X-Evil" not in server.gm.get(f"/api/encounters/{saved['id']}/file").headers
