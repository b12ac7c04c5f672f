"""The order of a Round."""

from typing import Final

from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.catalogue import FINESSE
from roundkeeper.games.action_points.state import Battle, Fighter

_TIE_BREAK: Final = Topic("tie-break", "Tie-break", "A21")
_TIE_DIE: Final = 6
_ABOVE_ANY_SCORE: Final = 1 << 30


def rank(fight: Battle, table: Table, able: list[Fighter]) -> list[Fighter]:
    order = fight.settings.order
    if order == "listed" or len(able) == 1:
        return able
    weight = _ABOVE_ANY_SCORE if order == "ap" else 0
    return _highest_first(table, able, [one.ap * weight + one.modified(FINESSE) for one in able])


def _highest_first(table: Table, fighters: list[Fighter], keys: list[int]) -> list[Fighter]:
    """Those with equal keys roll off, again and again if need be."""
    ranked: list[Fighter] = []
    ceiling = max(keys) + 1
    while len(ranked) < len(fighters):
        highest = 0
        for key in keys:
            if highest < key < ceiling:
                highest = key
        ceiling = highest
        tied = [fighters[index] for index in range(len(keys)) if keys[index] == highest]
        if len(tied) > 1:
            tied = _highest_first(table, tied, table.roll(None, len(tied), _TIE_DIE, _TIE_BREAK))
        ranked.extend(tied)
    return ranked
