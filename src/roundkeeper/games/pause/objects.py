"""Handling and throwing objects."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Destinations, Option
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import NOWHERE, distance, square_name
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.attacks import opponents, roll_to_hit, sight_refusal, target_refusal
from roundkeeper.games.pause.costs import action_surcharge, buy_dice, known_defence, priced_roll
from roundkeeper.games.pause.dice import SIDES, modifier, roll_unopposed
from roundkeeper.games.pause.health import LIGHT, MODERATE
from roundkeeper.games.pause.movement import taken_squares
from roundkeeper.games.pause.state import Fighter, Pause, Thing

HANDLE_COST: Final = 2
THROW: Final = "throw"
"""A throw's action is this and the object's id."""
_HANDLE_TARGET: Final = 6
_THROW_COST: Final = 3
_THROW_TARGET: Final = 6
_THROW_BAND: Final = 3
"""15 ft, in squares."""
_LOOSE_ID: Final = "@loose"

_HANDLE: Final = Topic("handle", "Handling an object", "P44")
_THROW: Final = Topic("throw", "Throwing for distance", "P51")

_HANDLES: Final = Event("P44", "{0} takes hold of {1} with {2} PT.")
_HANDLED: Final = Event("P44", "{0} frees {1} from the frozen world.", success=True)
_PUT_DOWN: Final = Event("P44", "{0} puts it on {1}.", show={1: square_name})
_STUCK: Final = Event("P44", "It will not budge.")
_THROWS: Final = Event("P51", "{0} throws {1} at {2} with {3} PT.")
_FALLS_SHORT: Final = Event("P51", "The throw falls short.")
_CARRIES: Final = Event("P51", "The throw has the distance, and {0} rolls again for accuracy.")


def _things(pause: Pause, fighter: Fighter) -> dict[str, Thing]:
    """Where an encounter lists no objects, what lies about is the Coordinator's call: one is at hand."""
    return pause.things or {_LOOSE_ID: Thing(_LOOSE_ID, "a loose object", fighter.at)}


def _reach_refusal(fighter: Fighter, thing: Thing) -> Refusal | None:
    return Refusal("P44", f"{thing.name} is not adjacent.") if distance(fighter.at, thing.at) > 1 else None


def _throw_terms(thrower: Fighter, thing: Thing, target: Fighter) -> tuple[int, int]:
    """The cost and the target number."""
    further_bands = max(0, distance(thrower.at, target.at) - 1) // _THROW_BAND
    return _THROW_COST + further_bands + int(thing.heavy), min(SIDES, _THROW_TARGET + further_bands)


def object_options(pause: Pause, fighter: Fighter) -> list[Option]:
    things = _things(pause, fighter).values()
    options = [_handle_option(pause, fighter, thing) for thing in things]
    return options + [
        _throw_option(pause, fighter, thing, target)
        for thing in things
        for target in opponents(pause, fighter)
    ]


def _handle_option(pause: Pause, fighter: Fighter, thing: Thing) -> Option:
    option = Option("handle", "Handle", "P44", thing.id, thing.name, "Object", note=f"TN {_HANDLE_TARGET}")
    option.refusal = _reach_refusal(fighter, thing)
    if pause.grid is not None and pause.things and option.refusal is None:
        taken = taken_squares(pause, fighter)
        squares = [square for square in pause.grid.within(fighter.at, 1) if square not in taken]
        option.destinations = Destinations(squares, "P44", "It can be put only on a free square within 5 ft.")
    own = modifier(pause.settings, fighter.sheet.strength)
    return priced_roll(pause, fighter, option, HANDLE_COST, action_surcharge(pause, fighter), own)


def _throw_option(pause: Pause, thrower: Fighter, thing: Thing, target: Fighter) -> Option:
    cost, target_number = _throw_terms(thrower, thing, target)
    option = Option(THROW + thing.id, f"Throw {thing.name}", "P51", target.id, target.name, "Object")
    option.aliases = ["throw"] if distance(thrower.at, thing.at) <= 1 else []
    option.note = f"TN {target_number}"
    option.refusal = (
        _reach_refusal(thrower, thing) or target_refusal(target) or sight_refusal(pause, thrower, target)
    )
    aim = modifier(pause.settings, thrower.sheet.agility)
    heave = modifier(pause.settings, thrower.sheet.strength)
    defence = known_defence(pause, thrower, target, target.sheet.health)
    return priced_roll(pause, thrower, option, cost, action_surcharge(pause, thrower), aim, defence, 0, heave)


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
    cost, target_number = _throw_terms(thrower, thing, target)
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
    if pause.grid is not None:
        thing.at = pause.grid.nearest_free(target.at, taken_squares(pause, thrower))
    damage = MODERATE if thing.heavy else LIGHT
    roll_to_hit(pause, table, thrower, target, dice, target_number, thrower.sheet.agility, damage)
