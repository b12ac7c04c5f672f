"""The powers that a bot has a use for, sorted out once for each sheet."""

from typing import Final

from roundkeeper.games.pause.domains import powers_of
from roundkeeper.games.pause.state import CRIT, HARM, HEAL, TRAVEL, Catalogue, Fighter, Pause, Power, Sheet

_MOST_REMEMBERED: Final = 1000


class Repertoire:
    def __init__(self, sheet: Sheet, catalogue: Catalogue, powers: list[Power]) -> None:
        # Holding the sheet keeps its id from being used again.
        self.sheet = sheet
        self.catalogue = catalogue
        self.harms = [power for power in powers if power.effect in (HARM, CRIT)]
        self.has_cheap_harm = any(power.rank == 1 for power in self.harms)
        self.cures = [power for power in powers if power.effect == HEAL]
        self.leaps = [power for power in powers if power.effect == TRAVEL]


_NONE: Final = Repertoire(Sheet(), Catalogue(), [])
_BY_SHEET: Final[dict[int, Repertoire]] = {}


def repertoire(pause: Pause, me: Fighter) -> Repertoire:
    sheet = me.sheet
    if len(sheet.domains) == 0:
        return _NONE
    known = _BY_SHEET.get(id(sheet))
    if known is None or known.catalogue is not pause.catalogue:
        if len(_BY_SHEET) >= _MOST_REMEMBERED:
            _BY_SHEET.clear()
        known = _BY_SHEET[id(sheet)] = Repertoire(sheet, pause.catalogue, powers_of(pause, me))
    return known
