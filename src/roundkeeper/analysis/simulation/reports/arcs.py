"""An arc's tables and notes, as text that the terminal, the HTML report and a campaign's page share."""

from collections.abc import Sequence

from roundkeeper.analysis.simulation.arcs.result import Amount, ArcResult
from roundkeeper.analysis.simulation.chance import Chance
from roundkeeper.analysis.simulation.reports.tables import Grid, left_out_notes
from roundkeeper.campaigns.rests import Rest
from roundkeeper.engine.words import listed, percent

_NOTHING = "\u2013"


def _after(rests: Sequence[Rest]) -> str:
    return f"after {listed([rest.label for rest in rests])}" if rests else ""


def _share(chance: Chance | None) -> str:
    return percent(chance.rate) if chance else _NOTHING


def stage_titles(found: ArcResult) -> list[str]:
    return [
        ", ".join(filter(None, [f"{number}. {one.title}", _after(one.stage.after)]))
        for number, one in enumerate(found.stages, 1)
    ]


def stage_grid(found: ArcResult) -> Grid:
    rows = []
    for title, one in zip(stage_titles(found), found.stages, strict=True):
        grade, *there = "not reached", _NOTHING, _NOTHING, _NOTHING
        if result := one.result:
            grade, *there = result.grade, _share(result.win), result.win.interval, _share(result.losses)
        rows.append([title, grade, _share(one.reached), *there, _share(one.through)])
    headings = ["Fight", "Verdict", "Reached", "Win", "95% interval", "Losses", "Through"]
    return Grid(headings, rows, 2).for_game(found.scenario.game)


def stage_legend(found: ArcResult) -> str:
    deadly = found.scenario.game.loses_characters
    figures = ", Win and Losses (a character dead or gone for good)" if deadly else " and Win"
    return (
        f"The verdict{figures} count only the runs that reach the fight, with the party as it then is. "
        "Reached and Through (it wins this and all before) count all runs."
    )


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _amount(one: Amount) -> str:
    if one.limit:
        return f"{one.measure.label} {_number(one.mean)} of {_number(one.limit)}"
    return f"{one.measure.label} {_number(one.mean)} (from {one.at_start})"


def left_grid(found: ArcResult) -> Grid:
    rows = []
    for one in found.characters:
        told = [amount for amount in one.amounts if amount.at_start or amount.mean >= 0.05 or amount.limit]
        has = "; ".join(map(_amount, told)) or _NOTHING
        rows.append([one.name, has, _share(one.alive), _share(one.standing), _share(one.lost)])
    return Grid(["At the end", "Has, on average", "Alive", "Standing", "Lost"], rows, 2).for_game(
        found.scenario.game
    )


def left_note(found: ArcResult) -> str:
    won, after = found.win.count, _after(found.scenario.last_rests)
    lost = " Lost counts all runs." * found.scenario.game.loses_characters
    if not won:
        return f"No run won every fight, so nothing is known of what would be left.{lost}"
    runs = f"the {won:,} runs" if won > 1 else "the one run"
    runs += f" that won every fight{after and f', {after}'}"
    if not lost:
        return f"This counts only {runs}."
    has = "what a character has only those in which it is alive"
    return f"Alive and Standing count only {runs}, and {has}.{lost}"


def stage_notes(found: ArcResult) -> list[str]:
    """What each fight assumes or leaves out, with whatever holds for several said once."""
    fights: dict[str, list[str]] = {}
    for number, one in enumerate(found.stages, 1):
        if result := one.result:
            for note in (*result.assumptions, *result.arrival_note, *left_out_notes(result)):
                fights.setdefault(note, []).append(str(number))
    return [
        note
        if len(numbers) == len(found.stages)
        else f"Fight{'s' * (len(numbers) > 1)} {listed(numbers)}: {note}"
        for note, numbers in fights.items()
    ]


def stage_summaries(found: ArcResult) -> list[str]:
    return [
        f"Fight {number}{', in the runs that reach it' * (one.reached.rate < 1)}: {one.result.summary}"
        for number, one in enumerate(found.stages, 1)
        if one.result
    ]
