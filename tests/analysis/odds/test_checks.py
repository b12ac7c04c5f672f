from itertools import product

import icepool
import pytest

from roundkeeper.analysis import check_odds
from roundkeeper.engine.dice import SumCheck, parse_dice
from roundkeeper.engine.table import Check
from roundkeeper.games.pause.dice import ON_ANY_DIE, SUCCESS, PoolCheck
from roundkeeper.games.pause.state import Settings


def brute_force_success(dice, tn, attacker, defender):
    """Every roll, and every face of the one or two re-rolls, straight from the rule."""
    wins = rolls = 0
    for *faces, first, second in product(range(1, 11), repeat=dice + 2):
        for reroll, discard, new_face in (
            (attacker > 0, attacker < 0, first),
            (defender < 0, defender > 0, second),
        ):
            faces.sort()
            if faces and reroll and faces[0] < tn:
                faces[0] = new_face
            elif faces and discard:
                faces.pop()
        wins += any(face >= tn for face in faces)
        rolls += 1
    return wins / rolls


@pytest.mark.parametrize(("attacker", "defender"), list(product([-1, 0, 1], repeat=2)))
@pytest.mark.parametrize(("dice", "tn"), [(1, 6), (2, 9)])
def test_a_pool_agrees_with_brute_force(dice, tn, attacker, defender):
    odds = check_odds(PoolCheck(Settings(), dice, tn, attacker, defender))
    assert odds.chances.get(SUCCESS, 0) == pytest.approx(brute_force_success(dice, tn, attacker, defender))


@pytest.mark.parametrize("dice", [3, 8, 20])
def test_large_pools_are_exact_and_agree_with_icepool(dice):
    third_highest = icepool.d10.pool(dice)[-3]
    odds = check_odds(PoolCheck(Settings(), dice, 9, -1, 1))
    assert odds.samples == 0
    assert odds.chances[SUCCESS] == pytest.approx(float(third_highest.probability(">=", 9)), abs=1e-12)


def test_the_four_results_of_a_run():
    # Of 100 rolls of two dice at TN 5: 16 fail, 7 of them with a 1; 19 show a 10.
    odds = check_odds(PoolCheck(Settings(), 2, 5, criticals=ON_ANY_DIE))
    assert list(odds.chances.values()) == pytest.approx([0.07, 0.09, 0.65, 0.19])


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6-1", 2 @ icepool.d6 - 1),
        ("3d8 - d4 + 2", 3 @ icepool.d8 - icepool.d4 + 2),
        ("20d10", 20 @ icepool.d10),
    ],
)
def test_sums_agree_with_icepool(text, die):
    expected = {outcome: float(die.probability(outcome)) for outcome in die}
    assert check_odds(SumCheck(parse_dice(text))).chances == pytest.approx(expected)


def exploding(sides):
    return icepool.d(sides).explode(depth=36 if sides == 2 else 18)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d8!-1", lambda: 2 @ exploding(8) - 1),
        ("3d2!", lambda: 3 @ exploding(2)),
        ("d6! - 2d4! + d10", lambda: exploding(6) - 2 @ exploding(4) + icepool.d10),
        ("4d6kh3", lambda: icepool.d6.highest(4, 3)),
        ("5d10kl2 - 3d4dl1", lambda: icepool.d10.lowest(5, 2) - icepool.d4.highest(3, 2)),
        ("3d6!kh2", lambda: exploding(6).highest(3, 2)),
        ("3d6!dh1+2d6", lambda: exploding(6).lowest(3, 2) + 2 @ icepool.d6),
        ("d%", lambda: icepool.d100),
    ],
)
def test_exploding_and_kept_dice_agree_with_icepool(text, die):
    expected, found = die(), check_odds(SumCheck(parse_dice(text))).chances
    totals = {*expected, *found}
    assert sum(abs(found.get(total, 0) - float(expected.probability(total))) for total in totals) < 1e-9


class Sixes(Check):
    """A plug-in's check, which offers no short cut."""

    def __init__(self, dice, explodes=False):
        self.dice, self.explodes = dice, explodes

    def key(self):
        return (self.dice, self.explodes)

    def roll(self, table, who, why):
        sixes = table.roll(who, self.dice, 6, why).count(6)
        return sixes + (Sixes(sixes, True).roll(table, who, why) if sixes and self.explodes else 0)


def test_any_check_is_solved_by_trying_every_roll():
    assert check_odds(Sixes(2)).chances == pytest.approx({0: 25 / 36, 1: 10 / 36, 2: 1 / 36})


def test_exploding_dice_lose_less_than_a_billionth():
    odds = check_odds(Sixes(1, explodes=True))
    assert odds.samples == 0
    assert odds.chances[3] == pytest.approx(5 / 6**4, abs=1e-9)


def test_too_many_rolls_are_sampled_and_say_so():
    odds = check_odds(Sixes(12), samples=2000)
    assert odds.samples == 2000
    assert odds.chances[0] == pytest.approx((5 / 6) ** 12, abs=0.025)
