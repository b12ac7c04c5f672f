"""What the GM asks of balancing, and how a line-up measures up to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal, NamedTuple

from roundkeeper.analysis.simulation.chance import Z_95, Chance
from roundkeeper.engine.errors import RoundkeeperError

DEFAULT_TOLERANCE = 0.03
MOST_OFFERS = 3

_ROUGH_TOLERANCE = 0.06
_FEWEST_FIGHTS = 40


class Score(NamedTuple):
    win: Chance
    losses: Chance

    @property
    def fights(self) -> int:
        return self.win.fights


def _fights_to_tell(variance: float, margin: float) -> int:
    return ceil(variance * (Z_95 / margin) ** 2)


@dataclass(frozen=True)
class Wish:
    win: float
    """The party's chance."""
    tolerance: float = DEFAULT_TOLERANCE
    only: Literal["number", "strength"] | None = None
    keep: Sequence[str] = ()
    """The names of enemies to leave as they are."""
    max_losses: float | None = None
    """A cap on the chance of losing a character for good. To keep it, the party may win more than `win`."""
    offers: int = MOST_OFFERS
    """The most line-ups to find."""

    def __post_init__(self) -> None:
        if not 0.01 <= self.win <= 0.99:
            raise RoundkeeperError("The chance of winning must be from 1% to 99%, written like 0.7 or 70%.")
        if not 0.005 <= self.tolerance <= 0.25:
            raise RoundkeeperError("The tolerance must be from 0.5% to 25%, written like 0.03 or 3%.")
        if self.max_losses is not None and not 0.01 <= self.max_losses <= 0.99:
            raise RoundkeeperError("The cap on losses must be from 1% to 99%, written like 0.25 or 25%.")
        if not 1 <= self.offers <= MOST_OFFERS:
            raise RoundkeeperError(f"The number of line-ups to offer must be from 1 to {MOST_OFFERS}.")

    def roughly(self) -> "Wish":
        """For the line-ups after the first, which then take as little as a quarter of the fights."""
        return replace(self, tolerance=max(self.tolerance, min(2 * self.tolerance, _ROUGH_TOLERANCE)))

    @property
    def cap(self) -> str:
        return "" if self.max_losses is None else f"losses under {100 * self.max_losses:g}%"

    def excuse(self, win: float) -> str:
        """A sentence to add, if the cap is why a line-up is won so often."""
        is_capped = self.cap and win - self.win > self.tolerance
        return (
            f" It wins more than the {100 * self.win:g}% asked for, to keep {self.cap}." if is_capped else ""
        )

    def _leeway(self, cap: float) -> float:
        """Losses are aimed this far under their cap, and may miss that by as much."""
        return min(self.tolerance, cap / 3)

    @property
    def fights(self) -> int:
        """Enough for a 95% interval that reaches no further either way than the tolerance."""
        for_wins, cap = _fights_to_tell(max(self.win * (1 - self.win), 0.1), self.tolerance), self.max_losses
        for_losses = 0 if cap is None else _fights_to_tell(cap * (1 - cap), self._leeway(cap))
        return max(_FEWEST_FIGHTS, for_wins, for_losses)

    def slack(self, win: float, losses: float) -> float:
        """How much too easy that is, in tolerances: by wins, or by losses if they leave less room."""
        by_wins, cap = (win - self.win) / self.tolerance, self.max_losses
        if cap is None or not losses:
            return by_wins
        return min(by_wins, (cap - losses) / self._leeway(cap) - 1)

    def slack_of(self, score: Score) -> float:
        return self.slack(score.win.rate, score.losses.rate)

    def side_of(self, score: Score) -> int:
        """1 if it is surely too easy, -1 if surely too hard, and else 0."""
        win, losses = score
        too_easy = self.slack(win.low, losses.high if losses.count else 0) > 0
        return too_easy - (self.slack(win.high, losses.low) < 0)

    def is_met_by(self, score: Score) -> bool:
        return self.allows(score) and self.slack_of(score) <= 1

    def allows(self, score: Score) -> bool:
        """Whether it is no harder than was asked."""
        return self.win - score.win.rate <= self.tolerance and not self.is_too_costly(score.losses)

    def is_too_costly(self, losses: Chance) -> bool:
        return self.max_losses is not None and losses.rate >= self.max_losses
