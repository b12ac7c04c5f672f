"""Investigating and mending the Break."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import gap_between
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.clues import look_around, nothing_left_around
from roundkeeper.games.pause.costs import action_surcharge, buy_dice, priced_roll
from roundkeeper.games.pause.dice import modifier, roll_unopposed
from roundkeeper.games.pause.examining import examine_options
from roundkeeper.games.pause.objects import HANDLE_COST
from roundkeeper.games.pause.state import Break, Fighter, Pause

INVESTIGATE_COST: Final = 1
INVESTIGATE_TARGET: Final = 6

_INVESTIGATE: Final = Topic("investigate", "Investigating", "P77", discovers=True)
_MEND: Final = Topic("mend", "Mending", "P76")

_NOT_FOUND: Final = Refusal("P76", "The Break has not been found.")
_NOT_UNDERSTOOD: Final = Refusal("P76", "More clues are needed first.")
_MENDED_THIS_ROUND: Final = Refusal("P76", "Only one success at mending counts in a round.")
_NOT_ADJACENT: Final = Refusal("P76", "The Break is not adjacent.")
_NEEDS_TOOLS: Final = Refusal("P23", "Mending takes an Anchor in tool mode.")
_NOTHING_TO_FIND: Final = Refusal("P77", "There is nothing more to find.")
_FOUND_THIS_ROUND: Final = Refusal("P77", "Only one find can be made in a round.")

_INVESTIGATES: Final = Event("P77", "{0} investigates with {1} PT.")
_FINDS_NOTHING: Final = Event("P77", "{0} finds nothing.")
_WORKS_ON: Final = Event("P76", "{0} works on the Break with {1} PT.")
_PROGRESS: Final = Event("P76", "The Break closes a little: {0} of {1}.", success=True)
_NO_PROGRESS: Final = Event("P76", "The Break does not yield.")
_MENDED: Final = Event("P74", "The Break is mended, and time flows again.", heading=True)
_DESTROYED: Final = Event("P71", "{0} is destroyed for good.")


def investigate_refusal(pause: Pause) -> Refusal | None:
    if nothing_left_around(pause):
        return _NOTHING_TO_FIND
    return _FOUND_THIS_ROUND if pause.the_break.investigated_in_round == pause.round_of_next_step() else None


def has_the_means(the_break: Break, fighter: Fighter) -> bool:
    """Whether it has the Domain that the cure calls for, or else an Anchor."""
    if the_break.cure_domain:
        return fighter.sheet.domains.get(the_break.cure_domain, 0) >= the_break.cure_rank
    return bool(fighter.sheet.anchor)


def mend_refusal(pause: Pause, fighter: Fighter) -> Refusal | None:
    the_break = pause.the_break
    if not the_break.is_understood():
        return _NOT_FOUND if the_break.hidden else _NOT_UNDERSTOOD
    if the_break.mended_in_round == pause.round_of_next_step():
        return _MENDED_THIS_ROUND
    if gap_between(pause.grid, fighter.at, the_break.at, fighter.span) > 1 or pause.is_fogged(the_break.at):
        return _NOT_ADJACENT
    if not the_break.cure_domain:
        return None if fighter.tool_mode and has_the_means(the_break, fighter) else _NEEDS_TOOLS
    if has_the_means(the_break, fighter):
        return None
    return Refusal("P76", f"The cure calls for {the_break.cure_domain} {the_break.cure_rank}.")


def mend_cost(the_break: Break) -> int:
    return the_break.cure_rank if the_break.cure_domain else HANDLE_COST


def break_options(pause: Pause, fighter: Fighter) -> list[Option]:
    own, surcharge = modifier(pause.settings, fighter.sheet.perception), action_surcharge(pause, fighter)
    options = [priced_roll(pause, fighter, investigate_option(pause), INVESTIGATE_COST, surcharge, own)]
    if pause.open_search or pause.scene:
        options += examine_options(pause, fighter)
    return [*options, _mend_option(pause, fighter)]


def investigate_option(pause: Pause) -> Option:
    option = Option("investigate", "Investigate", "P77", kind="Break", note=f"TN {INVESTIGATE_TARGET}")
    option.refusal, option.aliases = investigate_refusal(pause), ["search", "look"]
    return option


def _mend_option(pause: Pause, fighter: Fighter) -> Option:
    the_break = pause.the_break
    option = Option("mend", "Mend the Break", "P76", kind="Break", aliases=["mend", "fix"])
    option.refusal = mend_refusal(pause, fighter)
    if not the_break.is_understood():
        return option  # The cure, and so its price, is still a secret.
    option.note = f"TN {the_break.target_number}"
    own = modifier(pause.settings, fighter.sheet.trait(the_break.cure_trait))
    return priced_roll(pause, fighter, option, mend_cost(the_break), action_surcharge(pause, fighter), own)


def investigate(pause: Pause, table: Table, fighter: Fighter, move: Move) -> None:
    dice = buy_dice(pause, table, fighter, INVESTIGATE_COST, move.amount)
    if not dice:
        return
    table.say(_INVESTIGATES, fighter, move.amount)
    score = fighter.sheet.perception
    if not roll_unopposed(pause.settings, table, fighter, dice, INVESTIGATE_TARGET, score, _INVESTIGATE):
        table.say(_FINDS_NOTHING, fighter)
        return
    pause.the_break.investigated_in_round = pause.round_of_next_step()
    look_around(pause, table, fighter)


def mend(pause: Pause, table: Table, fighter: Fighter, move: Move) -> None:
    the_break = pause.the_break
    dice = buy_dice(pause, table, fighter, mend_cost(the_break), move.amount)
    if not dice:
        return
    table.say(_WORKS_ON, fighter, move.amount)
    score = fighter.sheet.trait(the_break.cure_trait)
    if not roll_unopposed(pause.settings, table, fighter, dice, the_break.target_number, score, _MEND):
        table.say(_NO_PROGRESS)
        return
    the_break.successes += 1
    the_break.mended_in_round = pause.round_of_next_step()
    table.say(_PROGRESS, the_break.successes, the_break.successes_needed)
    close_if_mended(pause, table)


def close_if_mended(pause: Pause, table: Table) -> None:
    if pause.outcome or pause.the_break.successes < pause.the_break.successes_needed:
        return
    pause.outcome = PARTY
    table.say(_MENDED)
    for fighter in pause.fighters.values():
        if fighter.sheet.aberration_rank and fighter.present():
            table.say(_DESTROYED, fighter)
            fighter.fallen = True
            fighter.returns_in_round = 0
            pause.external_time += fighter.personal_time
            fighter.personal_time = 0
