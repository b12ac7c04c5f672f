"""Examining a place, an object, or whatever else a player names.

No option, cost, roll or chance here depends on whether there is a clue to find.
"""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.squares import gap_between
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import identity
from roundkeeper.games.pause.clues import clue_saying, discover, finds, unfound
from roundkeeper.games.pause.costs import action_surcharge, dice_rolled, movement_surcharge, pay, priced_roll
from roundkeeper.games.pause.dice import modifier, roll_unopposed
from roundkeeper.games.pause.movement import WALK_COST, WALK_SQUARES, head_for, walk_to
from roundkeeper.games.pause.state import BREAK_ID, Fighter, Pause, Thing

EXAMINE: Final = "examine"
LOOK_AT: Final = "look-at"
EXAMINE_COST: Final = 1

EXAMINING: Final = Topic("examine", "Examining", "P90", discovers=True)
_RULING: Final = Topic("examine-else", "Examining what the encounter does not list", "P90", judged=True)

_EXAMINES: Final = Event("P90", "{0} examines {1} with {2} PT.")
FINDS_NOTHING: Final = Event("P90", "{0} notices nothing.")
_NOTHING_THERE: Final = Event("P90", "{0} makes sure that there is nothing to learn from it.", success=True)


def sights(pause: Pause) -> dict[str, Thing]:
    """What can be examined by name."""
    found = pause.unfogged(pause.places | pause.things)
    if pause.break_shows():
        found[BREAK_ID] = Thing(BREAK_ID, "the Break", pause.the_break.at)
    return found


def sight_of(pause: Pause, fighter: Fighter, move: Move) -> Thing:
    if move.action == EXAMINE:
        return sights(pause)[move.target]
    return Thing("", move.text.rstrip(".") or "something", fighter.at)


def is_beside(pause: Pause, fighter: Fighter, sight: Thing) -> bool:
    return gap_between(pause.grid, fighter.at, sight.at, fighter.span) <= 1


def can_get_to(pause: Pause, fighter: Fighter, sight: Thing, squares: int) -> bool:
    return gap_between(pause.grid, head_for(pause, fighter, sight.at, squares), sight.at, fighter.span) <= 1


def examine_option(pause: Pause, sight: Thing) -> Option:
    """As yet with no price, and wherever it is."""
    option = Option(EXAMINE, "Examine", "P90", sight.id, sight.name, "Clue", aliases=["inspect"])
    option.note = f"{sight.trait}, TN {sight.target_number}"
    if sight.id in pause.searched:
        option.refusal = Refusal("P90", f"There is no more to learn from {sight.name}.")
    return option


def look_at_option() -> Option:
    option = Option(LOOK_AT, "Examine something else", "P90", kind="Clue", aliases=["look at"])
    option.note, option.text_prompt = f"{Thing().trait}, TN {Thing().target_number}", "What do you examine?"
    return option


def _walk_price(pause: Pause, fighter: Fighter, sight: Thing) -> int:
    return 0 if is_beside(pause, fighter, sight) else WALK_COST + movement_surcharge(pause, fighter)


def examine_options(pause: Pause, fighter: Fighter) -> list[Option]:
    """What is within a walk is walked to first."""
    options, surcharge = [], action_surcharge(pause, fighter)
    for sight in sights(pause).values():
        option, walk = examine_option(pause, sight), _walk_price(pause, fighter, sight)
        if walk and option.refusal is None:
            if pause.has_moved(fighter) or not can_get_to(pause, fighter, sight, WALK_SQUARES):
                option.refusal, walk = Refusal("P90", f"{sight.name} is out of reach."), 0
            else:
                option.note += ", after a walk"
        own = modifier(pause.settings, fighter.sheet.trait(sight.trait))
        options.append(priced_roll(pause, fighter, option, EXAMINE_COST, surcharge, own, (0, 0), walk))
    own = modifier(pause.settings, fighter.sheet.perception)
    return [*options, priced_roll(pause, fighter, look_at_option(), EXAMINE_COST, surcharge, own)]


def examine(pause: Pause, table: Table, fighter: Fighter, move: Move) -> None:
    sight, surcharge = sight_of(pause, fighter, move), action_surcharge(pause, fighter)
    walk = _walk_price(pause, fighter, sight)
    if not pay(pause, table, fighter, move.amount + surcharge + walk):
        return
    if walk:
        walk_to(pause, table, fighter, head_for(pause, fighter, sight.at, WALK_SQUARES))
    table.say(_EXAMINES, fighter, sight.name, move.amount)
    dice, score = dice_rolled(pause, EXAMINE_COST, move.amount, surcharge), fighter.sheet.trait(sight.trait)
    if roll_unopposed(pause.settings, table, fighter, dice, sight.target_number, score, EXAMINING):
        learn_from(pause, table, fighter, sight)
    else:
        table.say(FINDS_NOTHING, fighter)


def learn_from(pause: Pause, table: Table, fighter: Fighter, sight: Thing) -> None:
    """A success finds all that is there."""
    if sight.id:
        found = [clue for clue in unfound(pause) if clue.where == sight.id]
        pause.searched = (*pause.searched, sight.id)
    else:
        text = _ask_what_is_there(pause, table, fighter, sight)
        found = [clue_saying(pause, text)] if text and identity(text) not in finds(pause) else []
    for clue in found:
        discover(pause, table, fighter, clue, sight.name)
    if not found:
        table.say(_NOTHING_THERE, fighter)


def _ask_what_is_there(pause: Pause, table: Table, fighter: Fighter, sight: Thing) -> str:
    texts = {f"clue-{index}": clue.text for index, clue in enumerate(unfound(pause))}
    options = [
        Option("nothing", "Nothing", "P90", aliases=["no"]),
        Option("write", "A new clue", "P75", aliases=["write", "new"], text_prompt="What is the clue?"),
        *[Option("find", "Find", "P75", key, text) for key, text in texts.items()],
    ]
    prompt = f"{fighter.name} succeeds in examining {sight.name}. What is there?"
    ruling = table.ask(Choice(None, _RULING, prompt, options))
    return texts.get(ruling.target, ruling.text)
