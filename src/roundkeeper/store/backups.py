"""Copying the whole database while it is in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import mkstemp

from roundkeeper.store.database import StorageError, home_file, open_at_rest
from roundkeeper.store.privacy import files_of, keep_private


def back_up(target: Path, replace: bool = False) -> None:
    """All or nothing. The database is not brought up to date, so the version that wrote it opens the copy."""
    source = home_file()
    try:
        _check(source, target, replace)
        keep_private(source)
        handle, name = mkstemp(prefix=".roundkeeper-", suffix=".part", dir=target.resolve().parent)
        os.close(handle)
        try:
            _copy(source, Path(name))
            Path(name).replace(target.resolve())
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot write '{target}': {error.strerror}.") from None
    except sqlite3.Error as error:
        raise StorageError(f"Cannot copy {source} to '{target}': {error}. Nothing was changed.") from None


def _check(source: Path, target: Path, replace: bool) -> None:
    if not source.is_file():
        raise StorageError(f"There is nothing to back up: {source} does not exist.")
    if target.resolve() in files_of(source) or files_of(target)[1].exists():
        raise StorageError(f"'{target}' belongs to a database that is in use. Give another name.")
    if target.exists() and not target.is_file():
        raise StorageError(f"'{target}' is not a file. Give a name such as backup.sqlite.")
    if target.exists() and not replace:
        raise StorageError(f"'{target}' exists already. Give another name, or --force to replace it.")


def _copy(source: Path, draft: Path) -> None:
    with closing(_open(source)) as original, closing(sqlite3.connect(draft)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # Reading the copy then makes no files beside it.
        # A damaged copy must not take the place of last night's good one.
        if copy.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the database is damaged")


def _open(source: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(source)
    try:
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.Error:
        connection.close()
        return open_at_rest(source)
    return connection
