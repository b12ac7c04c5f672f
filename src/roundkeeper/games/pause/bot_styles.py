"""The ways in which a table plays a Pause, as the numbers that the bot reads."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True)
class Style:
    description: str
    hangs_back: int
    """Until this round, characters gather PT before they close on a guarded Break."""
    keeps_watch: int
    """Until this round, enemies wait at the Break for the party to come. If 0, they hunt the weakest."""
    zeal: int
    """The PT that a character would pay to be rid of every enemy, for each success still needed."""
    waits_for_unlocking: bool
    """The last success is put off for an ally who is on the way back, even under attack."""


USUAL: Final = Style("save PT for the fight over the Break", 2, 6, 6, False)
STYLES: Final = {
    "steady": USUAL,
    "bold": Style("go straight in, and attack with any good weapon", 0, 0, 16, False),
    "careful": Style("wait for the other side to come, and leave nobody behind", 4, 12, 9, True),
}
