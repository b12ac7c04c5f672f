"""Opening the database, bringing it up to date, and transactions."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from threading import RLock
from time import monotonic, sleep
from typing import Any, Self

from platformdirs import user_data_path

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.store.privacy import files_of, keep_private, make_if_missing
from roundkeeper.store.upgrading import upgrade_database

_APPLICATION_ID = 0x526B7072
_FILE_NAME = "roundkeeper.sqlite"
_PATIENCE_SECONDS = 20
_OLDEST_SQLITE = (3, 30)
"""For FILTER on an aggregate, the newest thing in our SQL."""
_SETTINGS_WRITTEN_OUT = 7
"""The migration that rewrites records too, which SQL cannot do."""
_ALLOW_WRITING = "Allow writing to its folder and the files in it, or set ROUNDKEEPER_HOME to another"
_TROUBLES = {
    "SQLITE_FULL": "The disk is full. Free some space and try again",
    "SQLITE_IOERR": "The disk could not be read or written; it may be full",
    "SQLITE_READONLY": f"It is read-only. {_ALLOW_WRITING}",
    "SQLITE_CANTOPEN": f"It cannot be opened. {_ALLOW_WRITING}",
    "SQLITE_BUSY": "Another program is keeping it locked. Try again in a moment",
    "SQLITE_CORRUPT": "It is damaged. Restore a backup, or move it away to start afresh",
    "SQLITE_NOTADB": "It is damaged, or is no database. Restore a backup, or move it away to start afresh",
}


class StorageError(RoundkeeperError):
    """The database cannot be used. Whatever was being saved was not, and what was there is untouched."""


class Damaged(StorageError):
    """The database works, but what it holds makes no sense."""


class Moved(Exception):
    """A change was worked out from a revision that is no longer the latest."""


def home_folder() -> Path:
    chosen = os.environ.get("ROUNDKEEPER_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("roundkeeper", appauthor=False)


def home_file() -> Path:
    return home_folder() / _FILE_NAME


def open_at_rest(path: Path) -> sqlite3.Connection:
    """SQLite needs to write even to read, unless it is told that a file cannot change."""
    file, journal, _ = files_of(path)
    # The latest changes may be in the journal alone, and a copy without them would mislead.
    if not file.is_file() or (journal.exists() and journal.stat().st_size):
        raise sqlite3.OperationalError("its journal cannot be read")
    return sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)


def _check_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as probe, suppress(sqlite3.OperationalError):
        probe.execute("SELECT * FROM json_each('[]')")  # Before 3.38, a build had to ask for these.
        if sqlite3.sqlite_version_info >= _OLDEST_SQLITE:
            return
    raise StorageError(
        f"Roundkeeper needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, with its JSON functions. "
        f"This Python has {sqlite3.sqlite_version}: use a newer one, such as `uv python install` fetches."
    )


def _migrations() -> list[str]:
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit on its own, and a migration must be all or nothing."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


class Database:
    """One connection, which threads may share. Other processes may have the same file open."""

    def __init__(self, path: Path | None = None) -> None:
        """With no path it lives in memory, and is gone when closed."""
        self.path = path
        self._lock = RLock()
        _check_sqlite()
        if path:
            make_if_missing(Path(path))
        with self._explaining():
            self._connection = sqlite3.connect(
                path or ":memory:", timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    @classmethod
    def at_home(cls) -> Self:
        """The user's own, in `$ROUNDKEEPER_HOME` or else their data folder."""
        folder = home_folder()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(
                f"Cannot keep data in {folder}: {error.strerror}. Set ROUNDKEEPER_HOME."
            ) from None
        return cls(home_file())

    @classmethod
    def at_home_to_read(cls) -> Self:
        """On a full or read-only disk, this is a copy in memory."""
        try:
            return cls.at_home()
        except StorageError:
            copy = cls()
            if not copy._copy_from(home_file()):
                copy.close()
                raise
        return copy

    def _copy_from(self, path: Path) -> bool:
        try:
            with closing(open_at_rest(path)) as original:
                original.backup(self._connection)
            self._prepare()
        except (OSError, sqlite3.Error, StorageError):
            return False
        self.path = path
        self.execute("PRAGMA query_only = ON")
        return True

    def _prepare(self) -> None:
        migrations = _migrations()
        with self.reading():
            version = self._checked_version(len(migrations))
        if self.path:
            keep_private(Path(self.path))
        self._switch_to_wal()
        self.execute("PRAGMA synchronous = FULL")
        self.execute("PRAGMA foreign_keys = ON")
        if version == len(migrations):
            return
        with self.transaction():
            for number in range(self._checked_version(len(migrations)) + 1, len(migrations) + 1):
                for statement in _statements(migrations[number - 1]):
                    self.execute(statement)
                if number == _SETTINGS_WRITTEN_OUT:
                    upgrade_database(self.execute)
            self.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self.execute(f"PRAGMA user_version = {len(migrations)}")

    def _switch_to_wal(self) -> None:
        # SQLite does not wait for this one lock, which two programs can want as they make a new file.
        deadline = monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY" or monotonic() > deadline:
                    raise
                sleep(0.02)

    def _checked_version(self, newest: int) -> int:
        in_use = self.value("SELECT count(*) FROM sqlite_master")
        if in_use and self.value("PRAGMA application_id") != _APPLICATION_ID:
            raise StorageError(f"{self.path} is another program's database. It has been left alone.")
        version: int = self.value("PRAGMA user_version")
        if version > newest:
            raise StorageError(f"{self.path} was written by a newer Roundkeeper. Upgrade to open it.")
        return version

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            # Python's own complaint about text that is not UTF-8 has no name of SQLite's.
            unnamed = "SQLITE_CORRUPT" if isinstance(error, sqlite3.OperationalError) else ""
            trouble = _TROUBLES.get("_".join(getattr(error, "sqlite_errorname", unnamed).split("_")[:2]))
            if trouble is None:
                raise
            raise StorageError(
                f"Cannot use the database {self.path}. {trouble}. Nothing was changed."
            ) from error

    @contextmanager
    def _within(self, begin: str) -> Iterator[None]:
        with self._lock, self._explaining():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute(begin)
            try:
                yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def transaction(self) -> AbstractContextManager[None]:
        """All or nothing, and on the disk when the block ends. One inside another joins it."""
        return self._within("BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[None]:
        """Several reads that must agree with each other."""
        return self._within("BEGIN")

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run one statement, and give its rows."""
        with self._lock, self._explaining():
            return self._connection.execute(sql, parameters).fetchall()

    def change(self, sql: str, parameters: Sequence[object]) -> int:
        """Run one statement, and give how many rows it changed."""
        with self._lock, self._explaining():
            return self._connection.execute(sql, parameters).rowcount

    def insert(self, sql: str, parameters: Sequence[object]) -> str:
        """Add one row, and give its id."""
        with self._lock, self._explaining():
            return str(self._connection.execute(sql, parameters).lastrowid)

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.execute(sql, parameters)
        return rows[0][0] if rows else None

    def version(self) -> int:
        """Changes whenever any other connection commits."""
        return int(self.value("PRAGMA data_version"))

    def close(self) -> None:
        """Leaves all that was saved in the file itself, even if another connection is never closed."""
        with self._lock:
            with suppress(sqlite3.Error):  # On a full disk it stays in the journal, where it is safe.
                self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
