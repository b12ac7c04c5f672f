"""One open fight, and the screens that follow it."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic
from typing import Any, TypeVar

import pydantic_core

from roundkeeper.bots.catalogue import SLOW_TACTICS
from roundkeeper.engine.errors import NotFound
from roundkeeper.live.actor import Actor, Command
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service import jobs
from roundkeeper.service.library import Seat
from roundkeeper.service.service import Service
from roundkeeper.service.workers import Workers

T = TypeVar("T")
Parts = Mapping[str, Any]
Changes = Callable[[Snapshot], Parts]
"""Belongs to one stream. It gives every part when first called, and then those that have changed."""

_LONGEST_BACKLOG = 100
_CROWD = 20
_PATIENCE_SECONDS = 10
"""How long a request waits for quick bots to finish what it has set going."""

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
    def __init__(self, fight: Snapshot, service: Service, threads: Executor, bots: Workers) -> None:
        self.id = fight.id
        self.screens: set[Screen] = set()
        self.used = monotonic()
        self.revision = fight.revision
        self.reckoning = asyncio.Lock()
        """A fight has one worker at a time for its odds, which leaves another for the other fights."""
        self._service = service
        self._threads = threads
        self._bots = bots
        self._loop = asyncio.get_running_loop()
        self._drawing = Lock()
        self._is_behind = False
        self._playing: asyncio.Task[None] | None = None
        self._wants_play = False
        self._is_slow = False
        self.is_crowded = False

    async def execute(self, actor: Actor, command: Command[T], key: str) -> T:
        def work() -> T:
            result = self._service.execute(actor, command, key)
            # Drawing in the same go gets an answer to its screens ahead of the other fights that are waiting.
            self._draw()
            return result

        result = await asyncio.shield(self._loop.run_in_executor(self._threads, work))
        await self.let_bots_finish()
        return result

    async def catch_up(self) -> None:
        """After a command that did not come through `execute`."""
        await self._loop.run_in_executor(self._threads, self._draw)
        await self.let_bots_finish()

    def redraw(self) -> None:
        """Catch up with the disk, and draw the screens that are new or behind."""
        self._threads.submit(self._draw)

    def _draw(self) -> None:
        """One thread draws at a time. Another leaves its share to that one, and does not wait."""
        self._is_behind = True
        while self._is_behind and self._drawing.acquire(blocking=False):
            self._is_behind, screens = False, list(self.screens)
            try:
                fight = self._service.read.fight(self.id)
                self.revision = fight.revision
                behind = [one for one in screens if one.revision != fight.revision and not one.closed]
                updates = [(screen, screen.changes(fight)) for screen in behind]
                for screen in behind:
                    screen.revision = fight.revision
                # Several times quicker than our `to_json`, but only for uncompiled records of stored text.
                news = [(screen, pydantic_core.to_json(parts)) for screen, parts in updates if parts]
                self._loop.call_soon_threadsafe(self._tell, fight, news)
            except Exception as error:
                if screens and not isinstance(error, NotFound):
                    _log.exception("Fight %s could not be drawn", self.id)
                for screen in screens:
                    reason = "deleted" if isinstance(error, NotFound) else "fault"
                    self._loop.call_soon_threadsafe(screen.close, reason)
            finally:
                self._drawing.release()

    def _tell(self, fight: Snapshot, news: list[tuple[Screen, bytes]]) -> None:
        for screen, update in news:
            screen.post(update)
        self.follow(fight)

    @property
    def is_playing(self) -> bool:
        return self._playing is not None and not self._playing.done()

    def follow(self, fight: Snapshot) -> None:
        """Have a worker play on, if bots have more to play."""
        self._wants_play, self.is_crowded = fight.running, len(fight.position.state.combatants()) > _CROWD
        self._is_slow = any(one.get("bot") in SLOW_TACTICS for one in fight.header.controls.values())
        if fight.running and not self.is_playing:
            self._playing = asyncio.create_task(self._play())

    async def _play(self) -> None:
        try:
            while self._wants_play:
                self._wants_play = False
                if await self._bots.call(jobs.play_slice, self._service.database.path, self.id):
                    self._wants_play = True
                self.redraw()
        except NotFound:
            return
        except Exception:
            _log.exception("The bots of fight %s could not play on", self.id)

    async def let_bots_finish(self) -> None:
        if self._playing is not None and self.is_playing and not self._is_slow:
            await asyncio.wait([self._playing], timeout=_PATIENCE_SECONDS)

    def close(self) -> None:
        if self._playing is not None:
            self._playing.cancel()
        for screen in self.screens:
            screen.close("stopping")
