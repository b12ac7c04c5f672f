"""Keeps the open fights, and notices what other programs do to them."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.service.library import Library
from roundkeeper.service.service import Service
from roundkeeper.service.workers import Workers
from roundkeeper.store.database import Database, StorageError
from roundkeeper.web.room import Room, Screen
from roundkeeper.web.settings import Settings

T = TypeVar("T")

MOST_WORKERS = 2
"""For simulations, and as many again for bots."""
_THREADS = 3
"""For commands and drawing. A large fight can keep two busy, and more would only take turns."""
_WATCH_SECONDS = 0.1
_IDLE_SECONDS = 300

_log = logging.getLogger(__name__)


class Hub:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.service = Service(database)
        """For use off the event loop."""
        self.settings = settings
        self.simulators, self.thinkers = Workers(MOST_WORKERS), Workers(MOST_WORKERS)
        self.reckoner = Workers(1)
        """For the odds of small fights, which must not wait behind bots or a crowd's."""
        self.stopping = asyncio.Event()
        # A connection that only reads never waits for a writer, so the event loop may use this one.
        self.lookout = Library(Database(database.path))
        self._threads = ThreadPoolExecutor(_THREADS, "fight")
        self._rooms: dict[str, Room] = {}
        self._seating = ""

    async def run(self, work: Callable[[Library], T]) -> T:
        """Read the database, or do anything else that takes a while, off the event loop."""
        return await asyncio.to_thread(work, self.service.read)

    async def room(self, fight_id: str) -> Room:
        if fight_id not in self._rooms:
            fight = await self.run(lambda read: read.fight(fight_id))
            fight_id = fight.id
            self._rooms.setdefault(fight_id, Room(fight, self.service, self._threads, self.thinkers)).follow(
                fight
            )
        self._rooms[fight_id].used = monotonic()
        return self._rooms[fight_id]

    def check_seats(self) -> None:
        """End the streams of seats that have been revoked, or moved to other characters or another fight."""
        for room in self._rooms.values():
            for screen in room.screens:
                self.check_seat(room, screen)

    def check_seat(self, room: Room, screen: Screen) -> None:
        seat = self.lookout.seat_with(screen.seat.token)
        if seat is None:
            screen.close("revoked" if self.lookout.revisions([room.id]) else "deleted")
        elif seat.actor != screen.seat.actor:
            screen.close("moved")

    async def watch(self) -> None:
        seen = None
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            try:
                version = self.lookout.database.version()
                if version != seen:
                    self._catch_up()
                    seen = version
            except StorageError as error:
                _log.warning("%s", error)
                await asyncio.sleep(5)
            for room in list(self._rooms.values()):
                if room.screens or room.is_playing:
                    room.used = monotonic()
                elif monotonic() - room.used > _IDLE_SECONDS:
                    del self._rooms[room.id]
                    self.service.read.forget(room.id)

    def _catch_up(self) -> None:
        seating = self.lookout.seating()
        if seating != self._seating:
            self.check_seats()
            self._seating = seating
        revisions = self.lookout.revisions(self._rooms)
        for room in list(self._rooms.values()):
            if room.screens and revisions.get(room.id) != room.revision:
                room.redraw()

    def stop(self) -> None:
        """End every stream, or the server would wait for them for ever."""
        self.stopping.set()
        for room in self._rooms.values():
            room.close()

    def close(self) -> None:
        self._threads.shutdown()
        with suppress(RoundkeeperError):
            self.lookout.database.close()
