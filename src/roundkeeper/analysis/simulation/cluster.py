"""Playing batches on a Dask cluster."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, TypeVar

from roundkeeper.engine.errors import RoundkeeperError

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 20

T = TypeVar("T")


class _Executor(Executor):
    """Dask's own takes a result for an error if its worker leaves while it is being fetched."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, job: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        remote = self._client.submit(job, *arguments, **named, pure=False)

        async def fetch() -> Any:
            try:
                # Results are fetched several at once, so cancelling one must not interrupt that.
                return await asyncio.shield(remote)
            except asyncio.CancelledError:
                remote.release()
                raise

        return asyncio.run_coroutine_threadsafe(fetch(), self._client.loop.asyncio_loop)


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int, Callable[[], None]]]:
    """With the number of batches that it can play at once, and a check that it still has workers."""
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


def _require_workers(client: Any, address: str) -> None:
    """One that is starting, or starting again, is given some time."""
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise RoundkeeperError(f"The Dask cluster at '{address}' has no workers.") from None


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
