"""How a bot weighs a roll: its chance, and how many PT it is worth. Whole numbers keep every build alike."""

from math import comb
from typing import Final

from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.moves import Move
from roundkeeper.games.pause.attacks import BRACE_COST, BRACE_TARGET
from roundkeeper.games.pause.costs import action_surcharge, dice_rolled, least_with_a_chance, safely_spendable
from roundkeeper.games.pause.dice import SIDES, discards, lowest_success, modifier
from roundkeeper.games.pause.state import Fighter, Pause

CERTAIN: Final = 1000
LARGEST_POOL: Final = 12
_MOST_DISCARDS: Final = 4
_LONG_FIGHT: Final = 12
"""In rounds."""


def _at_least(good: int, dice: int, needed: int) -> int:
    """The chance that `good` or more of the dice reach `needed`."""
    ways = sum(
        [
            comb(dice, count) * (SIDES + 1 - needed) ** count * (needed - 1) ** (dice - count)
            for count in range(good, dice + 1)
        ]
    )
    return int(CERTAIN * ways // SIDES**dice)


_CHANCES: Final = [
    [
        [_at_least(lost + 1, dice, needed) for dice in range(LARGEST_POOL + 1)]
        for lost in range(_MOST_DISCARDS + 1)
    ]
    for needed in range(1, SIDES + 1)
]


def chance(pause: Pause, dice: int, tn: int, own: int, opposing: int) -> int:
    """Out of `CERTAIN`. Re-rolling the lowest die is as good as one more die."""
    lost = discards(own, opposing)
    if dice <= lost:
        return 0
    chances = _CHANCES[lowest_success(pause.settings, tn) - 1]
    first = chances[min(lost, _MOST_DISCARDS)][min(dice + max(0, own), LARGEST_POOL)]
    # The defender's penalty comes after every discard, so it is a fresh try.
    return first + (CERTAIN - first) * chances[0][min(max(0, -opposing), LARGEST_POOL)] // CERTAIN


def budget(pause: Pause, me: Fighter) -> int:
    """What it can put into an action and still keep the last PT."""
    return safely_spendable(me) - action_surcharge(pause, me)


def best_stake(pause: Pause, listed: int, surcharge: int, tn: int, own: int, opposing: int, most: int) -> int:
    """The PT, up to `most`, that buy the best chance for each one paid; 0 if none would have a chance.

    That is usually the fewest, since a roll that fails can be tried again.
    """
    time = least_with_a_chance(pause, listed, surcharge, discards(own, opposing))
    if not time or time > most:
        return 0
    if pause.settings.rolls_listed_cost or (not surcharge and own >= 0 >= opposing):
        return time
    dice = dice_rolled(pause, listed, time, surcharge)
    odds = chance(pause, dice, tn, own, opposing)
    while time < most:
        better = chance(pause, dice + 1, tn, own, opposing)
        if better * (time + surcharge) <= odds * (time + surcharge + 1):
            break
        time, dice, odds = time + 1, dice + 1, better
    return time


def attempt(
    pause: Pause, me: Fighter, action: str, target: str, listed: int, tn: int, score: int
) -> Move | None:
    """An action that nobody opposes, if it can be afforded."""
    surcharge, own = action_surcharge(pause, me), modifier(pause.settings, score)
    time = best_stake(pause, listed, surcharge, tn, own, 0, safely_spendable(me) - surcharge)
    return Move(action, target, time) if time else None


def may_save(pause: Pause, me: Fighter) -> bool:
    """Whether it can hold out for a better use of its PT.

    Dice are conserved, so somebody always holds as many as at the start. Late on, whoever does must spend.
    """
    return me.personal_time < me.sheet.starting_time or (
        pause.round <= _LONG_FIGHT and not pause.settings.recovery_capped
    )


def give_time_back(pause: Pause, me: Fighter, kept: int) -> Move | None:
    """With nothing better to do, spend a hoard on bracing: recovery passes it to those who need it."""
    spare = min(me.personal_time - kept - action_surcharge(pause, me), MOST_DICE - 1)
    if me.braced or spare <= 0:
        return None
    move = attempt(pause, me, "brace", "", BRACE_COST, BRACE_TARGET, me.sheet.health)
    return None if move is None else raised(pause, move, min(spare, budget(pause, me)))


def raised(pause: Pause, move: Move, time: int) -> Move:
    """The same roll with so many PT, if that is more dice."""
    if time <= move.amount or pause.settings.rolls_listed_cost:
        return move
    return Move(move.action, move.target, time)
