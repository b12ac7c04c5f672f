"""The bots' ways of playing. One bot reads them all."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True)
class Style:
    """The numbers are percentages of what is usual."""

    description: str
    care: int = 100
    """For healing, guarding and the like."""
    thrift: int = 100
    """With Items."""
    guile: int = 100
    """For Statuses, boosts and minions."""
    respect: int = 100
    """For the harm that a foe does, in choosing whom to hit. With none, the weakest comes first."""
    reckless: bool = False
    """It fights to the end, and reaches for Items before it has seen the foes attack."""
    banks_sp: bool = True
    """Or else it spends SP on damage as it is earned."""
    routs: bool = False
    """Even enemies run from a lost fight."""


USUAL: Final[Style] = Style("gangs up on one foe at a time, and spends Items once a fight proves hard")
STYLES: Final[dict[str, Style]] = {
    "steady": USUAL,
    "bold": Style(
        "goes all out for the hardest hitter, free with Items and SP",
        care=80,
        thrift=30,
        guile=70,
        respect=180,
        reckless=True,
        banks_sp=False,
    ),
    "careful": Style(
        "picks off the weakest, heals early, hoards Items, and runs from a lost fight",
        care=150,
        thrift=200,
        respect=0,
        routs=True,
    ),
    "wily": Style(
        "leans on Statuses, boosts and minions, and spends SP as it comes",
        care=120,
        thrift=70,
        guile=200,
        banks_sp=False,
    ),
}
