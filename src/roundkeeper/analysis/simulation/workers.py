"""Where batches of fights are played: in this process, in several, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from ctypes import c_bool
from multiprocessing.connection import Connection
from time import sleep
from typing import TypeVar

from roundkeeper.analysis.simulation.cluster import cluster_executor
from roundkeeper.engine.errors import RoundkeeperError

MOST_JOBS = 256
_MOST_ON_WINDOWS = 61
_GRACE_SECONDS = 0.3
_PATIENCE_SECONDS = 1

T = TypeVar("T")


class Workers:
    """Plays each batch in this process, there and then."""

    window = 1
    """How many batches to have under way at once."""

    def submit(self, job: Callable[..., T], *arguments: object) -> Future[T]:
        batch: Future[T] = Future()
        batch.set_result(job(*arguments))
        return batch

    def wait_for(self, batch: Future[T]) -> T:
        return batch.result()


class PooledWorkers(Workers):
    def __init__(self, executor: Executor, size: int) -> None:
        self._executor = executor
        # Batches are collected in order, so each worker needs some in hand while a slow one is awaited.
        self.window = 3 * size

    def submit(self, job: Callable[..., T], *arguments: object) -> Future[T]:
        with _interrupts_deferred():
            return self._executor.submit(job, *arguments)


class ClusterWorkers(PooledWorkers):
    """Dask keeps work for ever for workers that may never come, so a long wait is looked into."""

    def __init__(self, executor: Executor, size: int, require_workers: Callable[[], None]) -> None:
        super().__init__(executor, size)
        self._require_workers = require_workers

    def wait_for(self, batch: Future[T]) -> T:
        while not wait([batch], _PATIENCE_SECONDS).done:
            self._require_workers()
        return batch.result()


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_JOBS)


@contextmanager
def open_workers(jobs: int | None = None, cluster: str | None = None) -> Iterator[Workers]:
    """`jobs` processes, by default one for each core, or the cluster whose scheduler is at this address.

    Leaving the context stops whatever they are still doing.
    """
    jobs = all_cores() if jobs is None else jobs
    if cluster is None and not 1 <= jobs <= MOST_JOBS:
        raise RoundkeeperError(f"The number of jobs must be from 1 to {MOST_JOBS}.")
    if cluster is not None:
        with cluster_executor(cluster) as parts:
            yield ClusterWorkers(*parts)
    elif jobs == 1:
        yield Workers()
    else:
        # Windows can wait on no more at once, and results do not depend on the number.
        size = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        with _processes(size) as executor:
            yield PooledWorkers(executor, size)


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    # Forking starts at once, but is safe only on Linux and with no other threads about.
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if may_fork else "spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    started = context.RawValue(c_bool, False)
    executor = ProcessPoolExecutor(jobs, context, _prepare_worker, (lifeline, held_end, started))
    try:
        yield executor
    except BrokenExecutor:
        if not may_fork and not started.value:
            raise RoundkeeperError(
                "The worker processes could not start. Each imports the main script again, so a script must "
                'be a file, and open its workers under `if __name__ == "__main__":`.'
            ) from None
        raise RoundkeeperError("A worker process died, perhaps for lack of memory. Try fewer jobs.") from None
    finally:
        held_end.close()
        executor.shutdown(cancel_futures=True)
        lifeline.close()


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A new worker inherits this, so Ctrl-C cannot catch it before it has learnt to ignore that."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker(lifeline: Connection, held_end: Connection, started: c_bool) -> None:
    started.value = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    held_end.close()
    threading.Thread(target=_exit_when_abandoned, args=(lifeline,), daemon=True).start()


def _exit_when_abandoned(lifeline: Connection) -> None:
    """The pipe closes when the parent has finished with its workers, or is killed."""
    try:
        lifeline.poll(None)
    finally:
        sleep(_GRACE_SECONDS)
        os._exit(0)
