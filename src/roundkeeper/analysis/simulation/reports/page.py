"""Results as one HTML file that needs no network and no scripts."""

from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from roundkeeper.analysis.simulation.arcs.result import ArcResult
from roundkeeper.analysis.simulation.omissions import rules_left_to_gm
from roundkeeper.analysis.simulation.reports import arcs, tables
from roundkeeper.analysis.simulation.result import Result
from roundkeeper.analysis.simulation.sweeps import Sweep
from roundkeeper.analysis.simulation.verdict import outcome_label
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY
from roundkeeper.engine.words import percent

_TICK_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25)
_MOST_TICKS = 5


class Column(NamedTuple):
    label: str
    parts: list[tuple[str, float]]
    """Stacked from the bottom: a tone and its share of the fights."""

    @property
    def share(self) -> float:
        return sum(share for _, share in self.parts)


def _tone(outcome: str) -> str:
    return outcome if outcome in (PARTY, ENEMIES, DRAW) else "other"


def _ticks(columns: list[Column]) -> list[float]:
    tallest = max(column.share for column in columns)
    step = next(step for step in _TICK_STEPS if step * _MOST_TICKS >= tallest)
    return [step * line for line in range(_MOST_TICKS + 1) if step * (line - 1) < tallest - 1e-9]


def _lengths(result: Result) -> list[Column]:
    shares = [(_tone(outcome), tables.length_shares(result, outcome)) for outcome in result.outcomes]
    return [Column(band, [(tone, by_band[band]) for tone, by_band in shares]) for band in shares[0][1]]


def _toll(result: Result) -> list[Column]:
    return [
        Column(str(number), [("enemies" if number else "party", chance.rate)])
        for number, chance in result.characters_down.items()
    ]


def to_html(found: Result | Sweep | ArcResult) -> str:
    pages = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(percent=percent, tone=_tone, outcome_label=outcome_label, ticks=_ticks)
    pages.filters["across"] = lambda share: f"{share:.3%}"
    pages.globals.update(tables=tables, arcs=arcs, lengths=_lengths, toll=_toll)
    if isinstance(found, ArcResult):
        template, first = "arc.html", found.scenario.stages[0].scenario
        notes, left_out = found.assumptions + arcs.stage_notes(found), []
    else:
        template, first = "sweep.html" if isinstance(found, Sweep) else "result.html", found.scenario
        notes, left_out = found.assumptions, found.left_out
    return pages.get_template(template).render(
        found=found,
        scenario=found.scenario,
        notes=notes,
        left_out=left_out,
        rules=rules_left_to_gm(first),
        style=(files(__package__) / "templates" / "report.css").read_text(encoding="utf-8"),
    )
