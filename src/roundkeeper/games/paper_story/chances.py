"""The bots' feel for the dice. Solving a pool exactly would take longer than a thousand fights."""

from math import exp
from typing import Final

from roundkeeper.games.paper_story.checks import pool, stat
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import STAT_OF, least_successes

_BARRING_CRITICALS: Final = 96


class Chances:
    """Of a check's Grades, in percent."""

    def __init__(self, reaching: list[int]) -> None:
        self._reaching = reaching
        """Nice, Good and so on, for as long as there is any chance."""
        self.top = len(reaching)
        self.mean = sum(reaching)

    def at_least(self, grade: int) -> int:
        return 100 if grade <= 0 else self._reaching[grade - 1] if grade <= self.top else 0

    def exactly(self, grade: int) -> int:
        return self.at_least(grade) - self.at_least(grade + 1)


_KNOWN: Final[dict[int, Chances]] = {}
_MOST: Final = 30


def _fitted(dice: int, nudges: int) -> Chances:
    """A logistic curve about the usual number of Successes."""
    usual = 0.6 * dice + min(nudges, 3 * dice) * min(0.6, 0.27 + 0.05 * dice) if dice else 0.55
    spread = 0.4 + 0.08 * dice
    reaching: list[int] = []
    while True:
        short = least_successes(len(reaching) + 1) - 0.5 - usual
        chance = round(_BARRING_CRITICALS / (1 + exp(short / spread)))
        if chance < 3:
            return Chances(reaching)
        reaching.append(chance)


def chances_of(story: Story, who: Fighter, skill: str, purpose: str = "", more_dice: int = 0) -> Chances:
    if not who.is_player():
        return Chances([100] * who.minion_grade)
    dice = max(0, min(_MOST, pool(story, who, skill, purpose) + more_dice))
    nudges = min(_MOST, stat(story, who, STAT_OF[skill]))
    key = dice * (_MOST + 1) + nudges
    known = _KNOWN.get(key)
    if known is None:
        known = _KNOWN[key] = _fitted(dice, nudges)
    return known
