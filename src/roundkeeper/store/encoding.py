"""Records as the JSON that is stored."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from roundkeeper.store.database import Damaged

T = TypeVar("T")

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(kind: type[T], record: T, in_full: bool = False) -> str:
    """Most of a record's fields are empty, and are left out unless it is wanted `in_full`."""
    return adapter(kind).dump_json(record, exclude_defaults=not in_full).decode()


def from_json(kind: type[T], text: str | bytes) -> T:
    record: T = adapter(kind).validate_json(text)
    return record


@contextmanager
def decoding(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error) as error:
        advice = "Restore a backup or an export."
        raise Damaged(f"{what} is damaged, or was saved by a newer Roundkeeper. {advice}") from error
