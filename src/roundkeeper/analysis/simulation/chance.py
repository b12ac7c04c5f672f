"""A chance estimated by counting, with its 95% interval."""

from dataclasses import dataclass
from math import sqrt

Z_95 = 1.959964


@dataclass(frozen=True)
class Chance:
    """The interval is Wilson's, which stays honest near 0 and 1."""

    count: int
    fights: int

    @property
    def rate(self) -> float:
        return self.count / self.fights

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        spread = self.count * (1 - self.rate) + Z_95**2 / 4
        return Z_95 * sqrt(spread) / (self.fights + Z_95**2)

    @property
    def _centre(self) -> float:
        return (self.count + Z_95**2 / 2) / (self.fights + Z_95**2)

    @property
    def low(self) -> float:
        return self._centre - self.margin if self.count else 0.0

    @property
    def high(self) -> float:
        return self._centre + self.margin if self.count < self.fights else 1.0

    @property
    def interval(self) -> str:
        return f"{100 * self.low:.1f} to {self.high:.1%}"

    def as_json(self) -> dict[str, float]:
        return {"chance": round(self.rate, 5), "low": round(self.low, 5), "high": round(self.high, 5)}
