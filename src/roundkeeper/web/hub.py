"""Keeps the open fights, and notices what other programs do to them."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.live.fight import Fight
from roundkeeper.live.seats import Seat, find_seat
from roundkeeper.store import seats
from roundkeeper.store.database import Database, StorageError
from roundkeeper.web.room import Room, Screen
from roundkeeper.web.settings import Settings
from roundkeeper.web.simulating.simulator import Simulator

T = TypeVar("T")

_THREADS = 2
"""One can draw while the other waits for the disk. More would only take turns, and all finish later."""
_WATCH_SECONDS = 0.1
_IDLE_SECONDS = 300

_log = logging.getLogger(__name__)


class Hub:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database = database
        """For use off the event loop: within `run` or a room's."""
        self.settings = settings
        self.simulator = Simulator()
        self.odds_turn = asyncio.Lock()
        """Odds are worked out one question at a time, which leaves answers their share of the processor."""
        self.stopping = asyncio.Event()
        # A connection that only reads never waits for a writer, so the event loop may use this one.
        self._lookout = Database(database.path)
        self._threads = ThreadPoolExecutor(_THREADS, "fight")
        self._rooms: dict[str, Room] = {}
        self._seats = ""

    async def run(self, work: Callable[[Database], T]) -> T:
        """Use the database, or do anything else that takes a while, off the event loop."""
        return await asyncio.to_thread(work, self.database)

    def seat(self, token: str) -> Seat | None:
        return find_seat(self._lookout, token)

    async def room(self, fight_id: str) -> Room:
        if fight_id in self._rooms:
            self._rooms[fight_id].used = monotonic()
            return self._rooms[fight_id]
        fight = await self.run(lambda database: Fight(database, fight_id))
        return self._rooms.setdefault(fight.id, Room(fight, self._threads))

    def check_seats(self) -> None:
        """End the streams of seats that have been revoked, or moved to other characters or another fight."""
        for room in self._rooms.values():
            for screen in room.screens:
                self.check_seat(room, screen)

    def check_seat(self, room: Room, screen: Screen) -> None:
        seat = self.seat(screen.seat.token)
        if seat is None:
            exists = self._lookout.value("SELECT 1 FROM fights WHERE id = ?", [room.id])
            screen.close("revoked" if exists else "deleted")
        elif (seat.fight, seat.holds) != (screen.seat.fight, screen.seat.holds):
            screen.close("moved")

    async def watch(self) -> None:
        """`data_version` changes when any other connection commits: the terminal's, or our own writer."""
        seen = None
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            try:
                version = self._lookout.value("PRAGMA data_version")
                if version != seen:
                    self._catch_up()
                    seen = version
            except StorageError as error:
                _log.warning("%s", error)
                await asyncio.sleep(5)
            for room in list(self._rooms.values()):
                if room.screens:
                    room.used = monotonic()
                elif monotonic() - room.used > _IDLE_SECONDS:
                    del self._rooms[room.id]

    def _catch_up(self) -> None:
        fingerprint = seats.fingerprint(self._lookout)
        if fingerprint != self._seats:
            self.check_seats()
            self._seats = fingerprint
        sql = "SELECT id, revision FROM fights WHERE id IN (SELECT value FROM json_each(?))"
        revisions = dict(self._lookout.execute(sql, [f"[{','.join(self._rooms)}]"]))
        for room in list(self._rooms.values()):
            if revisions.get(int(room.id)) != room.revision:
                room.redraw()

    def stop(self) -> None:
        """End every stream, or the server would wait for them for ever."""
        self.stopping.set()
        for room in self._rooms.values():
            for screen in room.screens:
                screen.close("stopping")

    def close(self) -> None:
        self._threads.shutdown()
        with suppress(RoundkeeperError):
            self._lookout.close()
