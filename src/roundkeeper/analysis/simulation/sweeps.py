"""Simulating every combination of some variations, on the same seeds."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any

from roundkeeper.analysis.simulation.omissions import LeftOut, left_out, omissions_as_json
from roundkeeper.analysis.simulation.result import COMPILED, Result
from roundkeeper.analysis.simulation.running import Goal, simulate_together
from roundkeeper.analysis.simulation.scenario import Bots, Scenario, Seed, choose_seed
from roundkeeper.analysis.simulation.variations import MOST_VARIANTS, Variation
from roundkeeper.analysis.simulation.workers import Workers
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.words import fold, listed
from roundkeeper.files import Encounter, InvalidFile, encounter_from_data

_SIDES_OF_TACTICS = {"tactics": (PARTY, ENEMIES), "partytactics": (PARTY,), "enemytactics": (ENEMIES,)}


@dataclass(frozen=True)
class Sweep:
    paths: list[str]
    rows: list[tuple[tuple[str, ...], Result]]
    """A value for each path, and how the fights went with those."""

    @property
    def results(self) -> list[Result]:
        return [result for _, result in self.rows]

    @property
    def fights(self) -> int:
        return sum(result.fights for result in self.results)

    @property
    def progress(self) -> float:
        return sum(result.progress for result in self.results) / len(self.rows)

    @property
    def complete(self) -> bool:
        return all(result.complete for result in self.results)

    @property
    def outcomes(self) -> list[str]:
        """Every one that any row has."""
        return list(dict.fromkeys(name for result in self.results for name in result.outcomes))

    @property
    def assumptions(self) -> list[str]:
        """Those that hold in every row."""
        first, *others = (result.assumptions for result in self.results)
        shared = [note for note in first if all(note in notes for notes in others)]
        if first[0] in shared:
            return shared
        used = zip(*(result.scenario.ways_of_playing() for result in self.results), strict=True)
        party, enemies = (listed(sorted(set(names)), "or") for names in used)
        return [f"Row by row, the party uses {party} tactics, and the enemies {enemies}.", *shared]

    @property
    def left_out(self) -> list[LeftOut]:
        judged = sum((result.tally.judged for result in self.results), Counter[tuple[str, str]]())
        return left_out(self.scenario, judged, self.fights)

    @property
    def scenario(self) -> Scenario:
        """The first row's, which has the game, title and seed of them all."""
        return self.results[0].scenario

    @property
    def method(self) -> str:
        stopped = "" if self.complete else ", stopped early"
        return f"{self.fights:,} fights in all{stopped}, seed {self.scenario.seed} for every row"

    def as_json(self) -> dict[str, Any]:
        results = self.results
        return {
            "vary": self.paths,
            "seed": self.scenario.seed,
            "fights": self.fights,
            "complete": self.complete,
            "outcomes": {
                name: sum(result.outcomes[name].count for result in results if name in result.outcomes)
                for name in self.outcomes
            },
            "actions": sum(result.tally.actions for result in results),
            "seconds": round(max(result.seconds for result in results), 4),
            "compiled": COMPILED,
            **omissions_as_json(self.scenario, self.left_out),
            "rows": [
                {"values": dict(zip(self.paths, values, strict=True)), **result.figures()}
                for values, result in self.rows
            ],
        }


def sweep(
    encounter: Encounter,
    variations: Sequence[Variation],
    goal: Goal | None = None,
    workers: Workers | None = None,
    *,
    seed: Seed | None = None,
    bots: Bots | None = None,
) -> Generator[Sweep, None, None]:
    """Ever better tables, with `goal` for each row. Every variant is validated before any is played."""
    paths = [variation.path for variation in variations]
    count = prod(len(variation.values) for variation in variations)
    if count > MOST_VARIANTS:
        raise RoundkeeperError(f"That makes {count:,} combinations. The limit is {MOST_VARIANTS}.")
    seed, grid = choose_seed(seed), list(product(*(variation.values for variation in variations)))
    choices = (list(zip(variations, values, strict=True)) for values in grid)
    scenarios = [_variant(encounter, chosen, seed, bots or Bots()) for chosen in choices]
    news = simulate_together(scenarios, goal, workers)
    return (Sweep(paths, list(zip(grid, results, strict=True))) for results in news)


def _variant(encounter: Encounter, choices: list[tuple[Variation, str]], seed: Seed, bots: Bots) -> Scenario:
    data = encounter.sheet.as_written()
    changed: list[Sequence[object]] = []
    for variation, value in choices:
        if sides := _SIDES_OF_TACTICS.get(fold(variation.path)):
            bots = replace(bots, **dict.fromkeys(sides, value))
            changed.append(sides)
        else:
            changed.append(variation.apply(data, type(encounter.sheet), value))
        if changed[-1] in changed[:-1]:
            raise Malformed(f"'{variation.path}' is varied twice. Give all its values at once, with commas.")
    try:
        return Scenario.of(encounter_from_data(data), seed=seed, bots=bots)
    except InvalidFile as error:
        chosen = ", ".join(f"{variation.path}={value}" for variation, value in choices)
        raise RoundkeeperError(f"With {chosen} the encounter cannot be played:\n{error}") from None
