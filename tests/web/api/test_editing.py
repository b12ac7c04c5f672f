from roundkeeper import Reply
from tests.web.table.scenes import play_until, skirmish, turn_of


def test_the_gm_alone_overrules_a_roll_that_the_program_made(server):
    fight = server.fight(skirmish("pause"))
    fight.answer(play_until(fight, turn_of("ada")).id, Reply("melee", "imp", 2))
    path, player = f"/api/fights/{fight.id}", server.client(server.seat(fight, "ada"))
    attack = server.gm.get(f"{path}/rolls").json()[-1]
    assert (attack["name"], attack["sides"], len(attack["faces"])) == ("Ada", 10, 2)
    assert attack["id"] in server.gm.get(f"{path}/panels/rolls").text
    body = {"roll": attack["id"]}
    refused = [
        player.get(f"{path}/rolls"),
        player.get(f"{path}/panels/rolls"),
        player.post(f"{path}/reopen", json=body),
    ]
    assert [one.status_code for one in refused] == [403] * 3

    assert [server.gm.post(f"{path}/reopen", json=body).status_code for _ in range(2)] == [204, 409]
    (question,) = server.gm.get(path).json()["questions"]
    server.gm.post(f"{path}/answer", json={"question": question["id"], "reply": {"dice": "failure"}})
    assert "Ada misses Imp." in [line["text"] for line in server.gm.get(f"{path}/log").json()]
