"""The turn (D1): an Action Phase of Rounds, then the Reset Phase."""

from typing import Final

from roundkeeper.engine.copies import together
from roundkeeper.engine.gm import enforce_round_cap
from roundkeeper.engine.phases import highest_first, is_decided, next_go
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde import reset
from roundkeeper.games.dungeons_of_olde.catalogue import FINESSE, HIGHEST_STAT
from roundkeeper.games.dungeons_of_olde.checks import stat_roll
from roundkeeper.games.dungeons_of_olde.go import goes_on, take_part
from roundkeeper.games.dungeons_of_olde.reactions import respond
from roundkeeper.games.dungeons_of_olde.state import PHASES, Crisis, Fighter

_TIE_BREAK: Final = Topic("tie-break", "Tie-break", "D16")
_ABOVE_ANY_PENALTY: Final = 1 << 24


def step(fight: Crisis, table: Table) -> None:
    if fight.current:
        _continue_go(fight, table)
    elif fight.awaiting_ap:
        _begin_turn(fight, table)
    else:
        _begin_round(fight, table)


def _continue_go(fight: Crisis, table: Table) -> None:
    who = fight.fighters[fight.current]
    if fight.responder:
        respond(fight, table)
    elif not take_part(fight, table, who):
        next_go(fight)
        return
    if fight.acted:
        end_if_decided(fight, table)
    if not goes_on(fight, who):
        next_go(fight)


def _begin_turn(fight: Crisis, table: Table) -> None:
    if not fight.round:
        reset.open_fight(fight, table)
        end_if_decided(fight, table)
    if not fight.outcome:
        reset.set_ap_and_free_steps(fight, table)
        PHASES.begin_actions(fight)


def _begin_round(fight: Crisis, table: Table) -> None:
    able = [who for who in fight.fighters.values() if who.can_go()]
    if able and fight.stirred:
        order = _rank(fight, table, able)
        PHASES.begin_round(fight, table, together(order) if fight.settings.shared_initiative else order)
        return
    PHASES.begin_reset(fight, table, bool(able))
    reset.run_reset(fight, table)
    end_if_decided(fight, table)
    enforce_round_cap(fight, table, fight.settings.max_turns, "D7", "turns")


def _rank(fight: Crisis, table: Table, able: list[Fighter]) -> list[Fighter]:
    """By current AP, then Modified Finesse, then a Finesse Check that the program rolls (D16, D18)."""
    if len(able) == 1:
        return able

    def roll_off(tied: list[Fighter]) -> list[int]:
        return [
            _ABOVE_ANY_PENALTY + stat_roll(fight, who, FINESSE).throw(table, None, _TIE_BREAK) for who in tied
        ]

    return highest_first(
        able, [who.ap * (HIGHEST_STAT + 1) + who.modified(FINESSE) for who in able], roll_off
    )


def bring_in(fight: Crisis, table: Table, arrivals: list[Combatant]) -> None:
    fighters = [fight.fighters[who.id] for who in arrivals]
    PHASES.bring_in(fight, fighters, lambda fresh: reset.roll_for_ap(fight, table, fresh, fight.round))


def end_if_decided(fight: Crisis, table: Table) -> None:
    if is_decided(fight, fight.fighters):
        PHASES.end(fight, table, bring_in)
