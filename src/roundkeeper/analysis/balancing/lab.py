"""What the search needs of a game. Its own tests put formulas in the game's place."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from roundkeeper.analysis.balancing.plans import Kind, Lever, Plan
from roundkeeper.analysis.balancing.wish import Score, Wish

T = TypeVar("T")

Work = Generator[Any, None, T]
"""It gives news while it runs, which the search only passes on."""
Styles = tuple[str, ...]


class Sample(NamedTuple):
    """A run of fights, which can be made longer."""

    plan: Plan
    styles: Styles
    dice: str
    """`SHARED`, `OWN` or `FRESH`."""


SHARED = "shared"
"""The same for every line-up, so that few fights rank them rightly."""
OWN = "own"
"""Shared luck would not average out over the line-ups, so what must fix the curve's level has these."""
FRESH = "fresh"
"""For confirming, under the line-up's own pilot."""


class Lab(Protocol):
    usual_styles: Styles
    """Those to play before any pilot has been run."""
    has_styles: bool
    culls: range
    """The numbers that remove whole entries, which is a last resort."""

    def ladder(self, plan: Plan, lever: Lever) -> Sequence[Plan]:
        """The plans that differ from it in this, from the least up. A line-up always has the same plan."""

    def clutter(self, plan: Plan) -> int:
        """How many entries it adds to the file, by telling copies apart."""

    def play(self, sample: Sample, fights: int) -> Work[Score | None]:
        """Bring it up to so many fights. None if it cannot be played, or is not worth playing."""

    def pilot(self, plan: Plan) -> Styles | None:
        """Those that `simulate` would play it in. None if it cannot be played."""

    def suggest(self, plan: Plan) -> Work[None]:
        """This is the likeliest so far."""

    def offer(self, sample: Sample, kind: Kind, wish: Wish) -> Work[None]:
        """It has been confirmed to meet this wish."""
