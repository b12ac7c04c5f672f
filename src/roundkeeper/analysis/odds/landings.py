"""The odds of an action that its own step only declares, such as an enemy's attack in Paper Story."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Protocol, runtime_checkable

from roundkeeper.analysis.odds.paths import Explored, means
from roundkeeper.engine.table import Table

Outcome = tuple[bool, int, int, bool, bool]
"""Whether it worked, its damage and healing, whether it felled the target, and whether it goes on."""
Landing = Callable[[Any, Table], Outcome]
"""Plays the action out on one target, in a copy of the state."""


@runtime_checkable
class Declares(Protocol):
    def landings(self, state: Any, actor: str, strangers: Collection[str], /) -> Sequence[Landing]:
        """One for each target in order. They bear on each other only in that one may stop the rest."""


def in_sequence(landings: Sequence[Explored[Outcome]]) -> list[float]:
    """The chance that it works, its mean damage and healing, and the chance that it fells someone.

    It works back from the last, so that the paths of the targets add up and do not multiply.
    """
    rest = nothing = [0.0] * 4
    for landing in reversed(landings):
        wholes = []
        for chance, (worked, damage, healing, felled, goes_on) in landing.results:
            works, more_damage, more_healing, fells = rest if goes_on else nothing
            whole = worked or works, damage + more_damage, healing + more_healing, felled or fells
            wholes.append((chance, whole))
        rest = means(wholes)
    return rest
