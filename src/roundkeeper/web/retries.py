"""A request that is sent again under the same `Idempotency-Key` gets the first one's response."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass, field
from hashlib import blake2s

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roundkeeper.web.errors import Refused, refusal

_MOST_KEPT = 2000
_MOST_BYTES = 16_000_000


@dataclass
class _Attempt:
    request: bytes
    """A digest of what was asked."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    response: list[Message] = field(default_factory=list)

    def size(self) -> int:
        return sum(len(message.get("body", b"")) for message in self.response)


class Retries:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._attempts: OrderedDict[str, _Attempt] = OrderedDict()
        self._bytes = 0

    async def once(self, key: str, body: bytes, scope: Scope, receive: Receive, send: Send) -> None:
        digest = blake2s(f"{scope['method']} {scope['path']!r} ".encode() + body).digest()
        attempt = self._attempts.setdefault(key, _Attempt(digest))
        if attempt.request != digest:
            error = Refused(409, "key-reused", "That Idempotency-Key was used for a different request.")
            return await refusal(Request(scope), error)(scope, receive, send)
        async with attempt.turn:
            response = attempt.response or await self._run(scope, receive)
            # A refusal changed nothing, so its retry may as well run.
            if not attempt.response and response[0]["status"] < 400 and key in self._attempts:
                attempt.response = response
                self._bytes += attempt.size()
        while len(self._attempts) > _MOST_KEPT or self._bytes > _MOST_BYTES:
            self._bytes -= self._attempts.popitem(last=False)[1].size()
        for message in response:
            await send(message)
        return None

    async def _run(self, scope: Scope, receive: Receive) -> list[Message]:
        response: list[Message] = []

        async def keep(message: Message) -> None:
            response.append(message)

        await self._app(scope, receive, keep)
        return response
