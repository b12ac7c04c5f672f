"""Simulating and balancing in a worker process, with each piece of news as JSON values."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from roundkeeper.analysis.balancing import Wish, balance
from roundkeeper.analysis.balancing.lineups import Lineup
from roundkeeper.analysis.simulation import Arc, Goal, Result, Scenario, simulate, simulate_arc
from roundkeeper.analysis.simulation.reports import arcs
from roundkeeper.analysis.simulation.reports.tables import left_out_notes
from roundkeeper.engine.words import percent
from roundkeeper.files import encounter_from_data

News = dict[str, Any]


def _report(result: Result) -> News:
    win = result.win
    words = {
        "progress": result.progress,
        "percent": percent(win.rate),
        "losses_percent": percent(result.losses.rate),
        "method": f"{win.fights:,} fights by bots; 95% interval {win.interval}.",
        "text": result.verdict,
        "summary": " ".join([*result.arrival_note, result.summary]),
        "assumptions": result.assumptions + left_out_notes(result),
    }
    return result.as_json() | win.as_json() | words


def simulation_news(scenario: Scenario, precision: float) -> Iterator[News]:
    return map(_report, simulate(scenario, Goal(precision=precision)))


def arc_news(arc: Arc, precision: float) -> Iterator[News]:
    for result in simulate_arc(arc, Goal(precision=precision)):
        grids = (
            (arcs.stage_grid(result), arcs.stage_legend(result)),
            (arcs.left_grid(result), arcs.left_note(result)),
        )
        yield result.as_json() | {
            "progress": result.progress,
            "method": f"{result.runs:,} run{'s' * (result.runs > 1)} by bots.",
            "text": result.verdict,
            "summary": result.summary,
            "tables": [grid._asdict() | {"note": note} for grid, note in grids],
            "details": arcs.stage_summaries(result),
            "assumptions": result.assumptions + arcs.stage_notes(result),
        }


def _lineup(lineup: Lineup) -> News:
    changes = [asdict(change) | {"text": str(change)} for change in lineup.changes]
    return {"changes": changes, "encounter": lineup.encounter.sheet.as_written()}


def balancing_news(encounter: dict[str, Any], wish: Wish, seed: int) -> Iterator[News]:
    offered = 0
    for news in balance(encounter_from_data(encounter), wish, seed=seed):
        told: News = {"complete": news.complete, "message": news.message}
        if news.likeliest and not news.offers:
            told["likeliest"] = list(map(str, news.likeliest.changes))
        if news.complete or len(news.offers) > offered:
            offered = len(news.offers)
            told["offers"] = [offer.as_json() | _lineup(offer.lineup) for offer in news.offers]
        if news.complete:
            told |= _lineup(news.lineup) | {"reached": news.reached, "difficulty": _report(news.result)}
            told |= {"fights": news.fights, "method": news.method}
        yield told
