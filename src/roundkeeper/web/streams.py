"""Server-sent events that keep one seat's screen in step with its fight."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any

from fastapi import Depends
from fastapi.sse import ServerSentEvent

from roundkeeper.engine.log import lines_in_common
from roundkeeper.engine.views import Viewer
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.web.access import Seated, Sitting
from roundkeeper.web.errors import Refused
from roundkeeper.web.hub import Hub
from roundkeeper.web.room import Changes, Parts, Screen


def require_a_screen_to_spare(hub: Hub, in_use: int) -> None:
    if in_use >= (most := hub.settings.streams_a_seat):
        raise Refused(429, "too-fast", f"This link is open on {most} screens already. Close one.")


async def _with_a_screen_to_spare(sitting: Seated) -> Sitting:
    in_use = sum(screen.seat.id == sitting.seat.id for screen in sitting.room.screens)
    require_a_screen_to_spare(sitting.hub, in_use)
    return sitting


Watching = Annotated[Sitting, Depends(_with_a_screen_to_spare)]


async def events(
    sitting: Sitting, render: Callable[[Snapshot, Viewer], Parts]
) -> AsyncIterator[ServerSentEvent]:
    """An `update` for each change that this seat can see, and none for a secret one; `closed` at the end."""
    hub, room, loop = sitting.hub, sitting.room, asyncio.get_running_loop()
    screen = Screen(sitting.seat, differences(render, sitting.viewer))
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
                yield ServerSentEvent(event="beat", data={})
                continue
            screen.woken.clear()
            while screen.unsent and not screen.closed:
                yield ServerSentEvent(event="update", raw_data=screen.unsent.pop(0).decode())
        yield ServerSentEvent(event="closed", data={"reason": screen.closed or "stopping"})
    finally:
        room.screens.discard(screen)


def differences(render: Callable[[Snapshot, Viewer], Parts], viewer: Viewer) -> Changes:
    """For a function that renders every part each time. A list travels as `{"keep": N, "add": [...]}`."""
    sent: Parts = {}

    def changes(fight: Snapshot) -> Parts:
        nonlocal sent
        before, sent = sent, render(fight, viewer)
        return {
            name: _splice(before.get(name, []), part) if isinstance(part, list) else part
            for name, part in sent.items()
            if name not in before or before[name] != part
        }

    return changes


def _splice(before: list[Any], after: list[Any]) -> dict[str, Any]:
    keep = lines_in_common(before, after)
    return {"keep": keep, "add": after[keep:]}
