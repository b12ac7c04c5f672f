"""What balancing has found, and how that is told."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from roundkeeper.analysis.balancing.lineups import Change, Lineup
from roundkeeper.analysis.balancing.wish import Wish
from roundkeeper.analysis.simulation import Result
from roundkeeper.analysis.simulation.scenario import Seed
from roundkeeper.analysis.simulation.verdict import with_cost
from roundkeeper.engine.words import counted, percent
from roundkeeper.files import Encounter

Stage = Literal["searching", "confirming", "reached", "out of reach"]


def _points(share: float) -> str:
    return f"{100 * share:g} point{'s' * (share != 0.01)}"


@dataclass(frozen=True)
class _Played:
    lineup: Lineup
    result: Result

    @property
    def encounter(self) -> Encounter:
        return self.lineup.encounter

    @property
    def changes(self) -> list[Change]:
        return self.lineup.changes

    @property
    def _outcome(self) -> str:
        win = self.result.win
        wins = f"the party wins {win.rate:.1%} ({win.interval}) of {win.fights:,} fights on fresh seeds"
        return with_cost(self.result.scenario.game, wins, self.result.losses)

    def as_json(self) -> dict[str, Any]:
        return {
            "changes": [asdict(change) for change in self.changes],
            "win_rate": round(self.result.win.rate, 5),
            "win": self.result.win.as_json(),
            "losses": self.result.losses.as_json(),
            "grade": self.result.grade,
            "confirmation": self.result.figures(),
        }


@dataclass(frozen=True)
class Offer(_Played):
    """A line-up that has been confirmed. Its `result` is from seeds that the search never saw."""

    title: str
    wish: Wish
    fights: int
    """All that had been played by then."""

    @property
    def tolerance(self) -> float:
        """What it was confirmed to, which after the first may be wider than was asked."""
        return self.wish.tolerance

    @property
    def message(self) -> str:
        why = self.wish.excuse(self.result.win.rate)
        return f"Confirmed with a tolerance of {_points(self.tolerance)}: {self._outcome}.{why}"

    def as_json(self) -> dict[str, Any]:
        told = {"title": self.title, "message": self.message, "tolerance": self.tolerance}
        return told | {"fights": self.fights} | super().as_json()


@dataclass(frozen=True)
class Balance(_Played):
    """Once `complete`, the line-up is the first offer, or else the closest. Until then it is being tried."""

    wish: Wish
    seed: Seed
    stage: Stage
    before: Result
    """Of the encounter as it was."""
    likeliest: Lineup | None
    """The search's best guess at the first offer, which is not confirmed."""
    offers: tuple[Offer, ...]
    tried: int
    """Line-ups so far."""
    fights: int
    """In all, with the pilots'."""
    missed: int
    """Other line-ups that were put up for confirming, and failed."""
    dragging: int
    """Line-ups set aside because their fights too often reached the round cap."""

    @property
    def complete(self) -> bool:
        return self.stage in ("reached", "out of reach")

    @property
    def reached(self) -> bool:
        return self.stage == "reached"

    def cut_short(self) -> "Balance":
        """Complete with the offers so far, if there are any."""
        if not self.offers:
            return self
        return replace(self, lineup=self.offers[0].lineup, result=self.offers[0].result, stage="reached")

    @property
    def message(self) -> str:
        wish, found = self.wish, self._outcome
        if not self.complete:
            doing = "Looking for other line-ups" if self.offers else self.stage.capitalize()
            return f"{doing}: {counted(self.tried, 'line-up')} and {self.fights:,} fights so far."
        cap, asked, why = wish.cap, f"{100 * wish.win:g}%", wish.excuse(self.result.win.rate)
        if self.reached and not self.changes:
            return f"It needs no change: {found}.{why}"
        if self.reached:
            won, lost = percent(self.before.win.rate), percent(self.before.losses.rate)
            cost = f", with losses in {lost}" * self.before.scenario.game.loses_characters
            was = f"As written it won {won} of {self.before.fights:,} fights{cost}."
            return f"Balanced: {found}.{why} {was}"
        aside = f" It set aside {self.dragging} that too often ended in a draw." if self.dragging else ""
        return (
            f"Cannot get within {_points(wish.tolerance)} of {asked}{cap and f' with {cap}'}. "
            f"With the closest of {counted(self.tried, 'line-up')} {found}.{aside}"
        )

    @property
    def method(self) -> str:
        took = f"{self.fights:,} fights"
        if self.offers and self.offers[0].fights < self.fights:
            took = (
                f"{self.offers[0].fights:,} fights to confirm the first line-up, and {self.fights:,} in all"
            )
        missed = f" {counted(self.missed, 'other line-up')} failed to be confirmed." if self.missed else ""
        return f"It took {took}, with seed {self.seed}.{missed}"

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {
            "target": self.wish.win,
            "tolerance": self.wish.tolerance,
            "reached": self.reached,
            "message": self.message,
            "before": self.before.win.as_json(),
            "max_losses": self.wish.max_losses,
            "losses_before": self.before.losses.as_json(),
            "seed": self.seed,
            "tried": self.tried,
            "fights": self.fights,
            "missed": self.missed,
            "offers": [offer.as_json() for offer in self.offers],
        }
