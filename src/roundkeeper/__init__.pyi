from .engine.errors import (
    Ambiguous as Ambiguous,
    Illegal as Illegal,
    Malformed as Malformed,
    NotFound as NotFound,
    RoundkeeperError as RoundkeeperError,
)
from .engine.views import GM as GM, SPECTATOR as SPECTATOR, Viewer as Viewer
from .files import (
    Encounter as Encounter,
    InvalidFile as InvalidFile,
    encounter_from_data as encounter_from_data,
    load_encounter as load_encounter,
)
from .live.controls import Control as Control
from .live.errors import Forbidden as Forbidden, Stale as Stale
from .fight import Fight as Fight, export_fight as export_fight, import_fight as import_fight
from .live.records import Edit as Edit, Reply as Reply
from .store.database import Database as Database, StorageError as StorageError
