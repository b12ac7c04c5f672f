"""Playing a batch of fights, and what is kept of them.

A tally holds only whole numbers and does not grow with the fights, so tallies add up to the very same
whichever way the fights were shared out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import add
from time import perf_counter
from typing import NamedTuple

from roundkeeper.analysis.simulation.scenario import Scenario
from roundkeeper.bots.quick_table import QuickTable, TapedTable
from roundkeeper.bots.same_luck import Fate, FatedTable
from roundkeeper.bots.tape import Tape
from roundkeeper.engine.codec import clone
from roundkeeper.engine.state import DRAW, PARTY, Combatant

_BADNESS = {PARTY: 0, DRAW: 1}
_DEFEAT = 2

Played = tuple[int, QuickTable, list[Combatant]]
"""A decided fight's number, its table, and its combatants in the order of the tally's."""


class Ending(NamedTuple):
    outcome: str
    rounds: int
    characters_down: int


@dataclass
class Tally:
    fights: int = 0
    actions: int = 0
    losses: int = 0
    """The fights that ended with a character dead or lost for good."""
    endings: Counter[Ending] = field(default_factory=Counter)
    examples: dict[Ending, int] = field(default_factory=dict)
    """The number of the first fight to end in each way."""
    worst: tuple[int, ...] = ()
    """How bad the worst fight was, and last its number negated, so that the earliest wins a tie."""
    totals: list[list[int]] = field(default_factory=list)
    """`_Sums.totals`, for those who were there at the start, in their order."""
    judged: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The fights in which the GM would have judged an effect, by its label and rule."""
    used_up: dict[str, int] = field(default_factory=dict)
    """How many of each of its items the party used, or lost."""

    def followed_by(self, later: "Tally") -> "Tally":
        if not (self.fights and later.fights):
            return self if self.fights else later
        return Tally(
            self.fights + later.fights,
            self.actions + later.actions,
            self.losses + later.losses,
            self.endings + later.endings,
            later.examples | self.examples,
            max(self.worst, later.worst),
            [list(map(add, *pair)) for pair in zip(self.totals, later.totals, strict=True)],
            self.judged + later.judged,
            self.used_up | {name: count + self.used_up.get(name, 0) for name, count in later.used_up.items()},
        )


class _Sums:
    """One combatant's totals while they are being added up, which a plain class does far more quickly."""

    def __init__(self, before: Combatant) -> None:
        self.before = before
        self.went_down = self.ended_down = self.lost = self.dealt = self.taken = self.healed = self.spent = 0
        self.stock = before.stock() if before.side == PARTY else []
        self.used_up = dict.fromkeys(self.stock, 0)

    def add(self, after: Combatant, down: bool, lost: bool) -> None:
        """A fight may start half played, so only what was added counts."""
        before = self.before
        self.went_down += int(after.falls > before.falls or (down and before.standing()))
        self.ended_down += int(down)
        self.lost += int(lost)
        self.dealt += after.damage_dealt - before.damage_dealt
        self.taken += after.damage_taken - before.damage_taken
        self.healed += after.healing_received - before.healing_received
        self.spent += after.spent - before.spent
        if self.stock and (left := after.stock()) != self.stock:
            for name in self.used_up:
                self.used_up[name] += max(0, self.stock.count(name) - left.count(name))

    def totals(self) -> list[int]:
        return [self.went_down, self.ended_down, self.lost, self.dealt, self.taken, self.healed, self.spent]


def _add_fight(sums: list[_Sums], ended: list[Combatant]) -> tuple[int, int, int]:
    """Gives how many characters were lost and ended down, and the damage that they took less that dealt."""
    characters_lost = characters_down = deficit = 0
    for index, own in enumerate(sums):
        before, after = own.before, ended[index]
        down = after.present() and not after.standing()
        lost = after.present() and after.lost()
        own.add(after, down, lost)
        if before.side == PARTY:
            characters_lost += int(lost)
            characters_down += int(down)
            deficit += after.damage_taken - before.damage_taken - after.damage_dealt + before.damage_dealt
    return characters_lost, characters_down, deficit


def in_the_places_of(everyone: list[Combatant], came: list[Combatant]) -> list[Combatant]:
    """Those who came to one fight, with a blank for each copy that did not."""
    kinds: dict[tuple[str, str, bool], list[Combatant]] = {}
    for who in came:
        kinds.setdefault((who.side, who.base_name, who.hidden), []).append(who)
    queues = [kinds.get((who.side, who.base_name, who.hidden)) for who in everyone]
    return [queue.pop(0) if queue else Combatant(removed=True) for queue in queues]


def play_batch(scenario: Scenario, numbers: range) -> tuple[Tally, float]:
    """The tally of these fights, and the seconds that they took."""
    began, start = perf_counter(), scenario.start
    return tally_of(start.combatants(), start.actions, _played(scenario, numbers)), perf_counter() - began


def _played(scenario: Scenario, numbers: range) -> Iterator[Played]:
    game, start, is_rolled = scenario.game, scenario.start, scenario.is_rolled
    party, enemies = scenario.tactics()
    whims = scenario.generator(0)
    for number in numbers:
        state = scenario.opening(number) if is_rolled else clone(start)
        rolled = in_the_places_of(start.combatants(), state.combatants()) if is_rolled else None
        whims.tape = tape = Tape(scenario.seed_of(number))
        table: QuickTable
        if scenario.same_luck:
            table = FatedTable(state, Fate(scenario.seed_of(number)), whims, party, enemies)
        else:
            table = TapedTable(state, tape, whims, party, enemies)
        table.play_out(game)
        yield number, table, state.combatants() if rolled is None else rolled


def tally_of(before: list[Combatant], actions_before: int, fights: Iterable[Played]) -> Tally:
    """Of fights that all began with everyone as they are `before`."""
    sums = [_Sums(who) for who in before]
    endings: dict[tuple[str, int, int], list[int]] = {}
    tally, worst = Tally(), (-1, 0, 0, 0, 0)
    for number, table, ended in fights:
        state = table.state
        lost, down, deficit = _add_fight(sums, ended)
        tally.fights += 1
        tally.losses += int(lost > 0)
        tally.actions += state.actions - actions_before
        endings.setdefault((state.outcome, state.round, down), []).append(number)
        badness = (_BADNESS.get(state.outcome, _DEFEAT), lost, down, deficit, -number)
        if badness > worst:
            tally.worst = worst = badness
        if table.judged:
            tally.judged.update({(topic.label, topic.rule) for topic in table.judged})
    for ending, numbers in endings.items():
        tally.endings[Ending(*ending)], tally.examples[Ending(*ending)] = len(numbers), numbers[0]
    tally.totals = [own.totals() for own in sums] if endings else []
    for own in sums:
        for name, count in own.used_up.items():
            tally.used_up[name] = tally.used_up.get(name, 0) + count
    return tally
