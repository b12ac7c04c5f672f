"""The order of a Round."""

from typing import Final

from roundkeeper.engine.phases import highest_first
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.catalogue import FINESSE
from roundkeeper.games.action_points.state import Battle, Fighter

_TIE_BREAK: Final = Topic("tie-break", "Tie-break", "A21")
_TIE_DIE: Final = 6
_ABOVE_ANY_SCORE: Final = 1 << 28


def rank(fight: Battle, table: Table, able: list[Fighter]) -> list[Fighter]:
    order = fight.settings.order
    if order == "listed" or len(able) == 1:
        return able
    weight = _ABOVE_ANY_SCORE if order == "ap" else 0
    keys = [one.ap * weight + one.modified(FINESSE) for one in able]
    return highest_first(able, keys, lambda tied: table.roll(None, len(tied), _TIE_DIE, _TIE_BREAK))
