import json
import socket

import psutil

from roundkeeper import Edit, encounter_from_data
from tests.web.playing import eventually

CROWD = [{"name": "Guard", "count": 20, "health": 40, "weapon": "Sword"}]
ENDLESS = {"encounter": {"game": "action-points", "party": CROWD, "enemies": CROWD}, "precision": 0.005}
"""Left to itself, it would outlast any test's patience."""


def workers():
    return [child for child in psutil.Process().children() if "service.worker" in " ".join(child.cmdline())]


def lopsided(enemy_health):
    fighter = {"name": "Keen", "health": 30, "weapon": "Sword"}
    return {
        "game": "action-points",
        "party": [fighter],
        "enemies": [fighter | {"name": "Rat", "health": enemy_health}],
    }


def last_line(reply):
    return json.loads(reply.text.splitlines()[-1])


def test_difficulty_is_refined_until_it_is_complete(server):
    reply = server.gm.post("/api/difficulty", json={"encounter": lopsided(1), "precision": 0.1})
    result = last_line(reply)
    assert (result["complete"], result["grade"]) == (True, "easy")
    assert result["low"] <= result["chance"] <= result["high"]


def test_balancing_gives_an_encounter_that_can_be_started(server):
    wish = {"encounter": lopsided(3), "win": 0.5, "tolerance": 0.25, "only": "number"}
    result = last_line(server.gm.post("/api/balance", json=wish))
    assert result["encounter"]["enemies"][0]["count"] > 1
    assert [(one["title"], one["encounter"]) for one in result["offers"]] == [
        ("More enemies", result["encounter"])
    ]
    assert server.gm.post("/api/fights", json={"encounter": result["encounter"]}).status_code == 201
    assert (
        "no enemies to adjust"
        in server.gm.post("/api/balance", json=wish | {"keep": ["Rat"]}).json()["message"]
    )


def test_the_present_chance_follows_the_fight(server):
    fight = server.fight(encounter_from_data(lopsided(300)))
    fight.edit(Edit("set", "rat", "health", 1), "now")
    assert server.gm.post(f"/api/fights/{fight.id}/chance").json()["chance"] > 0.9


def test_abandoned_work_stops_and_a_live_fight_goes_on_meanwhile(server):
    fight, simulator = server.fight("pause-easy"), server.hub.simulators
    with server.client(server.token).stream("POST", "/api/difficulty", json=ENDLESS) as response:
        lines = response.iter_lines()
        assert not json.loads(next(lines))["complete"]
        answer = server.gm.post(f"/api/fights/{fight.id}/answer", json={"question": fight.questions()[0].id})
        assert (answer.status_code, simulator.jobs) == (204, 1)
    eventually(lambda: simulator.jobs == 0)
    assert workers()
    eventually(lambda: all(worker.status() == psutil.STATUS_SLEEPING for worker in workers()))


def test_simulations_are_bounded_and_those_who_hang_up_leave_the_queue(server, monkeypatch):
    monkeypatch.setattr("roundkeeper.web.api.simulations.MOST_WAITING", 1)
    body, earlier = json.dumps(ENDLESS), set(workers())
    head = f"POST /api/difficulty?token={server.token} HTTP/1.1\r\nHost: localhost"
    callers = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(3)]
    for caller in callers:
        caller.sendall(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    eventually(lambda: server.hub.simulators.jobs == 3)
    assert server.gm.post("/api/difficulty", content=body).json()["error"] == "busy"
    assert len(set(workers()) - earlier) <= 2
    for caller in callers:
        caller.close()
    eventually(lambda: server.hub.simulators.jobs == 0)
