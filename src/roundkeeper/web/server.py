"""Listening, and stopping cleanly."""

import errno
import gc
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import uvicorn

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.store.database import Database
from roundkeeper.web.app import create_app
from roundkeeper.web.hub import Hub
from roundkeeper.web.settings import Settings

USUAL_PORT = 8420
_SPARE_PORTS = 20


def listen(port: int | None, lan: bool) -> socket.socket:
    """With no port: the usual one, so that links outlive a restart, or else the next that is free."""
    for candidate in range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [port]:
        try:
            return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", candidate), backlog=1024)
        except OSError as error:
            trouble = (
                "another program is using it" if error.errno == errno.EADDRINUSE else "it is not allowed"
            )
    raise RoundkeeperError(f"Cannot listen on port {candidate}: {trouble}. Choose another with --port.")


def tune_interpreter() -> None:
    """For a process that does nothing but serve."""
    # Drawing makes many short-lived objects. Left alone, the collector stops every table for 100 ms.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    # After each system call the event loop waits this long for a thread that is busy with a fight.
    sys.setswitchinterval(0.001)


class Server(uvicorn.Server):
    """Give `run` the socket from `listen`."""

    def __init__(self, database: Database, settings: Settings, ready: Callable[[], None]) -> None:
        app = create_app(database, settings)
        self.hub: Hub = app.state.hub
        self._ready = ready
        # There is no access log, because addresses carry tokens.
        config = uvicorn.Config(
            app,
            access_log=False,
            log_level="warning",
            server_header=False,
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn does not know that a terminal's closing is a reason to stop."""
        hang_up = getattr(signal, "SIGHUP", None)
        in_charge = threading.current_thread() is threading.main_thread()
        with super().capture_signals(), ExitStack() as afterwards:
            if hang_up and in_charge and signal.getsignal(hang_up) != signal.SIG_IGN:
                before = signal.signal(hang_up, lambda _, frame: self.handle_exit(signal.SIGTERM, frame))
                afterwards.callback(signal.signal, hang_up, before)
            yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        for listener in sockets or ():
            # Connections inherit this. Without it a small message can wait 40 ms for the one before.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.hub.stop()
        await super().shutdown(sockets)
