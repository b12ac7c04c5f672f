"""Nudging as pure transitions, shared by play and by the solver that finds the best nudges.

A hand holds only what can still matter about some dice, so that equal hands merge.
"""

from typing import Final

from roundkeeper.games.paper_story.terms import grade_of

Hand = tuple[int, int, int, int, int, int, int, int, int]
"""Successes, margin, dice owed, nudges left, then how many dice show 1, 2, 3, 4 and 5.

The margin is the dice that do not show 1 less those that do: below 0 is a Critical Failure.
"""

CRITICAL: Final = -1
EXACT_DICE: Final = 10
EXACT_NUDGES: Final = 6
_NEGLIGIBLE: Final = 1e-15
_CUT_OFF: Final = 44
"""Successes from here up are left out: under 1e-9 of the largest pool that is solved."""
_DOOMED: Final[Hand] = (0, -1, 0, 0, 0, 0, 0, 0, 0)
_TIE: Final = 1e-12
_SAFEST_FIRST: Final = (3, 2, 1, 5, 4)

_EXPECTED: Final[dict[Hand, float]] = {}
_BEST: Final[dict[int, int]] = {}
_CHANCES: Final[dict[Hand, list[float]]] = {}


def added(hand: Hand, face: int) -> Hand:
    """The hand once a die that was owed has been rolled."""
    successes, margin, owed, nudges, ones, twos, threes, fours, fives = hand
    return (
        successes + int(face >= 4),
        margin + (-1 if face == 1 else 1),
        owed - int(face < 6),
        nudges,
        ones + int(face == 1),
        twos + int(face == 2),
        threes + int(face == 3),
        fours + int(face == 4),
        fives + int(face == 5),
    )


def nudged(hand: Hand, face: int) -> Hand:
    """The hand once a die that shows `face` has been moved up by 1."""
    successes, margin, owed, nudges, ones, twos, threes, fours, fives = hand
    return (
        successes + int(face == 3),
        margin + (2 if face == 1 else 0),
        owed + int(face == 5),
        nudges - 1,
        ones - int(face == 1),
        twos + int(face == 1) - int(face == 2),
        threes + int(face == 2) - int(face == 3),
        fours + int(face == 3) - int(face == 4),
        fives + int(face == 4) - int(face == 5),
    )


def hand_of(faces: list[int], nudges: int, already_added: int = 0) -> Hand:
    hand: Hand = (0, 0, len(faces) - already_added, nudges, 0, 0, 0, 0, 0)
    for face in faces:
        hand = added(hand, face)
    return hand


def showing(hand: Hand, face: int) -> int:
    _, _, _, _, ones, twos, threes, fours, fives = hand
    return (
        ones if face == 1 else twos if face == 2 else threes if face == 3 else fours if face == 4 else fives
    )


def can_gain(hand: Hand) -> bool:
    """Whether the nudges left can take any die to a 4 or a 6."""
    _, _, _, nudges, ones, twos, threes, fours, fives = hand
    return (
        (nudges >= 1 and threes + fives > 0)
        or (nudges >= 2 and twos + fours > 0)
        or (nudges >= 3 and ones > 0)
    )


def _is_safe(hand: Hand) -> bool:
    """Each die owed and each nudge can bring at most one more 1."""
    return hand[1] >= hand[2] + hand[3]


def _merged(hand: Hand) -> Hand:
    """Forget the dice that the nudges left could never get to, and a margin beyond any danger."""
    successes, margin, owed, nudges, ones, twos, threes, fours, fives = hand
    return (
        successes,
        min(margin, owed + nudges),
        owed,
        nudges,
        min(ones, nudges // 3 if _is_safe(hand) else nudges),
        min(twos, nudges // 2),
        min(threes, nudges),
        min(fours, nudges // 2),
        min(fives, nudges),
    )


def _spare_pairs(hand: Hand) -> int:
    """Once nothing can be lost, each pair of Successes past the first is one more Grade and nothing else."""
    return (hand[0] - 1) // 2 if hand[0] > 2 and _is_safe(hand) else 0


def _without(hand: Hand, pairs: int) -> Hand:
    successes, margin, owed, nudges, ones, twos, threes, fours, fives = hand
    return (successes - 2 * pairs, margin, owed, nudges, ones, twos, threes, fours, fives)


def expected_grade(hand: Hand) -> float:
    """With the best nudges from here on."""
    if hand[1] < 0:
        return 0.0
    hand = _merged(hand)
    pairs = _spare_pairs(hand)
    if pairs:
        return pairs + expected_grade(_without(hand, pairs))
    if hand not in _EXPECTED:
        if hand[2]:
            _EXPECTED[hand] = _expected_of_next_die(hand)
        else:
            face = best_nudge(hand)
            _EXPECTED[hand] = expected_grade(nudged(hand, face)) if face else float(grade_of(hand[0]))
    return _EXPECTED[hand]


def _short_of_six(hand: Hand) -> float:
    return sum([expected_grade(added(hand, face)) for face in range(1, 6)]) / 6


def _expected_of_next_die(hand: Hand) -> float:
    if hand[0] and _is_safe(hand):
        # Two 6s lead to this very hand with one more Grade, which sums the endless run of them.
        return (_short_of_six(hand) + _short_of_six(added(hand, 6)) / 6 + 1 / 36) * 36 / 35
    return _short_of_six(hand) + expected_grade(added(hand, 6)) / 6


def _number(hand: Hand) -> int:
    """A merged hand that owes no dice, as a key far quicker than a tuple. EXACT_NUDGES fits three bits."""
    successes, margin, _, nudges, ones, twos, threes, fours, fives = hand
    dice = ones << 12 | twos << 9 | threes << 6 | fours << 3 | fives
    return successes << 21 | margin << 18 | nudges << 15 | dice


def best_nudge(hand: Hand) -> int:
    """The face to nudge for the highest expected Grade, or 0 to stop."""
    hand = _merged(hand)
    known = _BEST.get(_number(hand))
    if known is not None:
        return known
    best, highest = 0, float(grade_of(hand[0]))
    for face in _SAFEST_FIRST:
        if showing(hand, face):
            expected = expected_grade(nudged(hand, face))
            if expected > highest + _TIE:
                best, highest = face, expected
    _BEST[_number(hand)] = best
    return best


def simple_nudge(hand: Hand) -> int:
    """For pools too large to solve: the cheapest Successes, then 6s while one more die is no danger."""
    for face in _SAFEST_FIRST:
        within_reach = hand[3] >= (4 if face < 4 else 6) - face
        if showing(hand, face) and within_reach and (face < 4 or hand[1] > 0):
            return face
    return 0


def chances(hand: Hand) -> list[float]:
    """The chance of ending on each number of Successes, with the best nudges. CRITICAL's is the last."""
    if hand[1] < 0:
        return _certain(CRITICAL)
    hand = _merged(hand)
    if hand not in _CHANCES:
        pairs = _spare_pairs(hand)
        if pairs:
            shifted = [0.0] * (2 * pairs) + chances(_without(hand, pairs))
            _CHANCES[hand] = [*shifted[:_CUT_OFF], 0.0]
        elif hand[2]:
            _CHANCES[hand] = _chances_of_next_die(hand)
        else:
            face = best_nudge(hand)
            _CHANCES[hand] = chances(nudged(hand, face)) if face else _certain(hand[0])
    return _CHANCES[hand]


def _certain(result: int) -> list[float]:
    certain = [0.0] * (_CUT_OFF + 1)
    if result < _CUT_OFF:
        certain[result] = 1.0
    return certain


def _mixture(hands: list[tuple[Hand, float]]) -> list[float]:
    weights: dict[Hand, float] = {}
    for hand, weight in hands:
        hand = _DOOMED if hand[1] < 0 else _merged(hand)
        weights[hand] = weights.get(hand, 0.0) + weight
    total = [0.0] * (_CUT_OFF + 1)
    for hand, weight in weights.items():
        total = [so_far + weight * chance for so_far, chance in zip(total, chances(hand), strict=True)]
    return total


def _chances_of_next_die(hand: Hand) -> list[float]:
    if not (hand[0] and _is_safe(hand)):
        return _mixture([(added(hand, face), 1 / 6) for face in range(1, 7)])
    # As for the expected Grade, two 6s lead back to this hand with two more Successes.
    starts = [(hand, 1 / 6), (added(hand, 6), 1 / 36)]
    total = _mixture([(added(start, face), weight) for start, weight in starts for face in range(1, 6)])
    for successes in range(2, _CUT_OFF):
        total[successes] += total[successes - 2] / 36
    return total


def _rolled(hand: Hand, dice: int) -> dict[Hand, float]:
    hands = {hand: 1.0}
    for _ in range(dice):
        rolled: dict[Hand, float] = {}
        for before, chance in hands.items():
            for face in range(1, 7):
                after = added(before, face)
                rolled[after] = rolled.get(after, 0.0) + chance / 6
        hands = rolled
    return hands


def _tried_again(doomed: dict[Hand, float]) -> dict[Hand, float]:
    """What comes of rolling every die below 4 again."""
    kept: dict[tuple[Hand, int], float] = {}
    for hand, chance in doomed.items():
        successes, _, owed, nudges, ones, twos, threes, fours, fives = hand
        low = ones + twos + threes
        start = ((successes, successes, owed + low, nudges, 0, 0, 0, fours, fives), low)
        kept[start] = kept.get(start, 0.0) + chance
    hands: dict[Hand, float] = {}
    for (before, dice), weight in kept.items():
        for after, chance in _rolled(before, dice).items():
            hands[after] = hands.get(after, 0.0) + weight * chance
    return hands


def solve(dice: int, nudges: int, retries: int) -> list[dict[int, float]]:
    """The chance of each number of Successes, and of CRITICAL, after no Try Again, after one, and so on."""
    hands = _rolled((0, 0, dice, nudges, 0, 0, 0, 0, 0), dice)
    solved = []
    for retried in range(retries + 1):
        doomed = {hand: chance for hand, chance in hands.items() if hand[1] < 0 and retried < retries}
        total = _mixture([(hand, chance) for hand, chance in hands.items() if hand not in doomed])
        solved.append({one: total[one] for one in range(CRITICAL, _CUT_OFF) if total[one] > _NEGLIGIBLE})
        hands = _tried_again(doomed)
    return solved
