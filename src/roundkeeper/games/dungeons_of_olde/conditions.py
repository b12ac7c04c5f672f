"""Conditions and other long-term effects (D48), and postures."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.catalogue import Effect
from roundkeeper.games.dungeons_of_olde.state import PHASES, Fighter, Running

_PERSISTS: Final = Event("D48", "{0} is {1}[[ until a Brawn or Nerve Check reaches CR {2}]].")
_LASTS: Final = Event("D48", "{0} is {1}.")


def begin_effect(
    table: Table, bearer: Fighter, effect: Effect, turns: int, challenge: int = 0, source: str = ""
) -> None:
    """It lasts for the `turns`, or until a Check reaches the `challenge`; with neither, for the fight."""
    running = bearer.running(effect.name)
    if running is not None and turns and running.turns:
        PHASES.dose_again(table, bearer, running, effect.name, turns)
        return
    if running is None:
        running = Running(turns, source, effect, challenge)
        bearer.effects.append(running)
        bearer.recount()
    elif not turns:
        # The longer of the two is kept.
        is_permanent = not (running.turns or running.challenge) or not challenge
        running.turns, running.challenge = 0, 0 if is_permanent else max(challenge, running.challenge)
    if running.turns:
        table.say(PHASES.affected, bearer, effect.name, running.turns)
    else:
        table.say(_PERSISTS if running.challenge else _LASTS, bearer, effect.name, running.challenge)


def end_effect(table: Table, bearer: Fighter, name: str) -> None:
    if bearer.running(name) is not None:
        bearer.effects = [running for running in bearer.effects if running.effect.name != name]
        bearer.recount()
        table.say(PHASES.ends, bearer, name)


def end_hindrance(table: Table, bearer: Fighter, hindrance: int) -> None:
    for running in list(bearer.effects):
        if running.effect.hindrances & hindrance:
            end_effect(table, bearer, running.effect.name)


def lower(who: Fighter, posture: int) -> None:
    """Whoever leaves their feet loses this turn's Free Steps (D19)."""
    who.posture, who.free_steps_green = posture, False
