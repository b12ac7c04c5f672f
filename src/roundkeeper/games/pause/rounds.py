"""The round: initiative, a turn each, recovery. Enemies take part as characters do (P68)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import call_reserves, enforce_round_cap
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.initiative import roll_initiative
from roundkeeper.games.pause.lock_out import complete_unlocking, lock_out_if_spent, resist_lock_out
from roundkeeper.games.pause.movement import find_room
from roundkeeper.games.pause.recovery import recover_time, return_aberrations
from roundkeeper.games.pause.state import BETWEEN_TURNS, INITIATIVE, TURN, Pause
from roundkeeper.games.pause.turn import act

ROUND: Final = Event("P34", "Round {0}", heading=True)
_OVERRUN: Final = Event("P2", "No character is left to mend the Break. The enemies win.", heading=True)


def step(pause: Pause, table: Table) -> None:
    if pause.phase == TURN:
        fighter = pause.fighters[pause.current]
        if not (fighter.standing() and act(pause, table, fighter)):
            end_turn(pause)
    elif pause.phase == INITIATIVE:
        _begin_round(pause, table)
    elif pause.yet_to_act:
        _begin_turn(pause, table)
    else:
        _end_round(pause, table)
    end_if_overrun(pause, table)


def _begin_round(pause: Pause, table: Table) -> None:
    pause.round += 1
    table.say(ROUND, pause.round)
    complete_unlocking(pause, table, pause.round)
    roll_initiative(pause, table)
    pause.phase = BETWEEN_TURNS


def _begin_turn(pause: Pause, table: Table) -> None:
    fighter = pause.fighters[pause.yet_to_act.pop(0)]
    if fighter.standing():
        pause.phase, pause.current = TURN, fighter.id
        pause.moved_this_turn = pause.acted_this_turn = False
        resist_lock_out(pause, table, fighter)


def end_turn(pause: Pause) -> None:
    pause.have_acted.append(pause.current)
    pause.phase, pause.current = BETWEEN_TURNS, ""


def _end_round(pause: Pause, table: Table) -> None:
    close_round(pause, table)
    if not pause.outcome:
        enforce_round_cap(pause, table, pause.settings.max_rounds, "P40")
        pause.phase, pause.have_acted = INITIATIVE, []


def close_round(pause: Pause, table: Table) -> None:
    for fighter in pause.fighters.values():
        fighter.braced = False
        lock_out_if_spent(pause, table, fighter, round_is_over=True)
    end_if_overrun(pause, table)
    if not pause.outcome:
        return_aberrations(pause, table)
        recover_time(pause, table)


def end_if_overrun(pause: Pause, table: Table) -> None:
    if pause.outcome or _party_stands(pause):
        return
    for reserve in call_reserves(pause, table, PARTY):
        fighter = pause.fighters[reserve.id]
        fighter.at = find_room(pause, fighter.at, fighter)
        lock_out_if_spent(pause, table, fighter)
    if not _party_stands(pause):
        pause.outcome = ENEMIES
        table.say(_OVERRUN)


def _party_stands(pause: Pause) -> bool:
    for fighter in pause.fighters.values():  # noqa: SIM110 (this runs at every step, and `any` is far slower)
        if fighter.side == PARTY and fighter.standing():
            return True
    return False
