"""Two fights that differ only in secrets give a player the same bytes."""

import json
from copy import deepcopy

import pytest

from roundkeeper import Edit, Reply, encounter_from_data, load_encounter
from roundkeeper.engine.words import slug
from roundkeeper.text.posts.summary import summary
from tests.art import MAP_COLOURS, RED, plain_picture, striped, with_a_fogged_room
from tests.web.playing import updates
from tests.web.serving import ENCOUNTERS

SEED = "the-secret-seed"
TOUGHER = {
    "pause": {"extra_boxes": 7},
    "dungeons-of-olde": {"hp": 77},
    "action-points": {"health": 77},
    "paper-story": {"hp": 77},
}
ANSWERS = 6


def with_secrets(data):
    data = deepcopy(data)
    data["notes"] = "The butler did it"
    data["enemies"][0] |= TOUGHER[data["game"]] | {"notes": "Afraid of cats"}
    data["enemies"].append(data["enemies"][0] | {"name": "Lurker", "count": 1, "hidden": True})
    if clues := data.get("break", {}).get("clues"):
        clues[-1] = "Another clue altogether"
    return data


def received(server, data, meddle, script, wanted):
    """What the first character's player is sent while `script` is played; it is written if it is empty."""
    fight = server.fight(encounter_from_data(data), seed=SEED)
    who = slug(data["party"][0]["name"])
    token, path = server.seat(fight, who), f"/api/fights/{fight.id}"
    player, seen = server.client(token), []
    with server.events(f"{path}/events", token) as events:
        news = updates(events)
        seen.append(next(news))
        for number in range(ANSWERS):
            meddle(fight)
            question = fight.questions()[0]
            script += [question.suggestion or Reply()][: number + 1 - len(script)]
            # One change, so that the stream has one update however late the server looks.
            with fight.database.transaction():
                fight.answer(question.id, script[number])
                fight.note(f"Answer {number}", public=True)
            player.get(f"{path}/view")
            seen.append(next(news))
            for own in player.get(path).json()["questions"]:
                seen.append(player.get(f"{path}/odds", params={"question": own["id"]}).text)
                wrong = {"question": own["id"], "reply": {"action": "attack", "target": "lurker"}}
                seen.append(player.post(f"{path}/answer", json=wrong).text)
    seen += [player.get(address).text for address in (path, f"{path}/log", f"/fights/{fight.id}")]
    seen += [player.get(f"{path}/replay/{scene}").text for scene in (0, 1)]
    seen += [
        player.get(f"{path}/post/{route}", params={"who": who}).text for route in ("draft", "draft-odds")
    ]
    seen += [player.get(f"{path}/post/options", params={"who": who}).text, summary(fight.now)]
    view = player.get(f"{path}/view").json()
    for name in (view["board"].get("picture") or view["backdrop"], *wanted):
        seen += [player.get(f"{place}/pictures/{name}").content.hex() for place in (path, "/api")]
    fight.edit(Edit("remove", who), "now")
    seen += [
        player.post(f"{path}/control", json={"scope": one, "control": {}}).text for one in (who, "lurker")
    ]
    seen.append(player.post(f"{path}/undo").text)
    text = json.dumps(seen).replace(token, "TOKEN").replace(f"fights/{fight.id}", "fights/N")
    return text.replace(f'fight=\\"{fight.id}\\"', "fight")


def whisper(fight):
    fight.note("For my eyes")
    if not fight.mid_action:
        fight.edit(Edit("rename", "lurker", f"Lurker {fight.steps}"))


@pytest.mark.parametrize("game", TOUGHER)
def test_secrets_change_nothing_that_a_player_receives(server, game):
    data, script = load_encounter(ENCOUNTERS / f"{game}.yaml").sheet.as_written(), []
    # Nobody may fall in one fight and not in the other.
    data["enemies"][0] |= {key: value - 1 for key, value in TOUGHER[game].items()}
    secret = with_secrets(data)
    # The two maps differ only in their last stripe, which is under fog.
    pictures = striped(MAP_COLOURS), striped([*MAP_COLOURS[:-1], RED]), plain_picture(RED)
    wanted = [server.gm.post("/api/pictures", content=one).json()["picture"] for one in pictures]
    secret["enemies"][-1]["portrait"] = wanted[2]
    if "map" in data:
        data, secret = with_a_fogged_room(data, False, wanted[0]), with_a_fogged_room(secret, True, wanted[1])
    else:
        data["backdrop"] = secret["backdrop"] = wanted[0]
    plain = received(server, data, lambda fight: None, script, wanted)
    assert received(server, secret, whisper, script, wanted).split(",") == plain.split(",")
    assert b"WEBP".hex() in plain
    assert wanted[2] not in plain
    assert SEED not in plain
    assert "revision" not in plain
