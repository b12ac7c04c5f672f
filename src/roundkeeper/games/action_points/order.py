"""The order of a Round."""

from typing import Final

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
    return _highest_first(table, able, [one.ap * weight + one.modified(FINESSE) for one in able])


def _highest_first(table: Table, fighters: list[Fighter], keys: list[int]) -> list[Fighter]:
    """Those with equal keys roll off, again and again if need be."""
    ranked: list[Fighter] = []
    ceiling = -1
    while len(ranked) < len(fighters):
        highest = leader = sharing = 0
        for index, key in enumerate(keys):
            if key == highest:
                sharing += 1
            elif key > highest and (ceiling < 0 or key < ceiling):
                highest, leader, sharing = key, index, 1
        ceiling = highest
        if sharing == 1:
            ranked.append(fighters[leader])
        else:
            tied = [fighters[index] for index, key in enumerate(keys) if key == highest]
            ranked.extend(_highest_first(table, tied, table.roll(None, sharing, _TIE_DIE, _TIE_BREAK)))
    return ranked
