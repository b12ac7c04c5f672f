"""What the GM asks of balancing, and how a line-up measures up to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from roundkeeper.analysis.balancing.search import Estimate
from roundkeeper.analysis.simulation import Result
from roundkeeper.analysis.simulation.chance import Z_95
from roundkeeper.engine.errors import RoundkeeperError

DEFAULT_TOLERANCE = 0.03

_MARGIN_IN_TOLERANCES = 0.7
"""A plan is put forward if the target is within its margin. The rest allows for luck in confirming."""


class _AsIfWins(NamedTuple):
    rate: float
    low: float
    high: float
    fights: int


def _fights_to_tell(variance: float, tolerance: float) -> int:
    return ceil(variance * (Z_95 / (_MARGIN_IN_TOLERANCES * tolerance)) ** 2)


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

    def __post_init__(self) -> None:
        if not 0.01 <= self.win <= 0.99:
            raise RoundkeeperError("The chance of winning must be from 1% to 99%, written like 0.7 or 70%.")
        if not 0.005 <= self.tolerance <= 0.25:
            raise RoundkeeperError("The tolerance must be from 0.5% to 25%, written like 0.03 or 3%.")
        if self.max_losses is not None and not 0.01 <= self.max_losses <= 0.99:
            raise RoundkeeperError("The cap on losses must be from 1% to 99%, written like 0.25 or 25%.")

    def _leeway(self, cap: float) -> float:
        """Losses are aimed this far under their cap, and may miss that by as much."""
        return min(self.tolerance, cap / 3)

    @property
    def fights(self) -> int:
        """Enough to tell whether a chance is within the tolerance."""
        for_wins, cap = _fights_to_tell(max(self.win * (1 - self.win), 0.1), self.tolerance), self.max_losses
        return for_wins if cap is None else max(for_wins, _fights_to_tell(cap * (1 - cap), self._leeway(cap)))

    def ease(self, result: Result) -> Estimate:
        """The chance of winning; or the losses on the same scale, if they leave less room to get harder."""
        cap, losses = self.max_losses, result.losses
        if cap is None or not losses.count:
            return result.win
        leeway = self._leeway(cap)
        rate, low, high = (
            self.win + (cap - leeway - share) * self.tolerance / leeway
            for share in (losses.rate, losses.high, losses.low)
        )
        return _AsIfWins(rate, low, high, losses.fights) if rate < result.win.rate else result.win

    def is_met_by(self, result: Result) -> bool:
        return self.allows(result) and self.ease(result).rate - self.win <= self.tolerance

    def allows(self, result: Result) -> bool:
        """Whether it is no harder than was asked."""
        return self.win - result.win.rate <= self.tolerance and not self.is_too_costly(result)

    def is_too_costly(self, result: Result) -> bool:
        return self.max_losses is not None and result.losses.rate >= self.max_losses
