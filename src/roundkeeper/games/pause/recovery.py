"""The end of a round: Aberrations return, and External Time flows back."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.dice import SIDES
from roundkeeper.games.pause.movement import find_room
from roundkeeper.games.pause.state import Fighter, Pause

RECOVERY: Final = Topic("recovery", "The roll for spare time", "P39", routine_by_post=True)

_RETURNS: Final = Event("P70", "{0} forms again out of the Break.")
_SHARED: Final = Event("P39", "Recovery: {0} ET is shared among {1}, {2} PT each.")
_TAKES_SPARE: Final = Event("P39", "{0} wins the roll for the {1} left over.", detail="The dice: {2}.")
_SPARE_STAYS: Final = Event("P39", "The roll is tied, and {0} stays in ET.", detail="The dice: {1}.")
_CAPPED: Final = Event("P40", "Recovery stops at starting PT, so {0} stays in ET.")


def return_aberrations(pause: Pause, table: Table) -> None:
    """While the Break is open, none is gone for good (P65)."""
    for fighter in pause.fighters.values():
        if fighter.fallen and 0 < fighter.returns_in_round <= pause.round and fighter.present():
            if not revive(pause, fighter):
                continue
            fighter.damage = 0
            table.say(_RETURNS, fighter)


def revive(pause: Pause, fighter: Fighter) -> bool:
    """False if the map has no room for it."""
    square = find_room(pause, fighter.at, fighter)
    if pause.grid is not None and not pause.grid.is_floor(square):
        return False
    fighter.at = square
    fighter.fallen = False
    fighter.returns_in_round = fighter.lock_out_tests = 0
    return True


def recover_time(pause: Pause, table: Table) -> None:
    """Share External Time out evenly; one roll-off takes whatever is left."""
    active = pause.active()
    if not active or not pause.external_time:
        return
    share, spare = divmod(pause.external_time, len(active))
    table.say(_SHARED, pause.external_time, len(active), share)
    for fighter in active:
        _recover(pause, fighter, share)
    unclaimed = 0
    if spare and _anyone_has_room(pause, active):
        unclaimed = _roll_for_spare(pause, table, active, spare)
    if pause.external_time > unclaimed:
        table.say(_CAPPED, pause.external_time - unclaimed)


def _room(pause: Pause, fighter: Fighter) -> int:
    if pause.settings.recovery_capped:
        return max(0, fighter.sheet.starting_time - fighter.personal_time)
    return pause.external_time


def _anyone_has_room(pause: Pause, active: list[Fighter]) -> bool:
    return not pause.settings.recovery_capped or any(_room(pause, fighter) for fighter in active)


def _recover(pause: Pause, fighter: Fighter, time: int) -> None:
    time = min(time, _room(pause, fighter))
    fighter.personal_time += time
    pause.external_time -= time


def _roll_for_spare(pause: Pause, table: Table, active: list[Fighter], spare: int) -> int:
    """The highest roll takes it all, and then the higher PER. Gives what a tie leaves unclaimed."""
    faces = table.die_each(active, SIDES, RECOVERY)
    winner, best, tied = active[0], (0, 0), False
    for fighter, face in zip(active, faces):  # noqa: B905 (`strict` defeats the compiler's fast loop)
        rank = (face, fighter.sheet.perception)
        if rank[0] > best[0] or (rank[0] == best[0] and rank[1] >= best[1]):
            winner, best, tied = fighter, rank, rank == best
    rolls = [f"{one.name} {faces[index]}" for index, one in enumerate(active)] if table.listening else None
    if tied:
        table.say(_SPARE_STAYS, spare, rolls)
        return spare
    table.say(_TAKES_SPARE, winner, spare, rolls)
    _recover(pause, winner, spare)
    return 0
