"""Runs tabletop role-playing combat by the rules.

The names here, with `roundkeeper.engine` and `roundkeeper.testing` for those who write a game, are the
public API. Each is imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from roundkeeper.engine.errors import Ambiguous, Illegal, Malformed, NotFound, RoundkeeperError
    from roundkeeper.engine.views import GM, SPECTATOR, Viewer
    from roundkeeper.files import Encounter, InvalidFile, encounter_from_data, load_encounter
    from roundkeeper.live.archive import export_fight, import_fight
    from roundkeeper.live.controls import Control
    from roundkeeper.live.errors import Forbidden, Stale
    from roundkeeper.live.fight import Fight
    from roundkeeper.live.records import Edit, Reply
    from roundkeeper.store.database import Database, StorageError

__all__ = [
    "GM",
    "SPECTATOR",
    "Ambiguous",
    "Control",
    "Database",
    "Edit",
    "Encounter",
    "Fight",
    "Forbidden",
    "Illegal",
    "InvalidFile",
    "Malformed",
    "NotFound",
    "Reply",
    "RoundkeeperError",
    "Stale",
    "StorageError",
    "Viewer",
    "encounter_from_data",
    "export_fight",
    "import_fight",
    "load_encounter",
]

_HOMES = (
    "engine.errors",
    "engine.views",
    "live.errors",
    "store.database",
    "files",
    "live.fight",
    "live.archive",
)


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in _HOMES:
            module = import_module(f"{__name__}.{home}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
