"""Walking and running."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.large_paths import way_for_the_large
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Destinations, Option, Route
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.squares import (
    ANY_LENGTH,
    NOWHERE,
    Square,
    apart,
    crowding,
    distance,
    footprint,
    gap_between,
    square_name,
    step_toward,
)
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.costs import dice_rolled, movement_surcharge, pay, priced, priced_roll
from roundkeeper.games.pause.dice import FAILURE, SUCCESS, PoolCheck, critical_rule
from roundkeeper.games.pause.state import BREAK_ID, FEET_PER_SQUARE, Fighter, Pause

WALK_COST: Final = 1
WALK_SQUARES: Final = 3
RUN_COST: Final = 2
_RUN_TARGET: Final = 5
_RUN_SQUARES: Final = [0, 3, 6, 9]
"""For a critical failure, a failure, a success and a critical success."""

_RUN: Final = Topic("run", "Running", "P41")
_RUN_TO: Final = Topic("run-to", "Where to run", "P43")
_ALREADY_MOVED: Final = Refusal("P43", "There is one move in a turn, and it has been taken.")
_MOVED_THIS_ROUND: Final = Refusal("P91", "There is one move in a round. Wait for the next.")
_HEMMED_IN: Final = Refusal("P43", "There is no free square in reach.")

_WALKS: Final = Event("P41", "{0} walks up to 15 ft.")
_WALKS_TO: Final = Event("P41", "{0} walks to {1}.", show={1: square_name})
_RUNS: Final = Event("P41", "{0} runs with {1} PT.")
_GOOD_RUN: Final = Event("P42", "A {1}: {0} can go {2} ft.", success=True)
_POOR_RUN: Final = Event("P42", "A {1}: {0} can go {2} ft.")
_RUNS_TO: Final = Event("P43", "{0} runs to {1}.", show={1: square_name})
_STAYS_PUT: Final = Event("P43", "{0} stays on {1}.", show={1: square_name})


def blocked_squares(pause: Pause, mover: Fighter) -> list[Square]:
    """Enemies and the Break cannot be passed."""
    squares: list[Square] = []
    for other in pause.fighters.values():
        if other.side != mover.side and _takes_room(other):
            if other.span == 1:
                squares.append(other.at)
            else:
                squares += footprint(other.at, other.span)
    if pause.break_shows():
        squares.append(pause.the_break.at)
    return squares


def allied_squares(pause: Pause, mover: Fighter) -> list[Square]:
    """Allies can be passed, but not stood on."""
    squares: list[Square] = []
    for other in pause.fighters.values():
        if other is not mover and other.side == mover.side and _takes_room(other):
            if other.span == 1:
                squares.append(other.at)
            else:
                squares += footprint(other.at, other.span)
    return squares


def taken_squares(pause: Pause, mover: Fighter) -> list[Square]:
    return blocked_squares(pause, mover) + allied_squares(pause, mover)


def _takes_room(fighter: Fighter) -> bool:
    return not (fighter.fallen or fighter.hidden or fighter.removed)


def find_room(pause: Pause, wish: Square, mover: Fighter) -> Square:
    return (
        NOWHERE
        if pause.grid is None
        else pause.grid.nearest_free(wish, taken_squares(pause, mover), mover.span)
    )


def head_for(pause: Pause, mover: Fighter, goal: Square, squares: int, goal_span: int = 1) -> Square:
    """Where going up to `squares` toward the goal ends."""
    if pause.grid is None:
        return NOWHERE
    blocked, allies = blocked_squares(pause, mover), allied_squares(pause, mover)
    if mover.span == 1 and goal_span == 1:
        return pause.grid.approach(mover.at, goal, squares, blocked, allies)
    path = way_for_the_large(
        pause.grid, (mover.at, mover.span), [(goal, goal_span)], 1, ANY_LENGTH, blocked, allies
    )
    closed = crowding(allies, mover.span)
    stops = [square for square in path[:squares] if square not in closed]
    return stops[-1] if stops else mover.at


def span_of(pause: Pause, mark: str) -> int:
    return pause.fighters[mark].span if mark in pause.fighters else 1


def _toward(pause: Pause, mover: Fighter, mark: str, squares: int) -> Square:
    return head_for(pause, mover, _landmark(pause, mark), squares, span_of(pause, mark))


def route_toward(pause: Pause, mover: Fighter, mark: str, runs: bool) -> Route | None:
    grid, squares = pause.grid, _RUN_SQUARES[SUCCESS] if runs else WALK_SQUARES
    if grid is None:
        return None
    end = _toward(pause, mover, mark, squares)
    flood = grid.room_for(mover.span).flood(mover.at, crowding(blocked_squares(pause, mover), mover.span))
    while flood.spread(squares):
        if flood.square() == end:
            return Route(tuple(flood.path_to(end)), proviso="on a success" if runs else "")
    return None


def destinations(pause: Pause, mover: Fighter, squares: int) -> Destinations | None:
    if pause.grid is None:
        return None
    allies = crowding(allied_squares(pause, mover), mover.span)
    reason = f"That is not a free square within {squares * FEET_PER_SQUARE} ft by an open way."
    return Destinations(stops(pause, mover, squares), "P43", reason, through=allies)


def stops(pause: Pause, mover: Fighter, squares: int) -> list[Square]:
    if pause.grid is None:
        return []
    allies = crowding(allied_squares(pause, mover), mover.span)
    return pause.grid.stops(mover.at, squares, blocked_squares(pause, mover), allies, mover.span)


def is_hemmed_in(pause: Pause, mover: Fighter) -> bool:
    """Whether a walk could end nowhere but where it began."""
    beside: list[Square] = []
    for one in pause.fighters.values():
        if apart(one.at, mover.at, one.span) == 1 and _takes_room(one):
            beside += [one.at] if one.span == 1 else footprint(one.at, one.span)
    if pause.break_shows():
        beside.append(pause.the_break.at)
    if pause.grid is None or (mover.span == 1 and pause.grid.has_room_beside(mover.at, beside)):
        return False
    return not stops(pause, mover, WALK_SQUARES)


def landmarks(pause: Pause, mover: Fighter) -> list[tuple[str, str, Square]]:
    """What there is to head for, as ids, names and squares. The Break is the likeliest, and comes first."""
    if pause.grid is None:
        return []
    marks = [(BREAK_ID, "the Break", pause.the_break.at)] if pause.break_shows() else []
    marks += [(other.id, other.name, other.at) for other in pause.fighters.values() if _takes_room(other)]
    marks += [
        (thing.id, thing.name, thing.at) for thing in pause.unfogged(pause.things | pause.places).values()
    ]
    return [
        mark
        for mark in marks
        if gap_between(pause.grid, mover.at, mark[2], mover.span, span_of(pause, mark[0])) > 1
    ]


def _landmark(pause: Pause, mark: str) -> Square:
    if mark == BREAK_ID:
        return pause.the_break.at
    thing = pause.things.get(mark) or pause.places.get(mark)
    return pause.fighters[mark].at if thing is None else thing.at


def movement_options(pause: Pause, mover: Fighter) -> list[Option]:
    """Each way of moving is offered to a square of the player's choice, and toward each landmark."""
    surcharge = movement_surcharge(pause, mover)
    moved = (_MOVED_THIS_ROUND if pause.scene else _ALREADY_MOVED) if pause.has_moved(mover) else None
    steps = None if moved else destinations(pause, mover, WALK_SQUARES)
    walks, runs = [], []
    for mark, name, _ in [("", "", NOWHERE), *landmarks(pause, mover)]:
        walk = Option("walk", "Walk", "P41", mark, name, "Move", note="15 ft", aliases=["move", "go"])
        if moved:
            walk.refusal = moved
        elif steps is not None and not steps.squares:
            walk.refusal = _HEMMED_IN
        elif mark and not _gets_anywhere(pause, mover, mark, steps):
            walk.refusal = Refusal("P43", f"A walk gets no nearer to {name}.")
        walk.destinations = None if mark else steps
        walks.append(priced(pause, mover, walk, WALK_COST, surcharge))
        run = Option("run", "Run", "P41", mark, name, "Move", note="30 ft, TN 5")
        run.refusal = moved
        runs.append(priced_roll(pause, mover, run, RUN_COST, surcharge))
    return walks + runs


def _gets_anywhere(pause: Pause, mover: Fighter, mark: str, steps: Destinations | None) -> bool:
    """Whether a walk toward the goal leaves its square. An open step that way saves a search."""
    is_plain = mover.span == 1 and span_of(pause, mark) == 1
    if is_plain and steps is not None and step_toward(mover.at, _landmark(pause, mark)) in steps.squares:
        return True
    return _toward(pause, mover, mark, WALK_SQUARES) != mover.at


def walk(pause: Pause, table: Table, mover: Fighter, move: Move) -> None:
    if pay(pause, table, mover, WALK_COST + movement_surcharge(pause, mover)):
        walk_as_chosen(pause, table, mover, move, WALK_SQUARES)


def walk_as_chosen(pause: Pause, table: Table, mover: Fighter, move: Move, squares: int) -> None:
    goal = _toward(pause, mover, move.target, squares) if move.target else move.square
    walk_to(pause, table, mover, goal)


def walk_to(pause: Pause, table: Table, mover: Fighter, square: Square) -> None:
    pause.moved_this_turn = True
    mover.at = square
    if pause.grid is None:
        table.say(_WALKS, mover)
    else:
        table.say(_WALKS_TO, mover, square)


def run(pause: Pause, table: Table, mover: Fighter, move: Move) -> None:
    """The run is rolled first, and then the square is chosen."""
    surcharge = movement_surcharge(pause, mover)
    if not pay(pause, table, mover, move.amount + surcharge):
        return
    pause.moved_this_turn = True
    table.say(_RUNS, mover, move.amount)
    dice = dice_rolled(pause, RUN_COST, move.amount, surcharge)
    check = PoolCheck(pause.settings, dice, _RUN_TARGET, 0, 0, critical_rule(pause.settings))
    result = table.check(mover, check, _RUN)
    squares = _RUN_SQUARES[result]
    if table.listening:
        event = _GOOD_RUN if result > FAILURE else _POOR_RUN
        table.say(event, mover, check.name_result(result), squares * FEET_PER_SQUARE)
    if pause.grid is None or not squares:
        return
    start = mover.at
    if move.target:
        mover.at = _toward(pause, mover, move.target, squares)
    else:
        mover.at = _ask_where(pause, table, mover, squares)
    table.say(_RUNS_TO if distance(start, mover.at) else _STAYS_PUT, mover, mover.at)


def _ask_where(pause: Pause, table: Table, mover: Fighter, squares: int) -> Square:
    options = [Option("stay", "Stay put", "P43")]
    ends = destinations(pause, mover, squares)
    if ends is not None and ends.squares:
        options.insert(0, Option("run", "Run", "P43", kind="Move", aliases=["move", "go"], destinations=ends))
    prompt = f"Where does {mover.name} run? Up to {squares * FEET_PER_SQUARE} ft."
    answer = table.ask(Choice(mover, _RUN_TO, prompt, options, Move("stay")))
    return mover.at if answer.action == "stay" else answer.square
