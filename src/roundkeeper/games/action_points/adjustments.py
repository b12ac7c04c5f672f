"""Adjustments until Reset, and long-term effects."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.catalogue import Adjustment, Effect
from roundkeeper.games.action_points.state import PHASES, Battle, Fighter, Running

_NO_REPEAT: Final = Event("A19", "{0} has that adjustment already, and repeats do not add up.")


def adjust(
    fight: Battle, table: Table, fighter: Fighter, adjustments: tuple[Adjustment, ...], source: str
) -> None:
    if not fight.settings.adjustments_stack:
        if source in fighter.adjusted_by:
            table.say(_NO_REPEAT, fighter)
            return
        fighter.adjusted_by.append(source)
    for adjustment in adjustments:
        PHASES.adjust(table, fighter, adjustment.stat, adjustment.amount)


def begin_effect(table: Table, bearer: Fighter, effect: Effect, turns: int = 0, source: str = "") -> None:
    """With `turns` 0 it lasts as long as the effect usually does."""
    turns = turns or effect.turns
    running = bearer.running(effect.name)
    if running is None:
        bearer.effects.append(Running(turns, source, effect))
        bearer.recount()
        table.say(PHASES.affected, bearer, effect.name, turns)
    else:
        PHASES.dose_again(table, bearer, running, effect.name, turns)


def end_effect(table: Table, bearer: Fighter, name: str) -> None:
    if bearer.running(name) is not None:
        bearer.effects = [running for running in bearer.effects if running.effect.name != name]
        bearer.recount()
        table.say(PHASES.ends, bearer, name)
