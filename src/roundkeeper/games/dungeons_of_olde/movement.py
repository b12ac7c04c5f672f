"""Free Steps (D19), Stepping and Running (D20), and the other movements."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.flood import DIRECTIONS
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import ANY_LENGTH, NOWHERE, Square, square_name
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.budget import pay, price
from roundkeeper.games.dungeons_of_olde.catalogue import (
    BLINDED,
    DAZED,
    DEFENSE,
    FINESSE,
    FREE_STEPS,
    RESTRAINED,
    ROOTED,
)
from roundkeeper.games.dungeons_of_olde.checks import balance, named_roll, passes, stat_roll
from roundkeeper.games.dungeons_of_olde.conditions import lower
from roundkeeper.games.dungeons_of_olde.edition import CLAMBERING, RUNNING, STEPPING, STILL, Act
from roundkeeper.games.dungeons_of_olde.editions import CLIMB, LEAP, MOST_AP_ON_MOVING, RISE, STAND
from roundkeeper.games.dungeons_of_olde.health import EASY, MODERATE
from roundkeeper.games.dungeons_of_olde.paths import route, route_toward
from roundkeeper.games.dungeons_of_olde.skills import TUMBLE
from roundkeeper.games.dungeons_of_olde.state import KNEELING, PHASES, PRONE, UPRIGHT, Crisis, Fighter

MOVE: Final = "move"
STEP: Final = "step"
RUN: Final = "run"
POSTURES: Final = {"prone": PRONE, "kneeling": KNEELING}

_FOOTING: Final = Topic("footing", "Footing", "D48")
_TUMBLING: Final = Topic("tumbling", "Tumble", "D55")
_LEVELS: Final = Topic("levels", "Climbing", "D22", judged=True)

_FREE: Final = Event("D19", "{0} takes {1:Free Step|Free Steps}{2}; the AP counter turns red.")
_STEPS: Final = Event("D20", "{0} Steps {1:square|squares}{2} for {3} AP.")
_RUNS: Final = Event("D20", "{0} Runs {1:square|squares}{2} for {3} AP.")
_NO_WAY: Final = Event("D21", "{0} finds no way nearer to {1}.")
_TRIPS: Final = Event("D48", "{0} trips blindly, and falls prone.")


def can_walk(fight: Crisis, who: Fighter) -> bool:
    return who.posture == UPRIGHT and not (
        who.hindrances & (ROOTED | RESTRAINED) or fight.gait or fight.reloaded
    )


def _within_pace(fight: Crisis, who: Fighter, squares: int) -> int:
    """The dazed move a square in a Round."""
    return min(squares, 1 - fight.squares_moved) if who.hindrances & DAZED else squares


def free_steps(fight: Crisis, who: Fighter) -> int:
    """Those that it can take now."""
    if not who.free_steps_green or fight.freed or not can_walk(fight, who):
        return 0
    return _within_pace(fight, who, max(0, who.track(FREE_STEPS)))


def longest_move(fight: Crisis, who: Fighter, gait: int, free: int) -> int:
    """In squares, with that many Free Steps and then all the AP that it may spend at that gait."""
    if not can_walk(fight, who):
        return 0
    ap = min(who.ap, MOST_AP_ON_MOVING)
    return _within_pace(fight, who, free + (2 * ap if gait == RUNNING and fight.edition().runs else ap))


def move_cost(gait: int, squares: int) -> int:
    return (squares + 1) // 2 if gait == RUNNING else squares


def safest_gait(fight: Crisis, who: Fighter, squares: int, free: int) -> int:
    if squares <= free:
        return STILL
    return STEPPING if squares <= longest_move(fight, who, STEPPING, free) else RUNNING


def walk(fight: Crisis, table: Table, who: Fighter, path: list[Square], free: int, gait: int) -> None:
    """The first of the path as Free Steps, and the rest at that gait."""
    if free:
        pay(fight, who, 0)
        fight.freed, who.free_steps_green = True, False
        _cover(fight, table, who, path[:free], _FREE, 0)
    if len(path) > free and who.posture == UPRIGHT:
        cost = move_cost(gait, len(path) - free)
        pay(fight, who, cost)
        fight.gait = gait
        _cover(fight, table, who, path[free:], _RUNS if gait == RUNNING else _STEPS, cost)
        if gait == RUNNING:
            PHASES.adjust(table, who, DEFENSE, -cost)


def _cover(fight: Crisis, table: Table, who: Fighter, path: list[Square], told: Event, cost: int) -> None:
    trips = False
    if who.hindrances & BLINDED and fight.squares_moved <= 1 < fight.squares_moved + len(path):
        trips = not passes(table, who, stat_roll(fight, who, FINESSE, balance(fight, who)), EASY, _FOOTING)
    squares = 2 - fight.squares_moved if trips else len(path)
    who.at = path[squares - 1]
    fight.squares_moved += squares
    if table.listening:
        table.say(told, who, squares, "" if fight.grid is None else f" to {square_name(who.at)}", cost)
    if trips:
        lower(who, PRONE)
        table.say(_TRIPS, who)


def take_move(fight: Crisis, table: Table, who: Fighter, move: Move) -> None:
    """To a square, toward someone, or without a map just so many squares."""
    if fight.grid is None:
        path = [NOWHERE] * move.amount
    elif move.target:
        path = route_toward(fight, who, fight.fighters[move.target], 1)[: move.amount]
    else:
        path = route(fight, who, move.square, 0, ANY_LENGTH)
    if not path:
        table.say(_NO_WAY, who, fight.fighters[move.target])
    elif move.action == MOVE:
        free = min(len(path), free_steps(fight, who))
        walk(fight, table, who, path, free, safest_gait(fight, who, len(path), free))
    else:
        walk(fight, table, who, path, 0, RUNNING if move.action == RUN else STEPPING)


def rising(fight: Crisis, who: Fighter) -> Act:
    return fight.edition().acts[STAND if who.posture == PRONE else RISE]


def landings(fight: Crisis, who: Fighter) -> list[Square]:
    """Where a Leap over a neighbour could end (D58)."""
    grid, taken, found = fight.grid, fight.taken_squares(who), list[Square]()
    if who.span > 1:
        return found  # It would come down on whomever it leapt.
    small = [one.at for one in fight.fighters.values() if one.span == 1 and one.standing()]
    for across, down in DIRECTIONS:
        over, beyond = (who.at[0] + across, who.at[1] + down), (who.at[0] + 2 * across, who.at[1] + 2 * down)
        if grid is not None and over in small and grid.is_free(beyond, taken):
            found += [] if grid.cuts_corner(who.at, over) or grid.cuts_corner(over, beyond) else [beyond]
    return found


def clamber(fight: Crisis, table: Table, who: Fighter, act: Act, move: Move) -> None:
    """Climb, Leap, Drop or Rise."""
    cost = price(who, act)
    if 0 <= act.tumbled < cost and TUMBLE in who.sheet.skills:
        cost = (
            act.tumbled if passes(table, who, named_roll(fight, who, TUMBLE), MODERATE, _TUMBLING) else cost
        )
    pay(fight, who, cost)
    fight.gait = CLAMBERING
    if act.key == CLIMB:
        table.say(Event(act.rule, "{0} climbs one level for {1} AP."), who, cost)
        leave_to_gm(
            table, _LEVELS, f"{who.name} climbs one level. The map has none, so move the token if need be."
        )
    elif act.key == LEAP:
        who.at = move.square
        table.say(Event(act.rule, "{0} leaps to {1} for {2} AP."), who, square_name(who.at), cost)
    elif act.key in (RISE, STAND):
        who.posture = UPRIGHT
        table.say(Event(act.rule, "{0} rises for {1} AP."), who, cost)
    else:
        drop(table, who, act, move.target, cost)


def drop(table: Table, who: Fighter, act: Act, posture: str, cost: int) -> None:
    lower(who, POSTURES[posture])
    table.say(Event(act.rule, "{0} is now {1}, for {2} AP."), who, posture, cost)
