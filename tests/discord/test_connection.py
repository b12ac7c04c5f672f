"""The whole program, with its workers, against a stand-in on loopback."""

import asyncio
import logging
import os
import signal
import subprocess
import sys
from contextlib import suppress

import discord
import httpx
import pytest

from roundkeeper import Database, load_encounter
from roundkeeper.cli.main import run
from roundkeeper.discord.running import Runner
from roundkeeper.service.conversation import Conversation
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.store.database import home_file
from tests.discord.stand_in import TOKEN, a_stand_in, until
from tests.discord.tables import in_a_loop

VARIABLE = "ROUNDKEEPER_DISCORD_TOKEN"


@in_a_loop
async def test_a_locked_disk_rate_limits_and_lost_connections(tmp_path, monkeypatch, caplog):
    async def at_once(*_, **__):
        """The library would wait five seconds before a second session."""

    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(discord.Client, "before_identify_hook", at_once)
    path, reports = tmp_path / "data.sqlite", []
    with Database(path) as database:
        async with a_stand_in(monkeypatch) as server:
            server.refuses_gateway = 1
            running = asyncio.create_task(Runner(path, TOKEN, reports.append).run())
            await until(lambda: server.greetings or running.done())
            assert "cannot be reached" in "".join(reports)

            with database.transaction():
                token = await server.command("gm start", encounter="action-points-easy")
                (acknowledgement,) = await until(lambda: server.under(token))
                assert acknowledgement.body == {
                    "type": 5,
                    "data": {"flags": 64},
                }  # To be answered later, in private.
            await until(lambda: server.under(token)[1:] and "Waiting for" in server.log)
            assert "AP" in server.under(token)[1].body["embeds"][0]["description"]

            def say(words):
                list(Conversation(Service(database), THE_GM.at("1")).obey(f"say {words}"))

            server.limits = [0.3]
            say("one")
            await until(lambda: server.limited_at)
            say("two")
            await until(lambda: "two" in server.log)
            assert server.log.endswith("Note: one\nNote: two")
            assert server.posts[-2].at - server.limited_at[0] >= 0.3

            for words, server.forgets in (("three", False), ("four", True)):
                server.open.clear()
                server.is_called = False
                await server.socket.close(code=4000)
                await until(lambda: server.is_called)
                say(words)
                server.open.set()
                await until(lambda words=words: words in server.log)
                assert "was away" in server.posts[-1].body["content"]
            assert server.greetings == ["identify", "resume", "resume", "identify"]
            assert [server.log.count(f"Note: {words}") for words in ("one", "two", "three", "four")] == [
                1
            ] * 4
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
    assert TOKEN not in caplog.text + "".join(reports)
    assert not any(TOKEN.encode() in file.read_bytes() for file in tmp_path.glob("data*"))


@pytest.mark.parametrize(
    ("token", "code", "words"),
    [("a.wrong.one", None, "refuses the token"), (TOKEN, 4004, "refuses the token"), (TOKEN, 4014, "4014")],
)
@in_a_loop
async def test_a_refused_bot_exits_2_and_does_not_try_again(token, code, words, monkeypatch, capsys):
    monkeypatch.setenv(VARIABLE, f" {token}\n")
    async with a_stand_in(monkeypatch) as server:
        server.close_with = code
        assert await asyncio.to_thread(run, ["discord"]) == 2
    said = capsys.readouterr().err
    assert words in said
    assert token not in said
    assert len(server.greetings) == bool(code)


@pytest.mark.parametrize("token", ["", "123456789012345678"])
def test_without_a_token_it_says_how_to_get_one(token, monkeypatch, capsys):
    monkeypatch.setenv(VARIABLE, token)
    assert run(["discord"]) == 2
    assert "Reset Token" in capsys.readouterr().err


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setenv(VARIABLE, TOKEN)
    monkeypatch.setitem(sys.modules, "discord", None)
    assert run(["discord"]) == 2
    assert "roundkeeper[discord]" in capsys.readouterr().err


_SERVE = """
import sys, roundkeeper.cli.serve
assert "discord" not in sys.modules, "The web table alone must not load the extra."
import discord, yarl
discord.http.Route.BASE = "http://127.0.0.1:{0.port}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("{0.address}")
import logging
logging.basicConfig(level=logging.DEBUG)
from roundkeeper.cli.main import main
main()
"""
_PAGES = ["/", "/fights/1", "/api/fights/1", "/api/fights/1/post", "/api/fights/1/export", "/openapi.json"]


@pytest.mark.skipif(sys.platform == "win32", reason="It is stopped with a signal")
@in_a_loop
async def test_serve_runs_it_beside_the_web_table_and_nothing_there_has_the_token(monkeypatch, tmp_path):
    async with a_stand_in(monkeypatch) as server:
        command = [
            sys.executable,
            "-c",
            _SERVE.format(server),
            "serve",
            "--discord",
            "--no-browser",
            "--port",
            "0",
        ]
        process = await asyncio.create_subprocess_exec(
            *command,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            limit=10**7,
            env=os.environ | {VARIABLE: TOKEN},
        )
        try:
            base, _, token = (await process.stdout.readline()).decode().strip().partition("/?token=")
            await until(lambda: server.greetings)
            async with httpx.AsyncClient(
                headers={"Authorization": f"Bearer {token}"}, trust_env=False
            ) as web:
                started = await web.post(f"{base}/api/fights", json={"example": "action-points-easy"})
                party = load_encounter("action-points-easy").sheet.as_written()["party"]
                await server.command("gm tie", table=started.json()["fight"])
                await until(lambda: "Waiting for" in server.log)
                await web.post(f"{base}/api/fights/1/note", json={"text": "From the web", "public": True})
                await until(lambda: "From the web" in server.log)
                drafting = await server.command("queue", character=party[-1]["name"])
                (reply,) = await until(lambda: server.under(drafting)[1:])
                assert "next turn" in reply.body["embeds"][0]["description"]
                pages = [await web.get(base + path) for path in _PAGES]
            assert [page.status_code for page in pages] == [200] * len(_PAGES)
            assert await asyncio.to_thread(run, ["backup", str(tmp_path / "backup")]) == 0
            files = [*(one for one in home_file().parent.rglob("*") if one.is_file()), tmp_path / "backup"]
            kept = [file.read_bytes() for file in files]
        finally:
            process.send_signal(signal.SIGINT)
            printed, said = (one.decode() for one in await asyncio.wait_for(process.communicate(), 20))
    assert (process.returncode, "Traceback" in said, "client_id=" in said) == (0, False, True)
    places = {
        "logs": printed + said,
        "pages and the export": "".join(f"{page.headers} {page.text}" for page in pages),
        "files": b"".join(kept[:-1]).decode("latin-1"),
        "the backup": kept[-1].decode("latin-1"),
        "posts": str(server.requests),
    }
    # The note shows that each is read in a form in which the token would be seen.
    assert [name for name in places if "From the web" not in places[name]] == []
    assert [name for name in places if TOKEN.rpartition(".")[2] in places[name]] == []
