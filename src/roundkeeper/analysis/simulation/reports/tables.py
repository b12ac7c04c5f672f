"""The tables that the terminal and the HTML report share, as text."""

from typing import NamedTuple

from roundkeeper.analysis.simulation.result import Result
from roundkeeper.analysis.simulation.sweeps import Sweep
from roundkeeper.analysis.simulation.verdict import outcome_label
from roundkeeper.engine.state import DRAW
from roundkeeper.engine.words import percent

SWEEP_NOTE = (
    "Down is the chance of ending with a character down. Where intervals overlap, a difference may be luck."
)

_MOST_BARS = 24


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    labels: int = 1
    """How many columns of names come before the numbers."""


def outcome_grid(result: Result) -> Grid:
    rows = [
        [outcome_label(outcome), f"{chance.rate:.1%}", chance.interval, f"{chance.count:,}"]
        for outcome, chance in result.outcomes.items()
    ]
    return Grid(["Outcome", "Chance", "95% interval", "Fights"], rows)


def combatant_grid(result: Result) -> Grid:
    rows = [
        [
            one.name,
            percent(one.goes_down.rate),
            percent(one.ends_down.rate),
            *(
                f"{mean:.1f}"
                for mean in (one.damage_dealt, one.damage_taken, one.healing_received, one.spent)
            ),
        ]
        for one in result.combatants
    ]
    spent = f"{result.scenario.game.resource} spent"
    return Grid(["", "Goes down", "Ends down", "Dealt", "Taken", "Healed", spent], rows)


def combatant_note(result: Result) -> str:
    unit = result.scenario.game.damage_unit
    return f"Amounts are means for one fight; dealt, taken and healed count {unit}."


def length_bands(result: Result) -> list[range]:
    """Rounds, in few enough even bands to draw."""
    shortest, longest = result.rounds_within(0), result.rounds_within(1)
    width = (longest - shortest) // _MOST_BARS + 1
    return [range(first, first + width) for first in range(shortest, longest + 1, width)]


def band_label(band: range) -> str:
    return f"{band[0]}-{band[-1]}" if len(band) > 1 else str(band[0])


def band_shares(result: Result, outcome: str | None = None) -> list[float]:
    """The share of all fights that ended in each band, with any outcome or with one."""
    lengths = result.lengths(outcome)
    return [sum(lengths.get(rounds, 0) for rounds in band) / result.fights for band in length_bands(result)]


def length_note(result: Result) -> str:
    shortest, median, longest = (result.rounds_within(share) for share in (0, 0.5, 1))
    return f"Rounds: {result.mean_rounds:.1f} on average, median {median}, from {shortest} to {longest}."


def sweep_grid(sweep: Sweep) -> Grid:
    rows = [
        [
            *values,
            result.grade,
            f"{result.win.rate:.1%}",
            result.win.interval,
            percent(result.outcomes[DRAW].rate),
            f"{result.mean_rounds:.1f}",
            percent(result.anyone_down.rate),
        ]
        for values, result in sweep.rows
    ]
    headings = [*sweep.paths, "Verdict", "Win", "95% interval", "Draw", "Rounds", "Down"]
    return Grid(headings, rows, len(sweep.paths) + 1)
