import json
import re
from time import monotonic, sleep, time
from unittest.mock import AsyncMock

import pytest

from roundkeeper import Control, Edit, Reply, encounter_from_data
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.live.commands.pace import SetPace
from roundkeeper.service.posts.status import post_status
from roundkeeper.service.posts.webhooks import SetWebhook
from roundkeeper.web.access import Sitting
from tests.live.fights import started
from tests.posts.stand_in import SECRET, StandIn
from tests.posts.tables import answer, by_post
from tests.web.table.scenes import play_until, skirmish, turn_of


@pytest.fixture
def fight(server):
    return by_post(server.database)


def test_a_seat_queues_only_for_its_own_and_sets_nothing_of_the_gms(server, fight):
    path, bo = f"/api/fights/{fight.id}/post", server.client(server.seat(fight, "bo"))
    attack = next(one for one in bo.get(f"{path}/options?who=bo").json() if one["target"] == "gnaw-2")
    moves = [{"action": attack["action"], "target": attack["target"]}]
    assert bo.put(f"{path}/turn", json={"who": "bo", "moves": moves}).status_code == 204
    assert [(one["id"], one["turn"]["stage"]) for one in bo.get(path).json()["players"]] == [
        ("bo", "waiting")
    ]
    refused = [
        bo.put(f"{path}/turn", json={"who": "ada", "moves": moves}),
        bo.get(f"{path}/options?who=gnaw-1"),
        bo.put(f"{path}/ping", json={"who": "ada"}),
        bo.put(path, json={"deadline": 60}),
        bo.put(f"{path}/webhook", json={"address": ""}),
        bo.delete(f"{path}/webhook"),
    ]
    assert [response.status_code for response in refused] == [403] * 6


def test_whoever_may_fall_before_their_turn_can_still_queue_it(server):
    encounter = skirmish(
        "paper-story", imp={"attacks": [{"name": "Crush", "strikes": [50]}]}, initiative=False
    )
    fight = server.fight(encounter, by_post=True, controls={"ada": Control(orders={"defence": "ask"})})
    fight.answer(play_until(fight, turn_of("imp")).id, Reply("attack", "ada"))
    offered = server.gm.get(f"/api/fights/{fight.id}/post/options?who=ada").json()
    assert ("attack", "imp") in [(one["action"], one["target"]) for one in offered]


def test_the_queue_offers_an_options_allotment(server, fight, monkeypatch):
    split = Option("split", "Split", "P1", allotment=Allotment(3, [Slot("near", "Near", 2)], "P1"))
    monkeypatch.setattr(Sitting, "reckon", AsyncMock(return_value=[split]))
    (offered,) = server.gm.get(f"/api/fights/{fight.id}/post/options?who=bo").json()
    assert (offered["points"], offered["slots"]) == (
        3,
        [{"key": "near", "label": "Near", "most": 2, "lot": 1}],
    )


def test_a_removed_characters_seat_reaches_nobody_else(server, fight):
    bo = server.client(server.seat(fight, "bo"))
    fight.edit(Edit("hide", "gnaw-2"))
    fight.edit(Edit("rename", "bo", "Bob"))
    fight.edit(Edit("remove", "bo"))
    fight.edit(Edit("rename", "gnaw-1", "Bo"))
    refusal = bo.get(f"/api/fights/{fight.id}/post/options?who=bo")
    assert (refusal.status_code, "Gnaw" in refusal.text) == (403, False)
    assert bo.get(f"/fights/{fight.id}").status_code == 200


def test_the_form_takes_no_address_but_discords(server, fight):
    with StandIn() as stand_in:
        refusal = server.gm.put(f"/api/fights/{fight.id}/post/webhook", json={"address": stand_in.address})
    assert (refusal.status_code, SECRET in refusal.text) == (400, False)
    assert (post_status(fight.database, fight.now).webhook, stand_in.requests) == (None, [])


def test_after_downtime_the_server_settles_a_deadline_and_posts_it_with_nobody_looking(serve, monkeypatch):
    server = serve()
    server.stop()
    fight = by_post(server.database)
    fight.do(SetPace(deadline=60))
    monkeypatch.setattr("roundkeeper.service.service.time", lambda: time() + 3600)
    server.database.execute("UPDATE deadlines SET due = 0")
    with StandIn() as discord:
        fight.do(SetWebhook(discord.address))
        server.start()
        give_up = monotonic() + 20
        while "Waiting for Bo" not in discord.text and monotonic() < give_up:
            sleep(0.02)
    assert discord.text.count("out of time") == 1
    for client in (server.gm, server.client(server.seat(fight, "bo"))):
        for path in ("/fights/1", "/api/fights/1/post", "/api/fights/1/export"):
            assert SECRET not in client.get(path).text
    assert client.get("/api/fights/1/post").json()["webhook"] is None


def test_the_text_to_paste_is_all_since_that_seats_last_copy(server, fight):
    path, bo = f"/api/fights/{fight.id}/post", server.client(server.seat(fight, "bo"))

    def copy(client):
        text = client.get(f"{path}/text?style=plain&since_copy=true").json()
        client.put(f"{path}/copied", json={"lines": text["lines"]}).raise_for_status()
        return [word for word in ("First.", "Second.") if word in text["text"]]

    answer(fight, Reply("end", narration="First."))
    assert copy(server.gm) == ["First."]
    answer(fight, Reply("end", narration="Second."))
    assert fight.rounds == 2
    assert [copy(server.gm), copy(server.gm), copy(bo)] == [["Second."], ["Second."], ["First.", "Second."]]


def test_a_draft_has_the_shortcuts_and_paths_of_a_live_turn_from_where_it_has_got_to(server):
    ada, orc = {"name": "Ada", "finesse": 10, "at": [0, 0]}, {"name": "Orc", "at": [4, 0]}
    data = {"game": "dungeons-of-olde", "map": {"width": 6, "height": 1}, "party": [ada], "enemies": [orc]}
    fight = started(encounter_from_data(data), server.database, controls={"@party": Control(dice="manual")})

    def drawn(*moves):
        query = {"who": "ada", "moves": json.dumps(moves)}
        return server.gm.get(f"/api/fights/{fight.id}/post/draft", params=query).json()["question"]

    assert 'data-route="1,0 2,0 3,0"' in drawn()
    after = drawn({"action": "step", "square": [1, 0]})
    assert 'data-from="1,0"' in after
    assert re.search(r'class="shortcut"[^>]* data-route="2,0 3,0"', after)


def test_a_queued_turn_begins_at_once_only_if_the_open_question_is_its_turn(server, fight):
    def at_once(who):
        return "at once" in server.gm.get(f"/api/fights/{fight.id}/post/draft?who={who}").json()["hint"]

    assert (at_once("ada"), at_once("bo")) == (True, False)
    fight.control("ada", Control(dice="manual"))
    answer(fight)
    answer(fight)
    assert (fight.questions()[0].topic, fight.waiting_for(), at_once("ada")) == ("initiative", ["ada"], False)
    assert server.gm.get(f"/api/fights/{fight.id}/post/draft?who=bo&moves=7").status_code == 400
