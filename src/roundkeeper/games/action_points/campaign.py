"""Rests, in a fight at the GM's word or between the fights of a campaign."""

from typing import TYPE_CHECKING

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.adjustments import end_effect
from roundkeeper.games.action_points.health import heal
from roundkeeper.games.action_points.state import Battle, Fighter

if TYPE_CHECKING:
    from roundkeeper.games.action_points.sheets import Member

SHORT_REST = "Short rest"
LONG_REST = "Long rest"
RESTS = (SHORT_REST, LONG_REST)

_RESTS = Event("A39", "{0} takes a {1}.", show={1: str.lower})


def _regained(rest: str, most_health: int) -> int:
    return {SHORT_REST: (most_health + 1) // 2, LONG_REST: most_health}[rest]


def take_rest(fight: Battle, table: Table, fighter: Fighter, rest: str) -> None:
    table.say(_RESTS, fighter, rest)
    for running in list(fighter.effects):
        end_effect(table, fighter, running.effect.name)
    fighter.used_this_fight = {}
    heal(fight, table, fighter, _regained(rest, fighter.sheet.health))


def rested(member: "Member", rest: str) -> "Member":
    """A character's sheet after one of the `RESTS`."""
    wounds = max(0, min(member.wounds, member.health) - _regained(rest, member.health))
    return member.model_copy(update={"wounds": wounds, "effects": []})
