"""Lends a bounded number of worker processes to those who wait for a simulation."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator, Mapping
from contextlib import suppress
from time import monotonic
from typing import Any

from roundkeeper.web.errors import Refused

MOST_WORKERS = 2
MOST_WAITING = 8
_GRACE_SECONDS = 2
_IDLE_SECONDS = 120
_LONGEST_REPLY = 32_000_000

News = dict[str, Any]


class _Worker:
    def __init__(self, process: Process) -> None:
        self.process = process
        self.owes_reply = False
        self.rested = monotonic()

    @classmethod
    async def start(cls) -> "_Worker":
        # -P keeps the working folder off the import path. In a session of its own, Ctrl-C does not reach it.
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        return cls(
            await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_REPLY, start_new_session=True
            )
        )

    def ask(self, line: str) -> None:
        assert self.process.stdin is not None
        self.owes_reply = True
        self.process.stdin.write(f"{line}\n".encode())

    async def reply(self) -> News:
        assert self.process.stdout is not None
        line = await self.process.stdout.readline()
        if not line:
            raise Refused(
                500, "fault", "The simulation broke down. The details are in Roundkeeper's terminal."
            )
        self.owes_reply = False
        news: News = json.loads(line)
        return news

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.communicate()


class Simulator:
    def __init__(self) -> None:
        self.jobs = 0
        """Those that are running, waiting or winding down."""
        self._places = asyncio.Semaphore(MOST_WORKERS)
        self._workers: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._returns: set[asyncio.Task[None]] = set()

    async def run(self, job: Mapping[str, Any], seconds: float) -> AsyncGenerator[News, None]:
        """News until some is `complete`, or the time is up. Closing this stops the work."""
        if self.jobs >= MOST_WORKERS + MOST_WAITING:
            raise Refused(429, "busy", "Too many simulations are under way. Try again in a moment.")
        self.jobs += 1
        worker = None
        try:
            await self._places.acquire()
        except BaseException:
            self.jobs -= 1
            raise
        try:
            worker = await self._borrow()
            line, deadline = json.dumps(job), asyncio.get_running_loop().time() + seconds
            while True:
                worker.ask(line)
                async with asyncio.timeout_at(deadline):
                    news = await worker.reply()
                if "error" in news:
                    raise Refused(400, news["error"], news["message"])
                yield news
                if news["complete"]:
                    return
                line = ""
        except TimeoutError:
            message = f"The simulation was stopped after {seconds:g} seconds. The terminal has no such limit."
            raise Refused(503, "too-slow", message) from None
        finally:
            task = asyncio.create_task(self._take_back(worker))
            self._returns.add(task)
            task.add_done_callback(self._returns.discard)

    async def _borrow(self) -> _Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.returncode is None:
                return worker
            await self._dismiss(worker)
        worker = await _Worker.start()
        self._workers.add(worker)
        return worker

    async def _take_back(self, worker: _Worker | None) -> None:
        """One that is left in mid-step gets a moment to finish it, which is cheaper than a new process."""
        try:
            if worker is not None and worker.owes_reply:
                with suppress(TimeoutError, Refused):
                    await asyncio.wait_for(worker.reply(), _GRACE_SECONDS)
            if worker is not None and worker.owes_reply:
                await self._dismiss(worker)
            elif worker is not None:
                worker.rested = monotonic()
                self._idle.append(worker)
        finally:
            self.jobs -= 1
            self._places.release()

    async def _dismiss(self, worker: _Worker) -> None:
        self._workers.discard(worker)
        await worker.end()

    async def keep(self) -> None:
        """Ends the workers that have long been idle, and all of them when it is cancelled."""
        try:
            while True:
                await asyncio.sleep(_IDLE_SECONDS / 4)
                while self._idle and monotonic() - self._idle[0].rested > _IDLE_SECONDS:
                    await self._dismiss(self._idle.pop(0))
        finally:
            for task in self._returns:
                task.cancel()
            await asyncio.gather(*self._returns, return_exceptions=True)
            for worker in list(self._workers):
                await self._dismiss(worker)
