import socket
from contextlib import ExitStack
from types import SimpleNamespace

from tests.web.playing import closing_reason, eventually, updates


def test_filling_gives_each_character_and_the_spectators_one_seat(server):
    fight = server.fight("pause-easy")
    path = f"/api/fights/{fight.id}/seats"
    server.gm.post(path, json={"holds": ["Odile", "renzo"]})
    server.gm.post(f"{path}/fill")
    seats = server.gm.post(f"{path}/fill").json()
    assert [seat["name"] for seat in seats] == ["Odile, Renzo", "Yusra", "Halvard", "Spectator"]
    assert len({seat["token"] for seat in seats}) == 4
    assert seats[0]["qr"].startswith("data:image/svg+xml")
    assert server.client().get(seats[0]["link"]).headers["Location"].startswith(f"/fights/{fight.id}?token=")
    assert seats[0]["token"] not in server.gm.get(f"/api/fights/{fight.id}/export").text


def test_a_stream_ends_when_its_seat_is_revoked_changed_or_moved_or_its_fight_deleted(server):
    fight = server.fight("pause-easy")
    path = f"/api/fights/{fight.id}"
    seats = server.gm.post(f"{path}/seats/fill").json()
    with ExitStack() as stack:
        tokens = [seat["token"] for seat in seats[:4]] + [server.token]
        streams = [stack.enter_context(server.events(f"{path}/events", token)) for token in tokens]
        for stream in streams:
            next(stream)
        server.gm.delete(f"{path}/seats/{seats[0]['id']}")
        renewed = server.gm.post(f"{path}/seats/{seats[1]['id']}/renew").json()
        server.gm.put(f"{path}/seats/{seats[2]['id']}", json={"holds": ["odile"]})
        assert [closing_reason(stream) for stream in streams[:3]] == ["revoked", "revoked", "moved"]
        statuses = [server.client(token).get(path).status_code for token in (*tokens[:2], renewed["token"])]
        assert statuses == [401, 401, 200]

        again = server.gm.post(f"{path}/retry", json={}).json()["fight"]
        assert closing_reason(streams[3]) == "moved"
        assert server.client(tokens[3]).get(f"/api/fights/{again}").json()["holds"] == ["halvard"]
        server.gm.delete(path)
        assert closing_reason(streams[4]) == "deleted"


def test_links_outlive_a_restart_and_streams_beat_are_bounded_and_end_with_the_server(serve):
    server = serve(heartbeat_seconds=0.05, streams_a_seat=1)
    fight = server.fight("pause-easy")
    token, path = server.seat(fight, "odile"), f"/api/fights/{fight.id}/events"
    with server.events(path, token) as events:
        assert any(name == "beat" for name, _ in events)
        assert server.client(token).get(path).status_code == 429
        server.stop()
        assert closing_reason(events) == "stopping"
    fight.note("While the phone slept", public=True)
    server.start()
    with server.events(path, token) as events:
        log = next(updates(events))["log"]
    assert (log["keep"], log["add"][-1]["text"]) == (0, "Note: While the phone slept")
    eventually(lambda: not server.gm.get(f"/api/fights/{fight.id}/seats").json()[0]["connected"])

    renewed = server.gm.post("/api/gm/renew").json()["token"]
    statuses = [
        server.client(one).get(f"/api/fights/{fight.id}").status_code
        for one in (server.token, renewed, token)
    ]
    assert statuses == [401, 200, 200]


def test_on_the_lan_links_carry_the_likeliest_address_of_the_rooms_wifi(serve, monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "192.168.9.1",
        "eth1": "10.0.0.4",
        "eth0": "192.168.0.2",
        "wlan0": "192.168.1.5",
    }
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    )
    server = serve(lan=True)
    path = f"/api/fights/{server.fight('pause-easy').id}/seats"
    assert server.gm.post(path, json={}).json()["link"].startswith(f"http://192.168.1.5:{server.port}/join?")
    # A GM who opens the table at another of its addresses has said which one works.
    seat = server.gm.post(path, json={}, headers={"Host": "10.0.0.4:8420"}).json()
    assert seat["link"].startswith("http://10.0.0.4:8420/join?")


def test_a_computer_on_no_network_says_that_its_links_are_only_its_own(serve, monkeypatch):
    monkeypatch.setattr("psutil.net_if_addrs", dict)
    server = serve(lan=True)
    path = f"/api/fights/{server.fight('pause-easy').id}"
    assert server.gm.post(f"{path}/seats", json={}).json()["local_only"]
    assert "on no network" in server.gm.get(f"{path}/panels/invite").text
