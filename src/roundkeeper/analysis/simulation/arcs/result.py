"""What an arc's runs so far add up to. Each figure says which runs it counts."""

from collections.abc import Generator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from roundkeeper.analysis.simulation import verdict
from roundkeeper.analysis.simulation.arcs.plan import Arc, Stage
from roundkeeper.analysis.simulation.arcs.playing import NOBODY_LEFT, ArcTally, journeys, play_arcs
from roundkeeper.analysis.simulation.arcs.remains import Measure
from roundkeeper.analysis.simulation.chance import Chance
from roundkeeper.analysis.simulation.estimate import Estimate
from roundkeeper.analysis.simulation.pilot import piloted
from roundkeeper.analysis.simulation.result import COMPILED, Result
from roundkeeper.analysis.simulation.running import Goal, Run, play_runs
from roundkeeper.analysis.simulation.scenario import Pilot
from roundkeeper.analysis.simulation.workers import Workers
from roundkeeper.campaigns.records import Character
from roundkeeper.engine.campaign import CampaignRules
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY
from roundkeeper.engine.words import percent

NEVER_REACHED = "No run got this far."


@dataclass(frozen=True)
class StageResult:
    """The chances count all runs, and `result` only those that got this far."""

    stage: Stage
    result: Result | None
    reached: Chance
    through: Chance
    """That the party wins this and every fight before it."""
    losses_so_far: Chance

    @property
    def title(self) -> str:
        return self.stage.scenario.title


@dataclass(frozen=True)
class Amount:
    measure: Measure
    mean: float
    at_start: int
    limit: float
    """The mean of its maximum; 0 if it has none."""

    def as_json(self) -> dict[str, Any]:
        told = {"label": self.measure.label, "mean": round(self.mean, 3), "at_start": self.at_start}
        return told | ({"of": round(self.limit, 3)} if self.limit else {})


@dataclass(frozen=True)
class Survivor:
    name: str
    lost: Chance
    """Of all runs."""
    alive: Chance | None
    standing: Chance | None
    """Both of the runs that won every fight, if any did."""
    amounts: list[Amount]
    """Means over those of them in which the character is alive."""

    def as_json(self) -> dict[str, Any]:
        chances = {"lost": self.lost, "alive": self.alive, "standing": self.standing}
        return {
            "name": self.name,
            **{key: chance and chance.as_json() for key, chance in chances.items()},
            "values": {one.measure.key: one.as_json() for one in self.amounts if not one.measure.is_item},
            "items": {one.measure.key: one.as_json() for one in self.amounts if one.measure.is_item},
        }


@dataclass(frozen=True)
class ArcResult(Estimate):
    scenario: Arc
    tally: ArcTally
    seconds: float = 0.0
    progress: float = 0.0

    @property
    def runs(self) -> int:
        return self.tally.fights

    @cached_property
    def stages(self) -> list[StageResult]:
        found, losses = [], 0
        for index, (stage, tally) in enumerate(zip(self.scenario.stages, self.tally.stages, strict=True)):
            result = Result(stage.scenario, tally, self.seconds, self.progress) if tally.fights else None
            losses += self.tally.first_losses[index]
            counts = tally.fights, result.win.count if result else 0, losses
            found.append(StageResult(stage, result, *(Chance(count, self.runs) for count in counts)))
        return found

    @property
    def outcomes(self) -> dict[str, Chance]:
        """`party` if it wins every fight, and otherwise what ended the run."""
        counts = self.tally.outcomes
        return {name: Chance(counts[name], self.runs) for name in (PARTY, ENEMIES, DRAW, *sorted(counts))}

    @property
    def losses(self) -> Chance:
        """That a character is dead or lost for good by the time that the run ends, however it does."""
        return self.stages[-1].losses_so_far

    @property
    def whole(self) -> Chance:
        """That the party wins every fight and loses nobody."""
        return Chance(self.tally.survivors[len(self._party)], self.runs)

    @property
    def margin(self) -> float:
        """Of the chances that count all runs. A fight that few of them reach would never be made precise."""
        staged = [chance for one in self.stages for chance in (one.reached, one.through, one.losses_so_far)]
        return max(chance.margin for chance in (*self.outcomes.values(), *staged))

    @property
    def _party(self) -> list[Character]:
        return [one for one in self.scenario.roster.characters if not one.fate]

    @cached_property
    def characters(self) -> list[Survivor]:
        return [self._survivor(character) for character in self._party]

    def _survivor(self, who: Character) -> Survivor:
        tally, won, player = self.tally, self.win.count, journeys(self.scenario)
        at_start, alive = player.remains(player.setting_out(0), who).amounts, tally.alive[who.id]
        gained = [measure for owner, measure in tally.amounts if owner == who.id and measure not in at_start]
        amounts = [
            Amount(one, total / alive, at_start.get(one, 0), tally.limits[who.id, one] / alive)
            for one in ([*at_start, *sorted(gained, key=lambda one: one.label)] if alive else [])
            if (total := tally.amounts[who.id, one]) != at_start.get(one, 0) * alive
            or one.is_pool
            or one.is_item
        ]
        chances = [Chance(count, won) if won else None for count in (alive, tally.standing[who.id])]
        return Survivor(who.name, Chance(tally.lost[who.id], self.runs), chances[0], chances[1], amounts)

    @property
    def verdict(self) -> str:
        fights = {1: "its fight", 2: "both fights"}.get(len(self.stages), f"all {len(self.stages)} fights")
        wins = f"wins {fights} in {percent(self.win.rate)} of runs ({self.win.interval})"
        headline = verdict.headline(self.outcomes, self.losses, self.scenario.game.loses_characters)
        return f"{headline}: the party {verdict.with_cost(self.scenario.game, wins, self.losses)}."

    @property
    def summary(self) -> str:
        """Where it goes wrong."""
        number, worst = max(
            enumerate(self.stages, 1), key=lambda pair: pair[1].reached.count - pair[1].through.count
        )
        said = []
        if ended := worst.reached.count - worst.through.count:
            share = percent(ended / self.runs)
            said.append(f"Fight {number}, {worst.title}, stops it most often: in {share} of runs.")
        if draws := self.outcomes[DRAW].count:
            said.append(f"A draw ends {percent(draws / self.runs)} of runs.")
        if spent := self.tally.outcomes[NOBODY_LEFT]:
            said.append(f"In {percent(spent / self.runs)} nobody is left standing to begin the next fight.")
        if self.win.count and self.losses.count:
            said.append(f"It wins through with nobody lost in {percent(self.whole.rate)}.")
        return " ".join(said)

    @property
    def assumptions(self) -> list[str]:
        game = self.scenario.game
        if type(game.campaign).carry_over is CampaignRules.carry_over:
            carried = f"{game.title} carries nothing over, so each fight has the sheets as they were written."
        else:
            carried = (
                "The party carries over what a campaign would, and rests only where that is shown. "
                "Bots choose its rewards and answer for the GM, and any loot is handed round."
            )
        notes = ["A run ends at the first fight that the party does not win, even by a draw.", carried]
        if len(game.styles) > 1:
            notes.append("Each encounter's pilot plays it with the party as it sets out.")
        return notes

    @property
    def method(self) -> str:
        return self._method("run", self.scenario.seed)

    def as_json(self) -> dict[str, Any]:
        arc, survivors = self.scenario, sorted(self.tally.survivors.items())
        return {
            "game": arc.game_name,
            "title": arc.title,
            "seed": arc.seed,
            "tactics": asdict(arc.stages[0].scenario.bots),
            "runs": self.runs,
            "fights": sum(tally.fights for tally in self.tally.stages),
            **self._odds_as_json(),
            "whole": self.whole.as_json(),
            "verdict": f"{self.verdict} {self.summary}".strip(),
            "assumptions": self.assumptions,
            "arc": self._stages_as_json(),
            "left": {
                "runs": self.win.count,
                "after": [rest.label for rest in arc.last_rests],
                "alive": {str(number): count for number, count in survivors},
                "characters": [one.as_json() for one in self.characters],
            },
            "actions": sum(tally.actions for tally in self.tally.stages),
            "seconds": round(self.seconds, 4),
            "compiled": COMPILED,
        }

    def _stages_as_json(self) -> list[dict[str, Any]]:
        told: list[dict[str, Any]] = []
        for one in self.stages:
            figures = one.result.as_json() if one.result else self._unreached(one, told[0] if told else {})
            chances = {key: getattr(one, key).as_json() for key in ("reached", "through", "losses_so_far")}
            after = [rest.label for rest in one.stage.after]
            told.append(figures | {"seed": self.scenario.seed, "after": after} | chances)
        return told

    def _unreached(self, one: StageResult, first: dict[str, Any]) -> dict[str, Any]:
        """It has the keys of the others, with null for each figure."""
        shared = {key: first[key] for key in ("game", "tactics", "units", "compiled") if key in first}
        counts = {"fights": 0, "actions": 0, "outcomes": dict.fromkeys((PARTY, ENEMIES, DRAW), 0)}
        words = {"title": one.title, "verdict": NEVER_REACHED, "complete": self.complete}
        return dict.fromkeys(first or ("chances", "losses", "grade")) | shared | counts | words


def simulate_arc(
    arc: Arc, goal: Goal | None = None, workers: Workers | None = None
) -> Generator[ArcResult, None, None]:
    """Ever better results, as from `simulate`. The goal counts runs of the whole arc."""
    workers, pilots, stages = workers or Workers(), dict[str, Pilot | None](), list[Stage]()
    for stage in arc.stages:
        scenario = piloted(replace(stage.scenario, pilot=pilots.get(stage.scenario.encounter_json)), workers)
        # Its trials say nothing of what a later fight hangs on, which the party meets worn down.
        pilot = pilots[scenario.encounter_json] = scenario.pilot and replace(scenario.pilot, hinges=())
        scenario = replace(scenario, pilot=pilot) if stages else scenario
        stages.append(replace(stage, scenario=scenario))
    run = Run(ArcResult(replace(arc, stages=tuple(stages)), ArcTally()), goal or Goal(), play_arcs)
    yield from (results[0] for results in play_runs([run], workers))
