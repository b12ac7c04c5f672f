"""What a character can do in normal time, where nothing costs PT (P92)."""

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Destinations, Option
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.scenes import PROPOSAL
from roundkeeper.engine.squares import square_name
from roundkeeper.engine.table import Table
from roundkeeper.games.pause import breaks, domains, examining, movement, objects
from roundkeeper.games.pause.checks import trait_check
from roundkeeper.games.pause.clues import around, look_around
from roundkeeper.games.pause.dice import discards, modifier, succeeds
from roundkeeper.games.pause.powers import power_name
from roundkeeper.games.pause.state import DELAY, HASTEN, Fighter, Pause, Thing

_STROLL = 20
"""In squares. It keeps the choice small on a large map."""

_LOOKS_ABOUT = Event("P92", "{0} looks about.")
_EXAMINES = Event("P92", "{0} examines {1}.")
_MOVES = Event("P92", "{0} moves {1} to {2}.", show={2: square_name})
_TRIES = Event("P92", "{0} tries {1} on {2}.", show={1: power_name})
_NO_DOMAIN = Event("P92", "The Domain does not answer in normal time.")


def options(pause: Pause, who: Fighter) -> list[Option]:
    found = _searches(pause, who) + _walks(pause, who) + _handlings(pause, who)
    for power in domains.powers_of(pause, who):
        if power.effect not in (HASTEN, DELAY):
            found += domains.aimed_options(pause, who, power)
    return found


def _searches(pause: Pause, who: Fighter) -> list[Option]:
    found = {around(pause): breaks.investigate_option(pause)}
    for sight in examining.sights(pause).values():
        found[sight.id] = option = examining.examine_option(pause, sight)
        if not (examining.is_beside(pause, who, sight) or examining.can_get_to(pause, who, sight, _STROLL)):
            option.refusal = option.refusal or Refusal("P90", f"{sight.name} is out of reach.")
    for key, option in found.items():
        if option.refusal is None and f"{who.id} {key}" in pause.tried:
            option.refusal = Refusal("P92", f"{who.name} has tried that, and noticed nothing.")
    return [*found.values(), examining.look_at_option()]


def _walks(pause: Pause, who: Fighter) -> list[Option]:
    squares = movement.destinations(pause, who, _STROLL)
    if squares is None or not squares.squares:
        return []
    return [
        Option(
            "walk", "Walk", "P92", mark, name, "Move", aliases=["go"], destinations=None if mark else squares
        )
        for mark, name, _ in [("", "", None), *movement.landmarks(pause, who)]
    ]


def _handlings(pause: Pause, who: Fighter) -> list[Option]:
    squares = objects.open_squares(pause, who, who.at, 1, who.span)
    within_reach = Destinations(squares, "P92", "It can be put only on a free square within 5 ft.")
    return [
        Option("handle", "Handle", "P92", thing.id, thing.name, "Object", destinations=within_reach)
        for thing in pause.unfogged(pause.things).values()
        if squares and examining.is_beside(pause, who, thing)
    ]


def act(pause: Pause, table: Table, who: Fighter, move: Move) -> None:
    if move.action == "walk":
        movement.walk_as_chosen(pause, table, who, move, _STROLL)
    elif move.action == "handle":
        pause.things[move.target].at = move.square
        table.say(_MOVES, who, pause.things[move.target].name, move.square)
    elif move.action == "investigate":
        table.say(_LOOKS_ABOUT, who)
        if _notices(pause, table, who, Thing(around(pause))):
            look_around(pause, table, who)
    elif move.action in (examining.EXAMINE, examining.LOOK_AT):
        _examine(pause, table, who, examining.sight_of(pause, who, move))
    else:
        _use_domain(pause, table, who, move)
    pause.moved_this_turn = False


def _notices(pause: Pause, table: Table, who: Fighter, sight: Thing) -> bool:
    if succeeds(table, who, trait_check(pause, who, sight.trait, sight.target_number), examining.EXAMINING):
        return True
    table.say(examining.FINDS_NOTHING, who)
    pause.tried = (*pause.tried, f"{who.id} {sight.id}")
    return False


def _examine(pause: Pause, table: Table, who: Fighter, sight: Thing) -> None:
    if not examining.is_beside(pause, who, sight):
        movement.walk_to(pause, table, who, movement.head_for(pause, who, sight.at, _STROLL))
    table.say(_EXAMINES, who, sight.name)
    if _notices(pause, table, who, sight):
        examining.learn_from(pause, table, who, sight)


def _use_domain(pause: Pause, table: Table, who: Fighter, move: Move) -> None:
    """Free healing at will would make nothing of the weeks that wounds take (P86), so it needs leave."""
    power = pause.catalogue.powers[move.action]
    table.say(_TRIES, who, power, domains.name_of(pause, move.target))
    choices = [
        Option("allow", "Roll it", "P92", aliases=["yes"]),
        Option("refuse", "Not in normal time", "P92", aliases=["no"]),
    ]
    prompt = f"{who.name} tries {power_name(power)} outside a Pause. Can it work?"
    if table.ask(Choice(None, PROPOSAL, prompt, choices)).action == "refuse":
        table.say(_NO_DOMAIN)
        return
    dice = max(power.rank, 1 + discards(modifier(pause.settings, who.sheet.knowledge), 0))
    domains.roll_and_apply(pause, table, who, [move], dice)
