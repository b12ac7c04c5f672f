"""One open fight, and the screens that follow it."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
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
    revision: int = -1
    """Of the fight, when it was last drawn."""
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
        self._news: list[Callable[[], None]] = []
        """What a thread has for the screens, which only the event loop may touch."""
        self._redrawing: asyncio.Task[None] | None = None
        self._wants_redraw = False

    async def run(self, work: Callable[[Fight], T]) -> T:
        """Read or change the fight, off the event loop and one at a time. Screens follow any change."""
        self.used = monotonic()
        await self._turn.acquire()
        job = asyncio.get_running_loop().run_in_executor(self._threads, self._work, work, list(self.screens))
        # The turn ends with the thread's work, even if whoever asked for it has gone away.
        job.add_done_callback(self._end_turn)
        return await asyncio.shield(job)

    def _work(self, work: Callable[[Fight], T], screens: list[Screen]) -> T:
        """Drawing in the same go gets an answer to its screens ahead of the other fights that are waiting."""
        try:
            self._fight.refresh()
        except Exception as error:
            self._give_up(screens, error)
            raise
        try:
            return work(self._fight)
        finally:
            self._draw([one for one in screens if one.revision != self._fight.revision and not one.closed])

    def _draw(self, screens: list[Screen]) -> None:
        try:
            for screen in screens:
                screen.revision = self._fight.revision
                if parts := screen.changes(self._fight):
                    self._news.append(partial(screen.post, plain_to_json(parts)))
        except Exception as error:
            self._give_up(screens, error)

    def _give_up(self, screens: list[Screen], error: Exception) -> None:
        is_deleted = isinstance(error, NotFound)
        if screens and not is_deleted:
            _log.error("Fight %s could not be drawn", self.id, exc_info=error)
        self._news += [partial(screen.close, "deleted" if is_deleted else "fault") for screen in screens]

    def _end_turn(self, job: "asyncio.Future[Any]") -> None:
        if not job.cancelled():
            job.exception()
        self.revision, news, self._news = self._fight.revision, self._news, []
        self._turn.release()
        for tell in news:
            tell()

    def redraw(self) -> None:
        """Catch up with the disk, and draw the screens that are new or behind."""
        self._wants_redraw = True
        if self.screens and (self._redrawing is None or self._redrawing.done()):
            self._redrawing = asyncio.create_task(self._redraw())

    async def _redraw(self) -> None:
        while self._wants_redraw:
            self._wants_redraw = False
            with suppress(Exception):  # The screens are told of it.
                await self.run(lambda _: None)
