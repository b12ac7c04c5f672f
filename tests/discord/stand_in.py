"""Enough of Discord's API and Gateway, on loopback, for the real client to connect to."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count
from time import monotonic
from typing import NamedTuple

import discord
import yarl
from aiohttp import web

TOKEN = "stand.in.s3cr3t"
GM, SERVER, CHANNEL = "100000000000000001", "100000000000000002", "100000000000000003"


class Request(NamedTuple):
    at: float
    method: str
    path: str
    body: dict


def _user(number, name):
    return {"id": number, "username": name, "discriminator": "0", "avatar": None}


def _json(data, status=200, **headers):
    # The client takes it for JSON only if no charset follows.
    return web.Response(
        body=json.dumps(data).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


async def until(condition):
    async with asyncio.timeout(30):
        while not (found := condition()):
            await asyncio.sleep(0.02)
    return found


class StandIn:
    def __init__(self):
        self.requests, self.greetings, self.limits = [], [], []
        self.limited_at, self.is_called = [], False
        self.socket, self.close_with, self.forgets, self.refuses_gateway = None, None, False, 0
        self.open = asyncio.Event()
        self.open.set()
        self._ids, self._sequence = count(200000000000000000), count(1)

    @property
    def posts(self):
        return [one for one in self.requests if one.method == "POST" and one.path.endswith("/messages")]

    @property
    def log(self):
        return "\n".join(one.body.get("content") or "" for one in self.posts)

    async def api(self, request):
        path, body = request.match_info["path"], {}
        if request.content_type.startswith("multipart"):
            body = json.loads((await request.post())["payload_json"])
        elif request.can_read_body:
            body = await request.json()
        if (
            not path.startswith(("interactions", "webhooks"))
            and request.headers["Authorization"] != f"Bot {TOKEN}"
        ):
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if path.startswith("channels") and self.limits:
            self.limited_at.append(monotonic())
            return _json(
                {"message": "Slow down", "retry_after": self.limits.pop(), "global": False},
                429,
                Via="1.1 google",
            )
        self.requests.append(Request(monotonic(), request.method, path, body))
        return web.Response(status=204) if request.method == "DELETE" else _json(self._answer(path))

    def _answer(self, path):
        bot = _user("100000000000000009", "Keeper")
        if path == "users/@me":
            return bot
        if path == "oauth2/applications/@me":
            blank = dict.fromkeys(
                ["description", "icon", "bot_public", "bot_require_code_grant", "verify_key"]
            )
            return blank | {"id": bot["id"], "name": "Keeper", "owner": _user(GM, "gm")}
        if path.endswith("commands"):
            return []
        if path.endswith("callback"):
            return {"interaction": {"id": path.split("/")[1], "type": 2}}
        empty = {name: [] for name in ("attachments", "embeds", "mentions", "mention_roles")}
        return empty | {
            "id": str(next(self._ids)),
            "channel_id": CHANNEL,
            "author": bot,
            "content": "",
            "type": 0,
        }

    async def gateway(self, request):
        if self.refuses_gateway:
            self.refuses_gateway -= 1
            return web.Response(status=503)
        self.is_called = True
        await self.open.wait()
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40000}})
        async for message in socket:
            op = message.json()["op"]
            if op == 1:
                await socket.send_json({"op": 11})
                continue
            self.greetings.append({2: "identify", 6: "resume"}[op])
            if self.close_with:
                await socket.close(code=self.close_with)
            elif op == 6 and self.forgets:
                await socket.send_json({"op": 9, "d": False})
            elif op == 6:
                await self.dispatch("RESUMED", {})
            else:
                ready = {"user": self._answer("users/@me"), "guilds": [], "session_id": "one"}
                await self.dispatch("READY", ready | {"resume_gateway_url": self.address})
        return socket

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def command(self, name, **options):
        """As the GM. Gives the token under which it is answered."""
        number, (top, *sub) = str(next(self._ids)), name.split()
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        given = [{"name": sub[0], "type": 1, "options": given}] if sub else given
        await self.dispatch(
            "INTERACTION_CREATE",
            {
                "id": number,
                "type": 2,
                "token": f"t{number}",
                "version": 1,
                "application_id": "100000000000000009",
            }
            | {"guild_id": SERVER, "channel": {"id": CHANNEL, "type": 0, "name": "table", "position": 0}}
            | {"member": {"user": _user(GM, "gm"), "roles": [], "flags": 0}, "attachment_size_limit": 10**7}
            | {"app_permissions": str(discord.Permissions.all().value)}
            | {"data": {"id": "1", "type": 1, "name": top, "options": given}},
        )
        return f"t{number}"

    def under(self, token):
        """The acknowledgement, and then the reply."""
        return [one for one in self.requests if token in one.path]


@asynccontextmanager
async def a_stand_in(monkeypatch):
    server, app = StandIn(), web.Application()
    app.router.add_get("/gateway", server.gateway)
    app.router.add_route("*", "/api/v10/{path:.*}", server.api)
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    server.port = runner.addresses[0][1]
    server.address = f"ws://127.0.0.1:{server.port}/gateway"
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.address))
    try:
        yield server
    finally:
        await runner.cleanup()
