"""Being told to stop: by `kill`, by a service manager, or by the terminal's closing."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def stopping_in_order() -> Iterator[None]:
    """Such a signal unwinds the command, which closes the database, and only then ends the process."""
    # One that is ignored, as under `nohup`, stays so.
    watched = [number for number in _SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    received: list[int] = []

    def unwind(number: int, _: object) -> None:
        received.append(number)
        if (
            len(received) == 1
        ):  # A terminal that closes sends two, and the second would cut the tidying short.
            sys.exit(128 + number)

    def restore() -> None:
        for number in watched:
            signal.signal(number, signal.SIG_DFL)

    for number in watched:
        signal.signal(number, unwind)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=restore)
    try:
        yield
    finally:
        restore()
        if received:
            with suppress(OSError):
                sys.stdout.flush()
            signal.raise_signal(received[0])
