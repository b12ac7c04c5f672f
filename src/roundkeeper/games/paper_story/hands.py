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
_TIE: Final = 1e-12
_SAFEST_FIRST: Final = (3, 2, 1, 5, 4)

_EXPECTED: Final[dict[Hand, float]] = {}
_BEST: Final[dict[Hand, int]] = {}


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


def expected_grade(hand: Hand) -> float:
    """With the best nudges from here on."""
    if hand[1] < 0:
        return 0.0
    hand = _merged(hand)
    if hand[0] > 2 and _is_safe(hand):
        # Nothing can be lost any more, and each pair of Successes is one Grade.
        pairs = (hand[0] - 1) // 2
        fewer: Hand = (
            hand[0] - 2 * pairs,
            hand[1],
            hand[2],
            hand[3],
            hand[4],
            hand[5],
            hand[6],
            hand[7],
            hand[8],
        )
        return pairs + expected_grade(fewer)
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


def best_nudge(hand: Hand) -> int:
    """The face to nudge for the highest expected Grade, or 0 to stop."""
    hand = _merged(hand)
    known = _BEST.get(hand)
    if known is not None:
        return known
    best, highest = 0, float(grade_of(hand[0]))
    for face in _SAFEST_FIRST:
        if showing(hand, face):
            expected = expected_grade(nudged(hand, face))
            if expected > highest + _TIE:
                best, highest = face, expected
    _BEST[hand] = best
    return best


def simple_nudge(hand: Hand) -> int:
    """For pools too large to solve: the cheapest Successes, then 6s while one more die is no danger."""
    for face in _SAFEST_FIRST:
        within_reach = hand[3] >= (4 if face < 4 else 6) - face
        if showing(hand, face) and within_reach and (face < 4 or hand[1] > 0):
            return face
    return 0


def opening_hands(dice: int, nudges: int) -> dict[Hand, float]:
    hands: dict[Hand, float] = {(0, 0, dice, nudges, 0, 0, 0, 0, 0): 1.0}
    for _ in range(dice):
        rolled: dict[Hand, float] = {}
        for hand, chance in hands.items():
            for face in range(1, 7):
                after = added(hand, face)
                rolled[after] = rolled.get(after, 0.0) + chance / 6
        hands = rolled
    return hands


def play_out(hands: dict[Hand, float]) -> dict[int, float]:
    """The chance of each number of Successes, and of CRITICAL, with the best nudges."""
    results: dict[int, float] = {}
    # Every transition leads to a later layer, so each hand has its whole chance before it moves on.
    layers: dict[tuple[int, int, int], dict[Hand, float]] = {}
    for hand, chance in hands.items():
        _file(layers, results, hand, chance)
    while layers:
        for hand, chance in layers.pop(max(layers)).items():
            if hand[2]:
                for face in range(1, 7) if chance > _NEGLIGIBLE else range(0):
                    _file(layers, results, added(hand, face), chance / 6)
            elif best_nudge(hand):
                _file(layers, results, nudged(hand, best_nudge(hand)), chance)
            else:
                results[hand[0]] = results.get(hand[0], 0.0) + chance
    return results


def _file(
    layers: dict[tuple[int, int, int], dict[Hand, float]],
    results: dict[int, float],
    hand: Hand,
    chance: float,
) -> None:
    if hand[1] < 0:
        results[CRITICAL] = results.get(CRITICAL, 0.0) + chance
    else:
        hand = _merged(hand)
        layer = layers.setdefault((hand[3], hand[2], -hand[0]), {})
        layer[hand] = layer.get(hand, 0.0) + chance
