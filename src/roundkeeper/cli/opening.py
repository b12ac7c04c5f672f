"""Opening the user's own database, for the commands that need it. The rest start sooner without."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from roundkeeper.service.service import Service


@contextmanager
def home(to_read: bool = False) -> Iterator["Service"]:
    """`to_read` works on a disk that cannot be written, too."""
    from roundkeeper.service.service import Service
    from roundkeeper.store.database import Database

    with Database.at_home_to_read() if to_read else Database.at_home() as database:
        yield Service(database)
