"""Playing a batch of fights, and what is kept of them.

A tally holds only whole numbers and does not grow with the fights, so tallies add up to the very same
whichever way the fights were shared out.
"""

from collections import Counter
from dataclasses import dataclass, field
from operator import add
from time import perf_counter
from typing import NamedTuple

from roundkeeper.analysis.simulation.scenario import Scenario
from roundkeeper.bots.catalogue import make_tactics
from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.engine.codec import clone
from roundkeeper.engine.state import DRAW, PARTY, Combatant

_BADNESS = {PARTY: 0, DRAW: 1}
_DEFEAT = 2


class Ending(NamedTuple):
    outcome: str
    rounds: int
    characters_down: int


class Totals(NamedTuple):
    """One combatant's, summed over fights."""

    went_down: int = 0
    ended_down: int = 0
    damage_dealt: int = 0
    damage_taken: int = 0
    healing_received: int = 0
    spent: int = 0


@dataclass
class Tally:
    fights: int = 0
    actions: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    examples: dict[Ending, int] = field(default_factory=dict)
    """The number of the first fight to end in each way."""
    worst: tuple[int, ...] = ()
    """How bad the worst fight was, and last its number negated, so that the earliest wins a tie."""
    totals: list[Totals] = field(default_factory=list)
    """For those who were there at the start, in their order."""
    judged: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The fights in which the GM would have judged an effect, by its label and rule."""

    def followed_by(self, later: "Tally") -> "Tally":
        if not self.fights:
            return later
        return Tally(
            self.fights + later.fights,
            self.actions + later.actions,
            self.endings + later.endings,
            later.examples | self.examples,
            max(self.worst, later.worst),
            [Totals(*map(add, *pair)) for pair in zip(self.totals, later.totals, strict=True)],
            self.judged + later.judged,
        )


def _gained(before: Combatant, after: Combatant) -> tuple[int, ...]:
    """In the order of `Totals`. A fight may start half played, so only what was added counts."""
    down = after.present() and not after.standing()
    return (
        after.falls > before.falls or (down and before.standing()),
        down,
        after.damage_dealt - before.damage_dealt,
        after.damage_taken - before.damage_taken,
        after.healing_received - before.healing_received,
        after.spent - before.spent,
    )


def play_batch(scenario: Scenario, numbers: range) -> tuple[Tally, float]:
    """The tally of these fights, and the seconds that they took."""
    game, start, bots = scenario.game, scenario.start, scenario.bots
    cast = start.combatants()
    party = [index for index, who in enumerate(cast) if who.side == PARTY]
    tally, fights, began = Tally(len(numbers)), [], perf_counter()
    for number in numbers:
        state = clone(start)
        # Made afresh, so that nothing a bot remembers can reach the next fight.
        tactics = make_tactics(bots.party, game), make_tactics(bots.enemies, game)
        table = QuickTable(state, scenario.generator(number), *tactics)
        table.play_out(game)

        gains = list(map(_gained, cast, state.combatants()))
        fights.append(gains)
        _, down, dealt, taken, *_ = map(sum, zip(Totals(), *[gains[index] for index in party], strict=True))
        ending = Ending(state.outcome, state.round, down)
        tally.actions += state.actions - start.actions
        tally.endings[ending] += 1
        tally.examples.setdefault(ending, number)
        tally.worst = max(tally.worst, (_BADNESS.get(state.outcome, _DEFEAT), down, taken - dealt, -number))
        if table.judged:
            tally.judged.update({(topic.label, topic.rule) for topic in table.judged})
    tally.totals = [Totals(*map(sum, zip(*own, strict=True))) for own in zip(*fights, strict=True)]
    return tally, perf_counter() - began
