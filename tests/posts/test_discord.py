"""What Discord, proxies and firewalls really do, played by stand-ins on loopback."""

import os
import re
import socket
from threading import Event, Thread

import pytest

from roundkeeper.service.posts import courier
from roundkeeper.service.posts import discord as client
from roundkeeper.service.posts.status import post_status
from roundkeeper.service.posts.webhooks import SetWebhook
from roundkeeper.store.posts import retry_now
from roundkeeper.text.posts.markup import MARKDOWN, STYLES
from tests.posts.stand_in import SECRET, StandIn
from tests.posts.tables import by_post


@pytest.fixture
def discord():
    with StandIn() as server:
        yield server


def test_a_request_names_its_client_and_the_apis_version(discord):
    assert client.send(discord.address, "Hello", []).verdict == "sent"
    assert discord.requests[0][1] == f"/api/v10/webhooks/1/{SECRET}?wait=true"
    assert re.match(r"DiscordBot \(https://\S+, [0-9.]+\)", discord.user_agents.pop())


@pytest.mark.parametrize(
    ("given", "asked"),
    [
        (
            "discord.com/api/webhooks/1/a?thread_id=5",
            "discord.com/api/v10/webhooks/1/a?thread_id=5&wait=true",
        ),
        ("ptb.discordapp.com/api/v6/webhooks/1/a", "ptb.discordapp.com/api/v10/webhooks/1/a?wait=true"),
        ("relay.example/api/webhooks/1/a", "relay.example/api/webhooks/1/a?wait=true"),
    ],
)
def test_only_discords_addresses_get_a_version(given, asked):
    assert str(client.request_url(f"https://{given}")) == f"https://{asked}"


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (403, '{"code": 40333}', "firewall"),
        (403, "<html>Blocked</html>", "firewall"),
        (400, '{"code": 220001}', "is a forum. Set the webhook again, with ?thread_id="),
        (404, '{"code": 10003}', "thread does not exist"),
        (403, '{"code": 160005}', "thread is locked"),
    ],
)
def test_what_is_not_the_posts_fault_keeps_the_post_and_the_webhook(discord, status, body, cause):
    fight, notices = by_post(), []
    fight.do(SetWebhook(discord.address))
    fight.note("Later.", public=True)
    discord.script.append((status, body, {}))
    courier.send_next(fight.database, notices.append)
    webhook = post_status(fight.database, fight.now).webhook
    assert (cause in notices[0], webhook.on, webhook.waiting, webhook.refused) == (True, True, 2, 0)
    fight.do(SetWebhook(f"{discord.address}?thread_id=7"))
    assert courier.send_all(fight.database, notices.append) == 0
    assert [message for _, _, message, _ in discord.requests[:1]] == discord.accepted[:1]
    assert discord.text.endswith("Note: Later.")


@pytest.fixture
def proxy(monkeypatch):
    """Sets the only proxy, which even the stand-in is then reached through."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(client, "_LOOPBACK", ())
    return lambda address: monkeypatch.setenv("ALL_PROXY", address)


def test_a_socks_proxy_carries_a_post(discord, proxy):
    def relay(listener):
        with listener.accept()[0] as connection:
            for reply in (b"\x05\x00", b"\x05\x00\x00\x01" + bytes(6)):
                connection.recv(100)
                connection.sendall(reply)
            discord.finish_request(connection, ("127.0.0.1", 0))
            carried.set()

    carried = Event()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=relay, args=[listener], daemon=True).start()
        proxy(f"socks5://127.0.0.1:{listener.getsockname()[1]}")
        assert client.send(discord.address, "Hello", []).verdict == "sent"
    assert (carried.wait(10), discord.text) == (True, "Hello")


@pytest.mark.parametrize("address", ["socks4://me:hunter2@127.0.0.1:{}", "http://127.0.0.1:{}x"])
def test_a_proxy_that_cannot_be_used_is_named_and_loses_nothing(discord, proxy, monkeypatch, address):
    fight, notices = by_post(), []
    fight.do(SetWebhook(discord.address))
    proxy(address.format(discord.server_port))
    courier.send_next(fight.database, notices.append)
    assert "ALL_PROXY" in post_status(fight.database, fight.now).webhook.notice
    assert "hunter2" not in notices[0]
    monkeypatch.delenv("ALL_PROXY")
    retry_now(fight.database)
    assert (courier.send_all(fight.database, notices.append), len(discord.accepted)) == (0, 1)


def test_the_courier_outlives_a_fault(monkeypatch):
    faults, tried_again, notices = [KeyError()], Event(), []

    def send_next(*_):
        if faults:
            raise faults.pop()
        tried_again.set()

    for name, value in {"send_next": send_next, "_LEASE": 0, "_POLL": 0.01}.items():
        monkeypatch.setattr(courier, name, value)
    with courier.Courier(by_post().database, notices.append):
        assert tried_again.wait(10)
    assert "KeyError" in notices[0]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "link",
    [
        "https://maps.example/~gm/old_mill_(ruin)",
        "https://a.example/@gm/x_?b=*&c=d_",
        "http://a.example/#_a_",
    ],
)
def test_a_link_in_narration_stays_as_it_is(style, link):
    assert STYLES[style].escape(f"See {link}, then {link}") == f"See {link}, then {link}"


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("*see https://a.example/b_c*", r"\*see <https://a.example/b_c>\*"),
        ("[safe](https://a.example/b_c)", r"\[safe\](https://a.example/b_c)"),
        ("https://a.example/@everyone/**b", "https://a.example/%40everyone/%2A%2Ab"),
        ("https://a.example/?b[]=1 _c_", r"https://a.example/?b%5B%5D=1 \_c\_"),
        ("https://a.example/<@1>", "<https://a.example/>\\<@\u200b1>"),
    ],
)
def test_a_link_smuggles_in_no_markup(text, escaped):
    assert MARKDOWN.escape(text) == escaped
