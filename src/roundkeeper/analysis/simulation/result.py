"""What the fights so far add up to."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

from roundkeeper.analysis.simulation import verdict
from roundkeeper.analysis.simulation.chance import Chance
from roundkeeper.analysis.simulation.estimate import Estimate
from roundkeeper.analysis.simulation.omissions import LeftOut, left_out, omissions_as_json
from roundkeeper.analysis.simulation.scenario import Hinge, Scenario
from roundkeeper.analysis.simulation.tally import Ending, Tally
from roundkeeper.bots import quick_table
from roundkeeper.engine.arrivals import expected
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY
from roundkeeper.engine.words import listed, percent

Key = TypeVar("Key", bound=Hashable)

FATES = ("goes_down", "ends_down", "lost")
AMOUNTS = ("damage_dealt", "damage_taken", "healing_received", "spent")
COMPILED = not quick_table.__file__.endswith(".py")


def _quantile(counts: Mapping[int, int], share: float) -> int:
    """The least value that at least this share of the counts do not exceed."""
    values, needed = sorted(counts), share * sum(counts.values())
    running = accumulate(counts[value] for value in values)
    return next(value for value, so_far in zip(values, running, strict=True) if so_far >= needed)


@dataclass(frozen=True)
class CombatantResult:
    """The amounts are means for one fight."""

    id: str
    name: str
    side: str
    goes_down: Chance
    """At least once, even if it gets up again."""
    ends_down: Chance
    lost: Chance
    """Dead, or otherwise gone for good."""
    damage_dealt: float
    damage_taken: float
    healing_received: float
    spent: float

    def as_json(self) -> dict[str, Any]:
        chances = {name: getattr(self, name).as_json() for name in FATES}
        return vars(self) | chances | {amount: round(getattr(self, amount), 3) for amount in AMOUNTS}


@dataclass(frozen=True)
class Result(Estimate):
    scenario: Scenario
    tally: Tally
    seconds: float = 0.0
    progress: float = 0.0
    """From 0 to 1. It is an estimate when running to a precision."""

    @property
    def fights(self) -> int:
        return self.tally.fights

    def _count(self, key: Callable[[Ending], Key], among: Iterable[Ending] | None = None) -> Counter[Key]:
        counts: Counter[Key] = Counter()
        for ending in sorted(among or self.tally.endings):
            counts[key(ending)] += self.tally.endings[ending]
        return counts

    @cached_property
    def outcomes(self) -> dict[str, Chance]:
        """Always `party`, `enemies` and `draw`, and then any other group that won."""
        counts = self._count(lambda ending: ending.outcome)
        return {name: Chance(counts[name], self.fights) for name in (PARTY, ENEMIES, DRAW, *counts)}

    @property
    def losses(self) -> Chance:
        """That at least one character ends dead or lost for good."""
        return Chance(self.tally.losses, self.fights)

    @property
    def margin(self) -> float:
        """That of the least certain outcome, or of the losses."""
        return max(chance.margin for chance in (*self.outcomes.values(), self.losses))

    def lengths(self, outcome: str | None = None) -> dict[int, int]:
        """How many fights ended in each round, of them all or of those with one outcome."""
        counts = self._count(lambda ending: ending.rounds if outcome in (None, ending.outcome) else None)
        return dict(sorted((rounds, count) for rounds, count in counts.items() if rounds is not None))

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.lengths().items()) / self.fights

    def rounds_within(self, share: float) -> int:
        """The round by which this share of the fights had ended."""
        return _quantile(self.lengths(), share)

    @property
    def characters_down(self) -> dict[int, Chance]:
        """The chance of each number of characters being down at the end."""
        counts = self._count(lambda ending: ending.characters_down)
        return {number: Chance(counts[number], self.fights) for number in range(max(counts) + 1)}

    @property
    def anyone_down(self) -> Chance:
        """That some character is down at the end."""
        return Chance(self.fights - self.characters_down[0].count, self.fights)

    @cached_property
    def combatants(self) -> list[CombatantResult]:
        """Those who were there at the start, the party first."""
        fights, cast, results = self.fights, self.scenario.start.combatants(), []
        for who, (went_down, ended_down, lost, *amounts) in zip(cast, self.tally.totals, strict=True):
            if not who.removed:
                down = Chance(went_down, fights), Chance(ended_down, fights), Chance(lost, fights)
                means = (amount / fights for amount in amounts)
                results.append(CombatantResult(who.id, who.name, who.side, *down, *means))
        return sorted(results, key=lambda one: one.side != PARTY)

    @property
    def typical(self) -> int:
        """The number of a fight with the commonest outcome, and for that a median length and toll."""
        outcome = max(self.outcomes, key=lambda name: self.outcomes[name].count)
        alike = [ending for ending in self.tally.endings if ending.outcome == outcome]
        rounds = _quantile(self._count(lambda ending: ending.rounds, alike), 0.5)
        alike = [ending for ending in alike if ending.rounds == rounds]
        down = _quantile(self._count(lambda ending: ending.characters_down, alike), 0.5)
        return self.tally.examples[Ending(outcome, rounds, down)]

    @property
    def worst(self) -> int:
        """The number of the party's worst: by outcome, characters lost and down, and then damage."""
        return -self.tally.worst[-1]

    @property
    def verdict(self) -> str:
        return " ".join(
            [verdict.odds_sentence(self.scenario.game, self.outcomes, self.losses), *self.arrival_note]
        )

    @property
    def arrival_note(self) -> list[str]:
        """A sentence for each guess that the figures rest on, at how the fight begins."""
        assumed = self.scenario.assumed_arrival
        scene = "This leaves out the scene: the fight begins at once, as things stand."
        arrival = (
            f"This assumes that the hidden arrive at the start of {self.scenario.game.round_word} {assumed}."
        )
        return [scene] * self.scenario.skips_scene + [arrival] * bool(assumed)

    @property
    def used_up(self) -> dict[str, float]:
        """How many of each item the party uses in a fight, the most used first."""
        return {name: count / self.fights for name, count in (+Counter(self.tally.used_up)).most_common()}

    @property
    def hinges(self) -> tuple[Hinge, ...]:
        return self.scenario.pilot.hinges if self.scenario.pilot else ()

    @property
    def summary(self) -> str:
        """What follows the verdict: how long it takes, at what cost, and what it hangs on."""
        return " ".join([self._length_and_toll, *self._use_of_items, *map(str, self.hinges)])

    @property
    def _use_of_items(self) -> list[str]:
        used = [f"{name} ({mean:.1f})" for name, mean in self.used_up.items() if mean >= 0.05]
        if used:
            return [f"On average the party uses up {listed(used)}."]
        return [f"The party {'seldom' if self.used_up else 'never'} uses an item."] * bool(self.tally.used_up)

    @property
    def _length_and_toll(self) -> str:
        short, long = self.rounds_within(0.1), self.rounds_within(0.9)
        word = self.scenario.game.round_word
        span = f"in {word} {long}" if short == long else f"in {word}s {short} to {long}"
        party = [one for one in self.combatants if one.side == PARTY]
        frailest = max(party, key=lambda one: one.goes_down.count, default=None)
        if frailest is None or not frailest.goes_down.count:
            return f"Most fights end {span}. No character went down in any."
        return (
            f"Most fights end {span}, and {percent(self.anyone_down.rate)} end with a character down. "
            f"{frailest.name} is the most at risk, going down in {percent(frailest.goes_down.rate)}."
        )

    @property
    def assumptions(self) -> list[str]:
        start, word = self.scenario.start, self.scenario.game.round_word
        notes = [self.scenario.describe_tactics()]
        if start.round:
            notes.append(f"The fights start in {word} {start.round}; damage and spending count from there.")
        for arrival in sorted({who.arrives for who in expected(start)}):
            names = dict.fromkeys(who.base_name for who in expected(start) if who.arrives == arrival)
            notes.append(f"Hidden until {word} {arrival}: {listed(list(names))}.")
        return notes

    @property
    def left_out(self) -> list[LeftOut]:
        """The effects in this encounter that the GM would have judged."""
        return left_out(self.scenario, self.tally.judged, self.fights)

    @property
    def method(self) -> str:
        return self._method("fight", self.scenario.seed)

    def as_json(self) -> dict[str, Any]:
        return self.figures() | omissions_as_json(self.scenario, self.left_out)

    def figures(self) -> dict[str, Any]:
        """Everything but `seconds` and `compiled` follows from the scenario and the number of fights."""
        scenario = self.scenario
        quantiles = {"shortest": 0, "p10": 0.1, "median": 0.5, "p90": 0.9, "longest": 1}
        return {
            "game": scenario.game_name,
            "title": scenario.title,
            "seed": scenario.seed,
            "tactics": asdict(scenario.bots),
            "styles": dict(zip((PARTY, ENEMIES), scenario.styles, strict=False)),
            "hangs_on": [asdict(hinge) for hinge in self.hinges],
            "fights": self.fights,
            **self._odds_as_json(),
            "verdict": f"{self.verdict} {self.summary}",
            "assumptions": self.assumptions,
            "rounds": {
                "mean": round(self.mean_rounds, 3),
                **{name: self.rounds_within(share) for name, share in quantiles.items()},
                "counts": {str(rounds): count for rounds, count in self.lengths().items()},
            },
            "characters_down": {str(number): one.count for number, one in self.characters_down.items()},
            "combatants": [one.as_json() for one in self.combatants],
            "used_up": {name: round(mean, 3) for name, mean in self.used_up.items()},
            "units": {"damage": scenario.game.damage_unit, "spent": scenario.game.resource},
            "typical": self.typical,
            "worst": self.worst,
            "actions": self.tally.actions,
            "seconds": round(self.seconds, 4),
            "compiled": COMPILED,
        }
