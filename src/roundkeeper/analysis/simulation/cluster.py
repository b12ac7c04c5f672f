"""Playing batches on a Dask cluster."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, TypeVar

from roundkeeper.engine.errors import RoundkeeperError

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 20

T = TypeVar("T")


@contextmanager
def _connected() -> Iterator[None]:
    """Dask has several errors for a lost connection. Elsewhere in a run, an `OSError` is about a file."""
    from distributed.client import ClosedClientError

    try:
        yield
    except (OSError, ClosedClientError) as error:
        raise ConnectionError from error


class _Executor(Executor):
    """Dask's own takes a result for an error if its worker leaves while it is being fetched."""

    def __init__(self, client: Any) -> None:
        self._client = client

    @_connected()
    def submit(self, job: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        remote = self._client.submit(job, *arguments, **named, pure=False)

        async def fetch() -> Any:
            fetching = asyncio.ensure_future(remote)
            try:
                # Results are fetched several at once, so cancelling one must not interrupt that.
                with _connected():
                    return await asyncio.shield(fetching)
            except asyncio.CancelledError:
                fetching.add_done_callback(
                    lambda done: done.cancelled() or done.exception()
                )  # Or it is logged.
                remote.release()
                raise

        return asyncio.run_coroutine_threadsafe(fetch(), self._client.loop.asyncio_loop)


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int, Callable[[], None]]]:
    """With the number of batches that it can play at once, and a check that it still has workers."""
    log = logging.getLogger("distributed.client")
    log.addFilter(_has_no_traceback)
    try:
        with closing(_connect(address)) as client:
            from distributed import KilledWorker

            staffed = partial(_require_workers, client, address)
            staffed()
            try:
                yield _Executor(client), _threads(client), staffed
            except KilledWorker:
                raise RoundkeeperError(
                    f"The workers of the Dask cluster at '{address}' keep dying."
                ) from None
    except (CancelledError, ConnectionError):
        raise RoundkeeperError(f"The connection to the Dask cluster at '{address}' was lost.") from None
    finally:
        log.removeFilter(_has_no_traceback)


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs one for a lost connection, which is told in a line here."""
    return not record.exc_info


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise RoundkeeperError("A cluster needs Dask: pip install 'roundkeeper[cluster]'") from None
    # Given no address, Dask would look for one in its own settings, or start a cluster.
    if not address.strip():
        raise RoundkeeperError("Give the address of a Dask scheduler, like tcp://127.0.0.1:8786.")
    try:
        return Client(address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise RoundkeeperError(f"No Dask scheduler answers at '{address[:200]}': {error}") from None


@_connected()
def _require_workers(client: Any, address: str) -> None:
    """One that is starting, or starting again, is given some time."""
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise RoundkeeperError(f"The Dask cluster at '{address}' has no workers.") from None


@_connected()
def _threads(client: Any) -> int:
    """Work sent to workers with other rules would mislead."""

    # Nested, so that Dask sends the code itself and a worker without Roundkeeper can run it.
    def installed() -> str:
        from importlib.metadata import distributions

        return next((found.version for found in distributions(name="roundkeeper")), "none")

    for worker, version in client.run(installed).items():
        if version != installed():
            raise RoundkeeperError(f"The worker {worker} needs Roundkeeper {installed()}, and has {version}.")
    return int(sum(client.nthreads().values()))
