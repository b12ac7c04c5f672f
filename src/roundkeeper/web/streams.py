"""Server-sent events that keep one seat's screen in step with its fight."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from typing import Any

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from roundkeeper.engine.views import Viewer
from roundkeeper.live.fight import Fight
from roundkeeper.web.access import Sitting
from roundkeeper.web.encoding import plain_to_json
from roundkeeper.web.errors import Refused
from roundkeeper.web.room import Changes, Parts, Screen


class Flow(StreamingResponse):
    """Closes its generators as soon as the caller hangs up, instead of leaving that to the collector."""

    def __init__(
        self, media_type: str, content: AsyncGenerator[str | bytes, None], *sources: AsyncGenerator[Any, None]
    ) -> None:
        super().__init__(content, media_type=media_type, headers={"X-Accel-Buffering": "no"})
        self._generators = (content, *sources)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            for generator in self._generators:
                await generator.aclose()


def stream(sitting: Sitting, changes: Changes) -> StreamingResponse:
    """An `update` for each change that this seat can see, and none for a secret one; `closed` at the end."""
    most = sitting.hub.settings.streams_a_seat
    if sum(screen.seat.id == sitting.seat.id for screen in sitting.room.screens) >= most:
        raise Refused(429, "too-fast", f"This link is open on {most} screens already. Close one.")
    return Flow("text/event-stream", _events(sitting, Screen(sitting.seat, changes)))


def _event(name: str, data: bytes) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), data)


async def _events(sitting: Sitting, screen: Screen) -> AsyncGenerator[bytes, None]:
    hub, room, loop = sitting.hub, sitting.room, asyncio.get_running_loop()
    room.screens.add(screen)
    try:
        hub.check_seat(room, screen)
        room.redraw()
        # Beats keep time by the clock alone, so that their spacing tells of no secret change.
        next_beat = loop.time() + hub.settings.heartbeat_seconds
        while not screen.closed and not hub.stopping.is_set():
            try:
                async with asyncio.timeout_at(next_beat):
                    await screen.woken.wait()
            except TimeoutError:
                next_beat = loop.time() + hub.settings.heartbeat_seconds
                yield _event("beat", b"{}")
                continue
            screen.woken.clear()
            updates, screen.unsent = screen.unsent, []
            if updates and not screen.closed:
                yield b"".join(_event("update", update) for update in updates)
        yield _event("closed", plain_to_json({"reason": screen.closed or "stopping"}))
    finally:
        room.screens.discard(screen)


def differences(render: Callable[[Fight, Viewer], Parts], viewer: Viewer) -> Changes:
    """For a function that renders every part each time. A list travels as `{"keep": N, "add": [...]}`."""
    sent: Parts = {}

    def changes(fight: Fight) -> Parts:
        nonlocal sent
        before, sent = sent, render(fight, viewer)
        return {
            name: _splice(before.get(name, []), part) if isinstance(part, list) else part
            for name, part in sent.items()
            if name not in before or before[name] != part
        }

    return changes


def _splice(before: list[Any], after: list[Any]) -> dict[str, Any]:
    keep = len(before)
    if after[:keep] != before:
        pairs = enumerate(zip(before, after, strict=False))
        keep = next((index for index, (old, new) in pairs if old != new), len(after))
    return {"keep": keep, "add": after[keep:]}
