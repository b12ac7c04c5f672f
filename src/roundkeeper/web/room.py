"""One open fight, and the screens that follow it."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeVar

from roundkeeper.engine.errors import NotFound
from roundkeeper.live.fight import Fight
from roundkeeper.live.seats import Seat
from roundkeeper.web.encoding import plain_to_json

T = TypeVar("T")
Parts = Mapping[str, Any]
Changes = Callable[[Fight], Parts]
"""Belongs to one stream. It gives every part when first called, and then those that have changed."""

_LONGEST_BACKLOG = 100

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Screen:
    seat: Seat
    changes: Changes
    unsent: list[bytes] = field(default_factory=list)
    """Updates, as JSON."""
    stale: bool = True
    closed: str = ""
    """Why the stream must end."""
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def post(self, update: bytes) -> None:
        self.unsent.append(update)
        self.woken.set()
        if len(self.unsent) > _LONGEST_BACKLOG:
            self.close("behind")

    def close(self, reason: str) -> None:
        self.closed = self.closed or reason
        self.woken.set()


class Room:
    def __init__(self, fight: Fight, threads: Executor) -> None:
        self.id = fight.id
        self.game = fight.game
        self.screens: set[Screen] = set()
        self.used = monotonic()
        self.revision = fight.revision
        self._fight = fight
        self._threads = threads
        self._turn = asyncio.Lock()
        self._drawing: asyncio.Task[None] | None = None
        self._may_be_behind = False

    async def run(self, work: Callable[[Fight], T]) -> T:
        """Read or change the fight, off the event loop and one at a time. Screens follow any change."""
        return await self._take_turn(work, refresh=True)

    async def _take_turn(self, work: Callable[[Fight], T], refresh: bool) -> T:
        self.used = monotonic()
        await self._turn.acquire()
        job = asyncio.get_running_loop().run_in_executor(self._threads, self._work, work, refresh)
        # The turn ends with the thread's work, even if whoever asked for it has gone away.
        job.add_done_callback(self._end_turn)
        return await asyncio.shield(job)

    def _work(self, work: Callable[[Fight], T], refresh: bool) -> T:
        if refresh:
            self._fight.refresh()
        return work(self._fight)

    def _end_turn(self, job: "asyncio.Future[Any]") -> None:
        if not job.cancelled():
            job.exception()
        self._turn.release()
        if self._fight.revision != self.revision:
            self.revision = self._fight.revision
            self._draw_soon(self.screens)

    def redraw(self, only: Screen | None = None) -> None:
        """Catch up with the disk and render the screens again. Each is sent only what has changed for it."""
        self._may_be_behind = True
        self._draw_soon([only] if only else self.screens)

    def _draw_soon(self, screens: Iterable[Screen]) -> None:
        for screen in screens:
            screen.stale = True
        if self.screens and (self._drawing is None or self._drawing.done()):
            self._drawing = asyncio.create_task(self._draw())

    async def _draw(self) -> None:
        while stale := [screen for screen in self.screens if screen.stale and not screen.closed]:
            await self._draw_some(stale)

    async def _draw_some(self, screens: list[Screen]) -> None:
        def draw(fight: Fight) -> list[bytes]:
            return [plain_to_json(parts) if (parts := screen.changes(fight)) else b"" for screen in screens]

        for screen in screens:
            screen.stale = False
        # After its own change a room needs no disk, and so draws while another fight is being saved.
        refresh, self._may_be_behind = self._may_be_behind, False
        try:
            updates = await self._take_turn(draw, refresh)
        except Exception as error:
            if not isinstance(error, NotFound):
                _log.exception("Fight %s could not be drawn", self.id)
            for screen in screens:
                screen.close("deleted" if isinstance(error, NotFound) else "fault")
            return
        for screen, update in zip(screens, updates, strict=True):
            if update:
                screen.post(update)
