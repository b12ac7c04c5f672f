"""How a bot weighs a roll: its chance, and how many PT it is worth. Whole numbers keep every build alike."""

from math import comb
from typing import Final

from roundkeeper.games.pause.costs import action_surcharge, dice_rolled, least_with_a_chance, safely_spendable
from roundkeeper.games.pause.dice import SIDES, discards, lowest_success
from roundkeeper.games.pause.state import Fighter, Pause

CERTAIN: Final = 1000
_LARGEST_POOL: Final = 12
_MOST_DISCARDS: Final = 4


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
        [_at_least(lost + 1, dice, needed) for dice in range(_LARGEST_POOL + 1)]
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
    first = chances[min(lost, _MOST_DISCARDS)][min(dice + max(0, own), _LARGEST_POOL)]
    # The defender's penalty comes after every discard, so it is a fresh try.
    return first + (CERTAIN - first) * chances[0][min(max(0, -opposing), _LARGEST_POOL)] // CERTAIN


def budget(pause: Pause, me: Fighter) -> int:
    """What it can put into an action and still keep the last PT."""
    return safely_spendable(me) - action_surcharge(pause, me)


def commit(pause: Pause, me: Fighter, listed: int, wanted: int, lost: int, most: int) -> int:
    """How many PT, up to `most`, to roll so as to keep `wanted` dice after `lost` are discarded.

    0 if it cannot afford to have a chance.
    """
    least = least_with_a_chance(pause, listed, action_surcharge(pause, me), lost)
    if not least or least > most:
        return 0
    return least if pause.settings.rolls_listed_cost else max(least, min(wanted + lost, most))


def pool(pause: Pause, me: Fighter, listed: int, committed: int) -> int:
    return dice_rolled(pause, listed, committed, action_surcharge(pause, me))
