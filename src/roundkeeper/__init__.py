"""Runs tabletop role-playing combat by the rules.

The names here and in the packages `analysis`, `engine`, `files` and `testing` are the public API.
Each is imported on first use, so that the command line starts quickly.
"""

from typing import TYPE_CHECKING

from roundkeeper.engine.exports import lazy_exports

if TYPE_CHECKING:
    from roundkeeper.engine.errors import Ambiguous, Illegal, Malformed, NotFound, RoundkeeperError
    from roundkeeper.engine.views import GM, SPECTATOR, Viewer
    from roundkeeper.files import Encounter, InvalidFile, encounter_from_data, load_encounter
    from roundkeeper.live.archive import export_fight, import_fight
    from roundkeeper.live.controls import Control
    from roundkeeper.live.errors import Forbidden, Stale
    from roundkeeper.live.fight import Fight
    from roundkeeper.live.records import Edit, QueuedTurn, Reply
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
    "QueuedTurn",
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

_HOMES = "engine.errors engine.views live.errors live.records store.database files live.controls live.archive"
__getattr__ = lazy_exports(__name__, __all__, _HOMES)
