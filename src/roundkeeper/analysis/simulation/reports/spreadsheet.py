"""Results as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from roundkeeper.analysis.simulation.arcs.result import ArcResult
from roundkeeper.analysis.simulation.chance import Chance
from roundkeeper.analysis.simulation.result import AMOUNTS, FATES, Result
from roundkeeper.analysis.simulation.sweeps import Sweep

_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=[\t\r])")
"""Where a formula may begin: many spreadsheets split a row at semicolons or tabs, whatever its quotes."""
_LOSSES = ("losses", "losses_low", "losses_high")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


def _cell(value: object) -> object:
    """A spreadsheet would run a name like `=1+1`; after an apostrophe it stays text."""
    if isinstance(value, str) and not _NUMBER.fullmatch(value):
        return _FORMULA.sub("'", value)
    return round(value, 5) if isinstance(value, float) else value


def _bounded(chance: Chance) -> tuple[float, float, float]:
    return chance.rate, chance.low, chance.high


def _measures(result: Result) -> Iterator[Sequence[object]]:
    yield "measure", "subject", "value", "low", "high"
    yield "fights", result.scenario.title, result.fights, "", ""
    yield "seed", "", result.scenario.seed, "", ""
    for side, tactics in vars(result.scenario.bots).items():
        yield "tactics", side, tactics, "", ""
    for side, style in zip(vars(result.scenario.bots), result.scenario.styles, strict=False):
        yield "style", side, style, "", ""
    for outcome, chance in result.outcomes.items():
        yield "outcome", outcome, *_bounded(chance)
    yield "losses", "", *_bounded(result.losses)
    yield "mean_rounds", "", result.mean_rounds, "", ""
    for rounds, count in result.lengths().items():
        yield "ends_in_round", rounds, *_bounded(Chance(count, result.fights))
    for number, chance in result.characters_down.items():
        yield "characters_down", number, *_bounded(chance)
    for item, mean in result.used_up.items():
        yield "used_up", item, mean, "", ""
    for one in result.combatants:
        for fate in FATES:
            yield fate, one.name, *_bounded(getattr(one, fate))
        for amount in AMOUNTS:
            yield amount, one.name, getattr(one, amount), "", ""


def _variants(sweep: Sweep) -> Iterator[Sequence[object]]:
    outcomes = sweep.outcomes
    chances = [f"{outcome}{suffix}" for outcome in outcomes for suffix in ("", "_low", "_high")]
    yield *sweep.paths, "fights", *chances, "mean_rounds", "anyone_down", "grade", *_LOSSES
    for values, result in sweep.rows:
        never = Chance(0, result.fights)
        bounds = [number for outcome in outcomes for number in _bounded(result.outcomes.get(outcome, never))]
        summary = result.mean_rounds, result.anyone_down.rate, result.grade
        yield *values, result.fights, *bounds, *summary, *_bounded(result.losses)


def _arc(found: ArcResult) -> Iterator[Sequence[object]]:
    """Each row says how many runs it counts."""
    runs, won = found.runs, found.win.count
    yield "part", "runs", "measure", "subject", "value", "low", "high"
    yield "arc", runs, "seed", "", found.scenario.seed, "", ""
    for outcome, chance in found.outcomes.items():
        yield "arc", runs, "outcome", outcome, *_bounded(chance)
    yield "arc", runs, "losses", "", *_bounded(found.losses)
    yield "arc", runs, "whole", "", *_bounded(found.whole)
    for who in found.characters:
        yield "arc", runs, "lost", who.name, *_bounded(who.lost)
    for number, stage in enumerate(found.stages, 1):
        for name in ("reached", "through", "losses_so_far"):
            yield number, runs, name, stage.title, *_bounded(getattr(stage, name))
        for row in list(_measures(stage.result))[1:] if stage.result else ():
            yield from [(number, stage.reached.count, *row)] * (row[0] != "seed")
    for who in found.characters:
        if who.alive and who.standing:
            yield "end", won, "alive", who.name, *_bounded(who.alive)
            yield "end", won, "standing", who.name, *_bounded(who.standing)
            for one in who.amounts:
                yield "end", who.alive.count, one.measure.label, who.name, one.mean, "", ""


def to_csv(found: Result | Sweep | ArcResult) -> str:
    """A row for each measure of a simulation or an arc, or for each variant of a sweep."""
    buffer = io.StringIO()
    if isinstance(found, ArcResult):
        rows = _arc(found)
    else:
        rows = _variants(found) if isinstance(found, Sweep) else _measures(found)
    csv.writer(buffer, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return buffer.getvalue()
