"""What the results of single fights and of arcs have in common."""

from typing import Any

from roundkeeper.analysis.simulation import verdict
from roundkeeper.analysis.simulation.chance import Chance
from roundkeeper.engine.state import PARTY


class Estimate:
    progress: float

    @property
    def outcomes(self) -> dict[str, Chance]:
        raise NotImplementedError

    @property
    def losses(self) -> Chance:
        raise NotImplementedError

    @property
    def complete(self) -> bool:
        return self.progress >= 1

    @property
    def win(self) -> Chance:
        return self.outcomes[PARTY]

    @property
    def grade(self) -> str:
        """`easy`, `fair`, `hard`, `deadly`, `hopeless` or `stalemate`."""
        return verdict.grade(self.outcomes, self.losses)

    def _method(self, unit: str, seed: int | str) -> str:
        played, stopped = self.win.fights, "" if self.complete else ", stopped early"
        return f"{played:,} {unit}{'s' * (played > 1)}{stopped}, seed {seed}"

    def _odds_as_json(self) -> dict[str, Any]:
        return {
            "complete": self.complete,
            "outcomes": {name: chance.count for name, chance in self.outcomes.items()},
            "chances": {name: chance.as_json() for name, chance in self.outcomes.items()},
            "losses": self.losses.as_json(),
            "grade": self.grade,
        }
