"""Trait checks, which the Coordinator may call for in a Pause or between two (P88)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.dice import PoolCheck, succeeds
from roundkeeper.games.pause.health import critical_box
from roundkeeper.games.pause.state import Fighter, Pause

USUAL_TARGET: Final = 6
_PHYSICAL: Final = ("STR", "AGI", "HEA")

CHECK: Final = Topic("check", "A check", "P89")
_PASSES: Final = Event("P89", "{0} passes the {1} check.", success=True)
_FAILS: Final = Event("P89", "{0} fails the {1} check.")


def trait_check(pause: Pause, fighter: Fighter, trait: str, tn: int = 0, dice: int = 0) -> PoolCheck:
    """A check that costs no PT: as many dice as the score, and a penalty on the body's while critical."""
    own = -1 if trait in _PHYSICAL and critical_box(pause, fighter) else 0
    return PoolCheck(pause.settings, dice or fighter.sheet.trait(trait), tn or USUAL_TARGET, own)


def roll_check(pause: Pause, table: Table, fighter: Fighter, trait: str, tn: int, dice: int = 0) -> None:
    passed = succeeds(table, fighter, trait_check(pause, fighter, trait, tn, dice), CHECK)
    table.say(_PASSES if passed else _FAILS, fighter, trait)
