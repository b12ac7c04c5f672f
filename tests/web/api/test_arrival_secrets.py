from tests.live.test_arrivals import PROMPT, ambush


def test_a_player_is_sent_nothing_of_the_arrival_that_the_gm_is_asked_about(server):
    bots = {"@party": {"bot": "default"}, "@enemies": {"bot": "default"}}
    body = {"encounter": ambush("pause", arrives=1), "seed": 1, "controls": bots}
    fight = server.gm.post("/api/fights", json=body).json()["fight"]
    path = f"/api/fights/{fight}"
    assert PROMPT.format("round", 1) in server.gm.get(path).text
    token = server.gm.post(f"{path}/seats", json={"holds": ["mara"]}).json()["token"]
    for address in (path, f"{path}/post", f"{path}/log", f"/fights/{fight}"):
        reply = server.client(token).get(address, follow_redirects=True)
        assert reply.status_code == 200
        assert not [word for word in ("lurker", "arriv", "hidden combatants") if word in reply.text.lower()]
