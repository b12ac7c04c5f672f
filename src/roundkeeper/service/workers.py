"""Low-priority processes for whatever takes thought, so that a server's own core is left to its tables."""

import asyncio
import pickle
import subprocess
import sys
from asyncio.subprocess import PIPE, Process, create_subprocess_exec
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any, TypeVar

from roundkeeper.service.worker import SIZE_BYTES

T = TypeVar("T")

_GRACE_SECONDS = 2
_IDLE_SECONDS = 120
# Ctrl-C must not reach a worker. Windows has no sessions, and no `nice` for the worker to call.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.IDLE_PRIORITY_CLASS}
else:
    _APART = {"start_new_session": True}


class Worker:
    def __init__(self, process: Process) -> None:
        self.process = process
        self.owes_reply = False
        self.rested = monotonic()

    async def ask(self, *message: Any) -> Any:
        """What a function gives for some arguments; or with none, the next item of the last iterator."""
        assert self.process.stdin is not None
        self.process.stdin.write(pickle.dumps(message or None))
        self.owes_reply = True
        reply = await self.reply()
        if isinstance(reply, Exception):
            raise reply
        return reply

    async def reply(self) -> Any:
        assert self.process.stdout is not None
        size = int.from_bytes(await self.process.stdout.readexactly(SIZE_BYTES))
        data = await self.process.stdout.readexactly(size)
        self.owes_reply = False
        return pickle.loads(data)

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.communicate()


class Workers:
    """They are started as they are needed, up to `most`."""

    def __init__(self, most: int) -> None:
        self.jobs = 0
        """Those that are running, waiting or winding down."""
        self._places = asyncio.Semaphore(most)
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._returns: set[asyncio.Task[None]] = set()

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        async with self.borrow() as worker:
            result: T = await worker.ask(function, *arguments)
            return result

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[Worker]:
        """Leaving this stops the work."""
        self.jobs += 1
        try:
            await self._places.acquire()
        except BaseException:
            self.jobs -= 1
            raise
        worker = None
        try:
            worker = await self._find()
            yield worker
        finally:
            task = asyncio.create_task(self._take_back(worker))
            self._returns.add(task)
            task.add_done_callback(self._returns.discard)

    async def _find(self) -> Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.returncode is None:
                return worker
            await self._dismiss(worker)
        # -P keeps the working folder off the import path.
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        process = await create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, **_APART)
        worker = Worker(process)
        self._workers.add(worker)
        return worker

    async def _take_back(self, worker: Worker | None) -> None:
        """One that is left in mid-step gets a moment to finish it, which is cheaper than a new process."""
        try:
            if worker is not None and worker.owes_reply:
                with suppress(Exception):
                    await asyncio.wait_for(worker.reply(), _GRACE_SECONDS)
            if worker is not None and worker.owes_reply:
                await self._dismiss(worker)
            elif worker is not None:
                worker.rested = monotonic()
                self._idle.append(worker)
        finally:
            self.jobs -= 1
            self._places.release()

    async def _dismiss(self, worker: Worker) -> None:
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
