"""The odds of an action that its own step only declares, such as an enemy's attack in Paper Story."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from roundkeeper.analysis.odds.paths import Explored
from roundkeeper.engine.table import Table

Outcome = tuple[bool, int, int, bool, bool]
"""Whether it worked, its damage and healing, whether it felled the target, and whether it goes on."""
Landing = Callable[[Any, Table], Outcome]
"""Plays the action out on one target, in a copy of the state."""


@runtime_checkable
class Declares(Protocol):
    def landings(self, state: Any, actor: str, strangers: Collection[str], /) -> Sequence[Landing]:
        """One for each target in order. They bear on each other only in that one may stop the rest."""


class Prospect(NamedTuple):
    works: float = 0
    damage: float = 0
    healing: float = 0
    fells: float = 0


def in_sequence(landings: Sequence[Explored[Outcome]]) -> Prospect:
    """Working back from the last, so that the paths of the targets add up and do not multiply."""
    rest = Prospect()
    for landing in reversed(landings):
        weighted = []
        for chance, (worked, damage, healing, felled, goes_on) in landing.results:
            later = rest if goes_on else Prospect()
            whole = (
                worked or later.works,
                damage + later.damage,
                healing + later.healing,
                felled or later.fells,
            )
            weighted.append([chance * value for value in whole])
        rest = Prospect(*map(sum, zip(*weighted, strict=True)))
    return rest
