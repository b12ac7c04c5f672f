"""Keeps the open fights, and notices what other programs and the clock do to them."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from time import monotonic

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.service.deadlines import settle_deadlines
from roundkeeper.service.library import Library
from roundkeeper.service.pictures import SweepPictures
from roundkeeper.service.posts.courier import Courier
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.workers import Workers
from roundkeeper.store.database import Database, StorageError
from roundkeeper.web.room import Room, Screen
from roundkeeper.web.settings import Settings

MOST_WORKERS = 2
"""For simulations, and as many again for bots."""
_THREADS = 3
"""For commands and drawing. A large fight can keep two busy, and more would only take turns."""
_WATCH_SECONDS = 0.1
_IDLE_SECONDS = 300
_DEADLINE_SECONDS = 2
_SECONDS_AFTER_A_FAULT = 60

_log = logging.getLogger(__name__)


class Hub:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.service = Service(database)
        self.read = self.service.read
        """Like the service, for use off the event loop."""
        self.settings = settings
        self.simulators, self.thinkers = Workers(MOST_WORKERS), Workers(MOST_WORKERS)
        self.reckoner = Workers(1)
        """For the odds of small fights, which must not wait behind bots or a crowd's."""
        self.stopping = asyncio.Event()
        self.changed = asyncio.Event()
        """Set, and replaced by another, whenever the database changes."""
        self.following = Counter[str]()
        """How many streams of campaigns each seat has open."""
        # A connection that only reads never waits for a writer, so the event loop may use this one.
        self.lookout = Library(Database(database.path))
        self._threads = ThreadPoolExecutor(_THREADS, "fight")
        self._rooms: dict[str, Room] = {}
        self._seating = ""

    @asynccontextmanager
    async def at_work(self, _: object) -> AsyncIterator[None]:
        """The application's lifespan."""
        with suppress(StorageError):
            await asyncio.to_thread(self.service.execute, THE_GM, SweepPictures())
        pools = (workers.keep() for workers in (self.simulators, self.thinkers, self.reckoner))
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(chore) for chore in (self._watch(), self._keep_posting(), *pools)]
            yield
            for task in tasks:
                task.cancel()
        self._threads.shutdown()
        with suppress(RoundkeeperError):
            self.lookout.database.close()

    async def room(self, fight_id: str) -> Room:
        if fight_id not in self._rooms:
            fight = await asyncio.to_thread(self.read.fight, fight_id)
            fight_id = fight.id
            self._rooms.setdefault(fight_id, Room(fight, self.service, self._threads, self.thinkers))
            self._rooms[fight_id].follow(fight)
        self._rooms[fight_id].used = monotonic()
        return self._rooms[fight_id]

    def check_seats(self) -> None:
        """End the streams of seats that have been revoked, or moved to other characters or another fight."""
        for room in self._rooms.values():
            for screen in room.screens:
                self.check_seat(room, screen)

    def check_seat(self, room: Room, screen: Screen) -> None:
        seat, was = self.lookout.seat_with(screen.seat.token), screen.seat
        if not self.lookout.revisions([room.id]):
            screen.close("deleted")
        elif seat is None:
            screen.close("revoked")
        elif seat.sittings.get(room.id) != was.sittings.get(room.id) or seat.fight not in (
            was.fight,
            room.id,
            "",
        ):
            screen.close("moved")

    async def _watch(self) -> None:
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
                    self.read.forget(room.id)

    def _catch_up(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
        seating = self.lookout.seating()
        if seating != self._seating:
            self.check_seats()
            self._seating = seating
        revisions = self.lookout.revisions(self._rooms)
        for room in list(self._rooms.values()):
            if room.screens and revisions.get(room.id) != room.revision:
                room.redraw()

    async def _keep_posting(self) -> None:
        """Send posts and settle deadlines. What waits when the server stops is sent at its next start."""
        courier = Courier(self.service.database, _log.warning)
        courier.start()
        try:
            while True:
                try:
                    for fight_id in await asyncio.to_thread(settle_deadlines, self.service, _log.warning):
                        (await self.room(fight_id)).redraw()
                except Exception:
                    # Left to rise, it would end the server's other background work too.
                    _log.exception("Deadlines could not be settled")
                    await asyncio.sleep(_SECONDS_AFTER_A_FAULT)
                await asyncio.sleep(_DEADLINE_SECONDS)
        finally:
            await asyncio.to_thread(courier.stop)

    def stop(self) -> None:
        """End every stream, or the server would wait for them for ever."""
        self.stopping.set()
        self.changed.set()
        for room in self._rooms.values():
            room.close()
