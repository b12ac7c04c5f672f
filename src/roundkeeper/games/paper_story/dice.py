"""The Nudge roll: a pool of d6 that explode on a 6, and a Stat's worth of nudges."""

import re
from typing import Final

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.options import Allotment, Move, Option, Slot
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Check, Table
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story import hands
from roundkeeper.games.paper_story.hands import CRITICAL, Hand
from roundkeeper.games.paper_story.terms import GRADE_NAMES, SP_USE, grade_name, grade_of
from roundkeeper.games.paper_story.topics import NUDGE, TRY_AGAIN

SIDES: Final = 6
RETRIED: Final = 1000
"""Added to a check's result for each Try Again that was spent on it."""

_STATED: Final = re.compile(r"([0-9]{1,4})\s*(s|success|successes|grade|grades)")
_BEST: Final = Move("best")
_KEEP: Final = Move("keep")
_SOLVED: Final[dict[tuple[int, int], dict[int, float]]] = {}

_ROLLS: Final = Event("S5", "{0} rolls {1}.", sides=SIDES)
_ADDS: Final = Event("S5", "A 6 adds a die: {1}.", sides=SIDES)
_NUDGES: Final = Event("S6", "{0} nudges the dice to {1}.", sides=SIDES)
_TRIES_AGAIN: Final = Event("S17", "{0} spends 5 SP to Try Again, and now has {1}.", sides=SIDES)
_CAPPED: Final = Event("S5", "The roll stops at {1} dice.")


class NudgeQuestion(Question):
    def __init__(self, who: Combatant, faces: list[int], hand: Hand, exact: bool) -> None:
        super().__init__(who, NUDGE)
        self.faces = faces
        self.hand = hand
        self.exact = exact

    def prompt(self) -> str:
        so_far = f"{counted(self.hand[0], 'Success', 'Successes')} ({grade_name(grade_of(self.hand[0]))})"
        return f"{so_far}, with {counted(self.hand[3], 'nudge')} left. Nudge a die?"

    def dice(self) -> tuple[list[int], int]:
        return list(self.faces), SIDES

    def options(self) -> list[Option]:
        best = hands.best_nudge(self.hand) if self.exact else hands.simple_nudge(self.hand)
        faces = [face for face in range(1, SIDES) if face in self.faces]
        return [
            Option("best", "Best nudges", "S6", aliases=["best", "auto"]),
            *[
                Option("nudge", "Nudge", "S6", str(face), f"a {face}", note=self._note(face, best), face=face)
                for face in faces
            ],
            Option("keep", "Keep", "S6", note="" if best else "best", aliases=["stop", "done", "no"]),
        ]

    def _note(self, face: int, best: int) -> str:
        notes = ["best"] if face == best else []
        after = hands.nudged(self.hand, face)
        if self.exact:
            notes.append(f"expect {hands.expected_grade(after):.2f} Grades")
        if face == 5 or (face == 4 and after[3]):
            at_six = after if face == 5 else hands.nudged(after, 5)
            # Too large a pool is told only of the very next die.
            risk = hands.play_out({at_six: 1.0}).get(CRITICAL, 0.0) if self.exact else int(not at_six[1]) / 6
            notes.append(f"going for a 6 risks a Critical Failure: {risk:.0%}")
        return ", ".join(notes)

    def suggest(self) -> Move:
        return _BEST


class TryAgainQuestion(Question):
    def __init__(self, who: Combatant, faces: list[int], doomed: bool) -> None:
        super().__init__(who, TRY_AGAIN)
        self.faces = faces
        self.doomed = doomed

    def prompt(self) -> str:
        return f"{'That would be a Critical Failure. ' if self.doomed else ''}Try Again?"

    def dice(self) -> tuple[list[int], int]:
        return list(self.faces), SIDES

    def options(self) -> list[Option]:
        faces = [face for face in range(1, SIDES) if face in self.faces]
        slots = [Slot(str(face), f"{face}s", self.faces.count(face)) for face in faces]
        again = Option("again", "Try Again", "S17", cost=f"{SP_USE} SP", aliases=["yes", "reroll"])
        again.note = "the dice that you name, or else all below 4"
        again.allotment = Allotment(len(self.faces), slots, "S17")
        return [Option("keep", "Keep", "S17", aliases=["no"]), again]

    def suggest(self) -> Move:
        return Move("again") if self.doomed else _KEEP


class NudgeCheck(Check):
    """Its result is the Grade, or with `counting` the Successes; CRITICAL for a Critical Failure."""

    def __init__(self, dice: int, nudges: int, retries: int = 0, counting: bool = False) -> None:
        self.dice = min(dice, MOST_DICE)
        self.nudges = nudges
        self.retries = retries
        self.counting = counting

    def _budget(self) -> int:
        return self.nudges if self.dice > 0 else 0

    def _is_exact(self) -> bool:
        return self.dice <= hands.EXACT_DICE and self._budget() <= hands.EXACT_NUDGES

    def _result(self, successes: int) -> int:
        if successes == CRITICAL:
            return CRITICAL
        kept = max(0, successes + min(0, self.dice))
        return kept if self.counting else grade_of(kept)

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        opening = max(1, self.dice)
        faces = table.roll(who, opening, SIDES, why)
        table.say(_ROLLS, who, faces)
        hand = hands.hand_of(faces, self._budget())
        retried, asking, untouched = 0, True, True
        while True:
            doomed = hand[1] < 0
            if (
                retried < self.retries
                and (doomed or untouched)
                and _try_again(table, who, why, faces, doomed)
            ):
                retried += 1
                hand = hands.hand_of(faces, hand[3], len(faces) - opening)
                continue
            untouched = False
            if doomed:
                return CRITICAL + retried * RETRIED
            if hand[2]:
                if len(faces) >= MOST_DICE:
                    table.say(_CAPPED, who, MOST_DICE)
                    break
                extra = table.roll(who, 1, SIDES, why)
                table.say(_ADDS, who, extra)
                faces.append(extra[0])
                hand = hands.added(hand, extra[0])
                continue
            hand, asking = self._nudge(table, who, faces, hand, asking)
            if not hand[2]:
                break
        return self._result(hand[0]) + retried * RETRIED

    def _nudge(
        self, table: Table, who: Combatant, faces: list[int], hand: Hand, asking: bool
    ) -> tuple[Hand, bool]:
        """Nudge until a die is owed or the roller stops. Also gives whether to go on asking."""
        exact, before = self._is_exact(), hand[3]
        while not hand[2] and hands.can_gain(hand):
            move = table.ask(NudgeQuestion(who, faces, hand, exact)) if asking else _BEST
            if move.action == "best":
                asking = False
                face = hands.best_nudge(hand) if exact else hands.simple_nudge(hand)
            else:
                face = int(move.target or "0")
            if not face:
                break
            faces[faces.index(face)] = face + 1
            hand = hands.nudged(hand, face)
            if asking:
                table.say(_NUDGES, who, faces)
                before = hand[3]
        if hand[3] < before:
            table.say(_NUDGES, who, faces)
        return hand, asking

    def key(self) -> tuple[int, ...]:
        return (self.dice, self._budget(), self.retries, int(self.counting))

    def describe(self) -> str:
        if self.dice > 0:
            return f"{self.dice}d{SIDES} with {counted(self.nudges, 'nudge')}"
        loss = f", less {counted(-self.dice, 'Success', 'Successes')}" if self.dice else ""
        return f"1d{SIDES} with no nudges{loss}"

    def terms(self) -> dict[str, tuple[int, int]]:
        return {"dice": (-MOST_DICE, MOST_DICE), "nudges": (0, MOST_DICE)}

    def _of_grade(self, grade: int) -> int:
        return max(grade, 2 * grade - 2) if self.counting else grade

    def results(self) -> dict[str, int]:
        words = {name.lower(): self._of_grade(grade) for grade, name in enumerate(GRADE_NAMES)}
        return words | {"critical failure": CRITICAL, "fail": 0, "miss": 0, "fumble": CRITICAL}

    def read_result(self, text: str) -> int | None:
        stated = _STATED.fullmatch(text.strip().lower())
        if stated is None:
            return super().read_result(text)
        number = int(stated[1])
        if number > MOST_DICE:
            raise Malformed(f"A roll has at most {MOST_DICE} dice.")
        if stated[2].startswith("g"):
            return self._of_grade(number)
        return number if self.counting else grade_of(number)

    def name_result(self, result: int) -> str:
        result = without_retries(result)
        if result == CRITICAL:
            return "critical failure"
        return counted(result, "success", "successes") if self.counting else grade_name(result).lower()

    def outcome(self, result: int) -> str:
        result = max(0, without_retries(result))
        return str(grade_of(result) if self.counting else result)

    def solve(self) -> dict[int, float] | None:
        if self.retries or not self._is_exact():
            return None
        pool = (max(1, self.dice), self._budget())
        if pool not in _SOLVED:
            _SOLVED[pool] = hands.play_out(hands.opening_hands(pool[0], pool[1]))
        results: dict[int, float] = {}
        for successes, chance in sorted(_SOLVED[pool].items()):
            results[self._result(successes)] = results.get(self._result(successes), 0.0) + chance
        return results


def without_retries(result: int) -> int:
    return (result - CRITICAL) % RETRIED + CRITICAL


def _try_again(table: Table, who: Combatant, why: Topic, faces: list[int], doomed: bool) -> bool:
    move = table.ask(TryAgainQuestion(who, faces, doomed))
    chosen = [int(face) for face, count in move.shares.items() for _ in range(count)]
    chosen = chosen or [face for face in faces if face < 4]
    if move.action == "keep" or not chosen:
        return False
    for face in chosen:
        faces.remove(face)
    faces.extend(table.roll(who, len(chosen), SIDES, why))
    table.say(_TRIES_AGAIN, who, faces)
    return True
