"""A simulation, a sweep or an arc, drawn in the terminal."""

from rich.console import Console
from rich.table import Table

from roundkeeper.analysis.simulation import ArcResult, Result, Scenario, Sweep
from roundkeeper.analysis.simulation.omissions import rules_left_to_gm
from roundkeeper.analysis.simulation.reports import arcs, tables
from roundkeeper.cli.output import console, table, text
from roundkeeper.engine.words import percent

_BAR_WIDTH = 30
_UNWRAPPED = 1000
_STYLES = {"easy": "green", "fair": "cyan", "hard": "yellow", "deadly": "red", "hopeless": "red"}


Findings = Result | Sweep | ArcResult


def describe_progress(found: Findings) -> str:
    if isinstance(found, ArcResult):
        return f"[{found.progress:4.0%}] {found.runs:,} runs. {found.verdict}"
    done = f"[{found.progress:4.0%}] {found.fights:,} fights."
    if isinstance(found, Result):
        return f"{done} {found.verdict}"
    rates = [result.win.rate for result in found.results]
    span = f"from {percent(min(rates))} to {percent(max(rates))}"
    return f"{done} Over {len(rates)} rows the party wins {span}."


def _table(grid: tables.Grid) -> Table:
    drawn = table(grid.headings, grid.rows, right=range(grid.labels, len(grid.headings)))
    for column in drawn.columns[grid.labels :]:
        column.no_wrap = True
    return drawn


def _lengths(result: Result) -> Table:
    shares = tables.length_shares(result)
    rows = [
        (rounds, percent(share), text("█" * round(share / max(shares.values()) * _BAR_WIDTH), "cyan"))
        for rounds, share in shares.items()
        if share >= 0.005
    ]
    return table([tables.round_title(result), "Ends", ""], rows, right=[0, 1])


def show_findings(found: Findings) -> None:
    screen, scenario = console(), found.scenario
    if not screen.is_terminal:
        screen.width = _UNWRAPPED
    screen.print(text(scenario.title, "bold") + text(f" ({scenario.game.title}; {found.method})"), end="\n\n")
    if isinstance(found, Sweep):
        screen.print(_table(tables.sweep_grid(found)), text(tables.sweep_note(found), "dim"), end="\n\n")
    elif isinstance(found, ArcResult):
        _show_verdict(screen, found)
        screen.print(_table(arcs.stage_grid(found)), text(arcs.stage_legend(found), "dim"), end="\n\n")
        screen.print(_table(arcs.left_grid(found)), text(arcs.left_note(found), "dim"), end="\n\n")
        screen.print(text("\n".join(arcs.stage_summaries(found))), end="\n\n")
    else:
        _show_verdict(screen, found)
        screen.print(_table(tables.outcome_grid(found)), "")
        screen.print(_lengths(found), text(tables.length_note(found), "dim"), end="\n\n")
        screen.print(_table(tables.combatant_grid(found)))
        screen.print(text(tables.combatant_note(found), "dim"), end="\n\n")
    for note in _notes(found):
        screen.print(text(note))


def _show_verdict(screen: Console, found: Result | ArcResult) -> None:
    screen.print(text(found.verdict, f"bold {_STYLES.get(found.grade, '')}"))
    screen.print(text(found.summary), end="\n\n" if found.summary else "\n")


def _left_to_gm(scenario: Scenario) -> list[str]:
    ids = ", ".join(rule.id for rule in rules_left_to_gm(scenario))
    return [f"Rules left to the GM, in whole or in part, and so left out: {ids}."] * bool(ids)


def _notes(found: Findings) -> list[str]:
    if isinstance(found, ArcResult):
        return [*found.assumptions, *arcs.stage_notes(found), *_left_to_gm(found.scenario.stages[0].scenario)]
    scenario = found.scenario
    notes = [*found.assumptions, *tables.left_out_notes(found), *_left_to_gm(scenario)]
    if isinstance(found, Result):
        how = f"To save one, add: --seed {scenario.seed} --open {found.worst}"
        notes.append(f"Fight {found.typical} is typical and {found.worst} the worst. {how}")
    return notes
