"""A database holds every link's token, so its files are their owner's alone."""

from contextlib import suppress
from pathlib import Path
from threading import Lock

_making = Lock()


def files_of(database: Path) -> list[Path]:
    """The file itself, its journal and the journal's index."""
    real = database.resolve()
    return [real.with_name(real.name + suffix) for suffix in ("", "-wal", "-shm")]


def make_if_missing(database: Path) -> None:
    """SQLite would let everyone read it. It gives the other two files the mode of this one."""
    # Closing a file drops all of a process's locks on it, so one that may be in use is never opened here.
    with _making, suppress(OSError):
        database.resolve().touch(0o600, exist_ok=False)


def keep_private(database: Path) -> None:
    for file in files_of(database):
        with suppress(OSError):  # It is not there, or its disk has no modes or is read-only.
            mode = file.stat().st_mode
            if mode & 0o077:
                file.chmod(mode & 0o700)
