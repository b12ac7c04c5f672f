"""Rests, in a fight at the GM's word or between the fights of a campaign."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.adjustments import end_effect
from roundkeeper.games.action_points.health import heal
from roundkeeper.games.action_points.state import Battle, Fighter

SHORT_REST: Final = "Short rest"
LONG_REST: Final = "Long rest"
RESTS: Final = [SHORT_REST, LONG_REST]

_RESTS: Final = Event("A39", "{0} takes a {1}.")


def take_rest(fight: Battle, table: Table, fighter: Fighter, rest: str) -> None:
    table.say(_RESTS, fighter, rest.lower())
    for running in list(fighter.effects):
        end_effect(table, fighter, running.effect.name)
    fighter.used_this_fight = {}
    most = fighter.sheet.health
    if fighter.health < most:
        heal(fight, table, fighter, most if rest == LONG_REST else (most + 1) // 2)
