"""Adjustments until Reset, and long-term effects."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.catalogue import STATS, Adjustment, Effect
from roundkeeper.games.action_points.state import Battle, Fighter, Running

_ADJUSTED: Final = Event("A5", "{0} has {1:+} to {2} until Reset[[: the track reads {3}]].")
_NO_REPEAT: Final = Event("A19", "{0} has that adjustment already, and repeats do not add up.")
_AFFECTED: Final = Event("A34", "{0} is under {1}[[ for {2:turn|turns}]].")
_SECOND_DOSE: Final = Event("A35", "A second dose of {1} does not stack on {0}[[: {2:turn|turns} left]].")
_ENDS: Final = Event("A34", "{1} ends for {0}.")


def adjust(
    fight: Battle, table: Table, fighter: Fighter, adjustments: tuple[Adjustment, ...], source: str
) -> None:
    if not fight.settings.adjustments_stack:
        if source in fighter.adjusted_by:
            table.say(_NO_REPEAT, fighter)
            return
        fighter.adjusted_by.append(source)
    for adjustment in adjustments:
        stat = adjustment.stat
        fighter.until_reset[stat] += adjustment.amount
        table.say(_ADJUSTED, fighter, adjustment.amount, STATS[stat], fighter.track(stat))


def begin_effect(table: Table, bearer: Fighter, effect: Effect, turns: int = 0, source: str = "") -> None:
    """With `turns` 0 it lasts as long as the effect usually does."""
    turns = turns or effect.turns
    running = bearer.running(effect.name)
    if running is None:
        bearer.effects.append(Running(effect, turns, source))
        bearer.recount()
        table.say(_AFFECTED, bearer, effect.name, turns)
    else:
        running.turns = max(running.turns, turns)
        table.say(_SECOND_DOSE, bearer, effect.name, running.turns)


def end_effect(table: Table, bearer: Fighter, name: str) -> None:
    if bearer.running(name) is not None:
        bearer.effects = [running for running in bearer.effects if running.effect.name != name]
        bearer.recount()
        table.say(_ENDS, bearer, name)
