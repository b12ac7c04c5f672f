"""Handling and throwing objects."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Destinations, Option
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import NOWHERE, Square, apart, gap_between, square_name
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.attacks import opponents, roll_to_hit, sight_refusal, target_refusal
from roundkeeper.games.pause.costs import action_surcharge, buy_dice, known_defence, priced_roll
from roundkeeper.games.pause.dice import SIDES, modifier, roll_unopposed
from roundkeeper.games.pause.health import LIGHT, MODERATE
from roundkeeper.games.pause.movement import taken_squares
from roundkeeper.games.pause.state import FEET_PER_SQUARE, Fighter, Pause, Thing

HANDLE_COST: Final = 2
THROW: Final = "throw"
"""A throw's action is this and the object's id."""
TOSS: Final = "toss"
"""The same for a throw to an ally or a square."""
_BAND: Final = "@band-"
_MOST_BANDS: Final = 10
_HANDLE_TARGET: Final = 6
_THROW_COST: Final = 3
_THROW_TARGET: Final = 6
_THROW_BAND: Final = 3
"""15 ft, in squares."""
_LOOSE_ID: Final = "@loose"

_HANDLE: Final = Topic("handle", "Handling an object", "P44")
_THROW: Final = Topic("throw", "Throwing for distance", "P51")
_AIM: Final = Topic("aim", "Throwing for accuracy", "P51")

_HANDLES: Final = Event("P44", "{0} takes hold of {1} with {2} PT.")
_HANDLED: Final = Event("P44", "{0} frees {1} from the frozen world.", success=True)
_PUT_DOWN: Final = Event("P44", "{0} puts it on {1}.", show={1: square_name})
_STUCK: Final = Event("P44", "It will not budge.")
_THROWS: Final = Event("P51", "{0} throws {1} at {2} with {3} PT.")
_TOSSES: Final = Event("P51", "{0} throws {1} to {2} with {3} PT.")
_ARRIVES: Final = Event("P51", "{0} gets {1} to {2}.", success=True)
_GOES_WIDE: Final = Event("P51", "It goes wide, and lands beside {0}.")
_FALLS_SHORT: Final = Event("P51", "The throw falls short.")
_CARRIES: Final = Event("P51", "The throw has the distance, and {0} rolls again for accuracy.")


def _things(pause: Pause, fighter: Fighter) -> dict[str, Thing]:
    """Where an encounter lists no objects, what lies about is the Coordinator's call: one is at hand."""
    return pause.unfogged(pause.things) or {_LOOSE_ID: Thing(_LOOSE_ID, "a loose object", fighter.at)}


def _reach_refusal(pause: Pause, fighter: Fighter, thing: Thing) -> Refusal | None:
    is_beside = gap_between(pause.grid, fighter.at, thing.at, fighter.span) <= 1
    return None if is_beside else Refusal("P44", f"{thing.name} is not adjacent.")


def _further_bands(thrower: Fighter, end: Square, span: int = 1) -> int:
    return max(0, apart(thrower.at, end, thrower.span, span) - 1) // _THROW_BAND


def _throw_terms(thing: Thing, further_bands: int) -> tuple[int, int]:
    """The cost and the target number."""
    return _THROW_COST + further_bands + int(thing.heavy), min(SIDES, _THROW_TARGET + further_bands)


def object_options(pause: Pause, fighter: Fighter) -> list[Option]:
    things = _things(pause, fighter).values()
    options = [_handle_option(pause, fighter, thing) for thing in things]
    for thing in things:
        options += [_throw_option(pause, fighter, thing, target) for target in opponents(pause, fighter)]
        if _reach_refusal(pause, fighter, thing) is None:
            options += _toss_options(pause, fighter, thing)
    return options


def open_squares(pause: Pause, fighter: Fighter, origin: Square, radius: int, span: int = 1) -> list[Square]:
    """Where an object could get to from the origin, and lie."""
    grid, taken = pause.grid, taken_squares(pause, fighter)
    if grid is None:
        return []
    near = grid.within(origin, radius + span - 1)
    return [one for one in near if one not in taken and grid.in_reach(origin, one, radius, span)]


def _land_beside(pause: Pause, thrower: Fighter, thing: Thing, aim: Square) -> None:
    """On the aim's own side of any wall; in a crowd, on the aim itself."""
    thing.at, nearest = aim, 3
    for square in open_squares(pause, thrower, aim, 1):
        offset = abs(square[0] - aim[0]) + abs(square[1] - aim[1])
        if 0 < offset < nearest:
            thing.at, nearest = square, offset


def _handle_option(pause: Pause, fighter: Fighter, thing: Thing) -> Option:
    option = Option("handle", "Handle", "P44", thing.id, thing.name, "Object", note=f"TN {_HANDLE_TARGET}")
    option.refusal = _reach_refusal(pause, fighter, thing)
    if pause.grid is not None and thing.id != _LOOSE_ID and option.refusal is None:
        squares = open_squares(pause, fighter, fighter.at, 1, fighter.span)
        option.destinations = Destinations(squares, "P44", "It can be put only on a free square within 5 ft.")
    own = modifier(pause.settings, fighter.sheet.strength)
    return priced_roll(pause, fighter, option, HANDLE_COST, action_surcharge(pause, fighter), own)


def _throw_option(pause: Pause, thrower: Fighter, thing: Thing, target: Fighter) -> Option:
    cost, target_number = _throw_terms(thing, _further_bands(thrower, target.at, target.span))
    option = Option(THROW + thing.id, f"Throw {thing.name}", "P51", target.id, target.name, "Object")
    option.aliases = [] if _reach_refusal(pause, thrower, thing) else ["throw"]
    option.note = f"TN {target_number}"
    option.refusal = (
        _reach_refusal(pause, thrower, thing)
        or target_refusal(target)
        or sight_refusal(pause, thrower, target)
    )
    aim = modifier(pause.settings, thrower.sheet.agility)
    heave = modifier(pause.settings, thrower.sheet.strength)
    defence = known_defence(pause, thrower, target, target.sheet.health)
    return priced_roll(pause, thrower, option, cost, action_surcharge(pause, thrower), aim, defence, 0, heave)


def _spot(further_bands: int) -> str:
    nearer = further_bands * _THROW_BAND * FEET_PER_SQUARE
    return f"a spot {nearer + FEET_PER_SQUARE} to {nearer + _THROW_BAND * FEET_PER_SQUARE} ft away"


def _toss_options(pause: Pause, thrower: Fighter, thing: Thing) -> list[Option]:
    """To each ally, and to the squares of each band of distance that can be paid for."""
    options = []
    for ally in pause.fighters.values():
        if ally is not thrower and ally.side == thrower.side and ally.present() and not ally.fallen:
            refusal = target_refusal(ally) or sight_refusal(pause, thrower, ally)
            bands = _further_bands(thrower, ally.at, ally.span)
            options.append(_toss_option(pause, thrower, thing, ally.id, ally.name, bands, refusal))
    for bands in range(_MOST_BANDS):
        reach = (bands + 1) * _THROW_BAND
        option = _toss_option(pause, thrower, thing, f"{_BAND}{bands}", _spot(bands), bands, None)
        if pause.grid is not None and option.refusal is None:
            near = open_squares(pause, thrower, thrower.at, reach, thrower.span)
            squares = [
                one
                for one in near
                if apart(thrower.at, one, thrower.span) and _further_bands(thrower, one) == bands
            ]
            reason = "That is not a free square in sight, at a distance that can be paid for."
            option.destinations = Destinations(squares, "P51", reason)
            option.refusal = None if squares else Refusal("P51", "There is no free square in sight.")
        if bands and option.refusal is not None:
            break
        options.append(option)
    return options


def _toss_option(
    pause: Pause, thrower: Fighter, thing: Thing, key: str, name: str, bands: int, refusal: Refusal | None
) -> Option:
    cost, target_number = _throw_terms(thing, bands)
    option = Option(TOSS + thing.id, f"Toss {thing.name}", "P51", key, name, "Object", refusal=refusal)
    option.note = f"TN {target_number}"
    option.aliases = ["toss", "throw to", *[f"throw {one} to" for one in [thing.name, *thing.name.split()]]]
    aim = modifier(pause.settings, thrower.sheet.agility)
    heave = modifier(pause.settings, thrower.sheet.strength)
    return priced_roll(pause, thrower, option, cost, action_surcharge(pause, thrower), aim, (0, 0), 0, heave)


def toss(pause: Pause, table: Table, thrower: Fighter, move: Move) -> None:
    """A throw that nobody defends against, and that hurts nobody."""
    thing, ally = _things(pause, thrower)[move.action.removeprefix(TOSS)], pause.fighters.get(move.target)
    aim = move.square if ally is None else ally.at
    bands = int(move.target.removeprefix(_BAND)) if ally is None else _further_bands(thrower, aim, ally.span)
    cost, target_number = _throw_terms(thing, bands)
    dice = buy_dice(pause, table, thrower, cost, move.amount)
    if not dice:
        return
    goal = ally.name if ally is not None else _spot(bands) if aim == NOWHERE else square_name(aim)
    table.say(_TOSSES, thrower, thing.name, goal, move.amount)
    settings, sheet = pause.settings, thrower.sheet
    if not roll_unopposed(settings, table, thrower, dice, target_number, sheet.strength, _THROW):
        table.say(_FALLS_SHORT)
        return
    table.say(_CARRIES, thrower)
    if roll_unopposed(settings, table, thrower, dice, target_number, sheet.agility, _AIM):
        thing.at = aim
        table.say(_ARRIVES, thrower, thing.name, goal)
    else:
        _land_beside(pause, thrower, thing, aim)
        table.say(_GOES_WIDE, goal)


def handle(pause: Pause, table: Table, fighter: Fighter, move: Move) -> None:
    thing = _things(pause, fighter)[move.target]
    dice = buy_dice(pause, table, fighter, HANDLE_COST, move.amount)
    if not dice:
        return
    table.say(_HANDLES, fighter, thing.name, move.amount)
    if not roll_unopposed(
        pause.settings, table, fighter, dice, _HANDLE_TARGET, fighter.sheet.strength, _HANDLE
    ):
        table.say(_STUCK)
        return
    table.say(_HANDLED, fighter, thing.name)
    if move.square != NOWHERE:
        thing.at = move.square
        table.say(_PUT_DOWN, fighter, thing.at)


def throw(pause: Pause, table: Table, thrower: Fighter, move: Move) -> None:
    """STR for the distance, and then as many dice again with AGI for accuracy."""
    thing = _things(pause, thrower)[move.action.removeprefix(THROW)]
    target = pause.fighters[move.target]
    cost, target_number = _throw_terms(thing, _further_bands(thrower, target.at, target.span))
    dice = buy_dice(pause, table, thrower, cost, move.amount)
    if not dice:
        return
    table.say(_THROWS, thrower, thing.name, target, move.amount)
    if not roll_unopposed(
        pause.settings, table, thrower, dice, target_number, thrower.sheet.strength, _THROW
    ):
        table.say(_FALLS_SHORT)
        return
    table.say(_CARRIES, thrower)
    _land_beside(pause, thrower, thing, target.at)
    damage = MODERATE if thing.heavy else LIGHT
    roll_to_hit(pause, table, thrower, target, dice, target_number, thrower.sheet.agility, damage)
