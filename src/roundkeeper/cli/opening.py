"""Opening the user's own database."""

from collections.abc import Iterator
from contextlib import contextmanager

from roundkeeper.service.service import Service
from roundkeeper.store.database import Database


@contextmanager
def home(to_read: bool = False) -> Iterator[Service]:
    """`to_read` works on a disk that cannot be written, too."""
    with Database.at_home_to_read() if to_read else Database.at_home() as database:
        yield Service(database)
