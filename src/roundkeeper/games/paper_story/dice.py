"""The Nudge roll: a pool of d6 that explode on a 6, and a Stat's worth of nudges."""

import re
from typing import Final

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Check, Table
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story import hands
from roundkeeper.games.paper_story.hands import CRITICAL
from roundkeeper.games.paper_story.state import Fighter
from roundkeeper.games.paper_story.terms import GRADE_NAMES, SP_USE, grade_name, grade_of, least_successes
from roundkeeper.games.paper_story.tray import SIDES, Glimpse, Tray

RETRIED: Final = 1000
"""Added to a check's result for each Try Again that was spent on it."""

_STATED: Final = re.compile(r"([0-9]{1,4})\s*(s|success|successes|grade|grades)")
_SOLVED: Final[dict[tuple[int, int, int], list[dict[int, float]]]] = {}


class NudgeCheck(Check):
    """Its result is the Grade, or with `counting` the Successes; CRITICAL for a Critical Failure."""

    def __init__(self, dice: int, nudges: int, retries: int = 0, counting: bool = False) -> None:
        self.dice = min(dice, MOST_DICE)
        self.nudges = nudges
        self.retries = retries
        self.counting = counting
        self.patrons: list[Fighter] | None = None
        """Allies who could pay for a Try Again. Unasked they do not, so they change no odds."""
        self.paid: list[Fighter] | None = None
        self.glimpse: Glimpse | None = None

    def _budget(self) -> int:
        """An empty pool gets no nudges (S9)."""
        return self.nudges if self.dice > 0 else 0

    def _is_exact(self) -> bool:
        return self.dice <= hands.EXACT_DICE and self._budget() <= hands.EXACT_NUDGES

    def _result(self, successes: int) -> int:
        if successes == CRITICAL:
            return CRITICAL
        kept = max(0, successes + min(0, self.dice))
        return kept if self.counting else grade_of(kept)

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        tray = Tray(table, who, why, max(1, self.dice), self._budget(), self._is_exact())
        self.glimpse = tray.glimpse
        retried = 0
        while retried < self.retries and tray.try_again(True, who):
            retried += 1
        # A Critical Failure on the opening roll has had its offer.
        accepted = tray.is_doomed()
        tray.play()
        while not accepted and tray.is_doomed() and retried < self.retries and tray.try_again(False, who):
            retried += 1
            tray.play()
        if self.patrons is not None:
            self._offer_to(self.patrons, tray)
        tray.tell()
        return self._result(CRITICAL if tray.is_doomed() else tray.hand[0]) + retried * RETRIED

    def _offer_to(self, patrons: list[Fighter], tray: Tray) -> None:
        for patron in patrons:
            for _ in range(patron.sp // SP_USE):
                if tray.hand[0] == len(tray.faces) or not tray.try_again(False, patron):
                    break
                self.paid = [patron] if self.paid is None else [*self.paid, patron]
                tray.play()

    def key(self) -> tuple[int, ...]:
        return (self.dice, self._budget(), self.retries, int(self.counting))

    def describe(self) -> str:
        if self.dice > 0:
            return f"{self.dice}d{SIDES} with {counted(self.nudges, 'nudge')}"
        loss = f", less {counted(-self.dice, 'Success', 'Successes')}" if self.dice else ""
        return f"1d{SIDES} with no nudges{loss}"

    def so_far(self) -> tuple[list[int], str]:
        return ([], "") if self.glimpse is None else (self.glimpse.faces, self.glimpse.doings)

    def terms(self) -> dict[str, tuple[int, int]]:
        return {"dice": (-MOST_DICE, MOST_DICE), "nudges": (0, MOST_DICE)}

    def _of_grade(self, grade: int) -> int:
        return least_successes(grade) if self.counting else grade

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
        if not self._is_exact():
            return None
        pool = (max(1, self.dice), self._budget(), self.retries)
        if pool not in _SOLVED:
            _SOLVED[pool] = hands.solve(pool[0], pool[1], pool[2])
        results: dict[int, float] = {}
        for retried, chances in enumerate(_SOLVED[pool]):
            for successes, chance in chances.items():
                result = self._result(successes) + retried * RETRIED
                results[result] = results.get(result, 0.0) + chance
        return results


def without_retries(result: int) -> int:
    return (result - CRITICAL) % RETRIED + CRITICAL
