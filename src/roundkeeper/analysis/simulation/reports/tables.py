"""The tables that the terminal and the HTML report share, as text."""

from typing import NamedTuple

from roundkeeper.analysis.simulation.result import AMOUNTS, FATES, Result
from roundkeeper.analysis.simulation.sweeps import Sweep
from roundkeeper.analysis.simulation.verdict import outcome_label
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.state import DRAW
from roundkeeper.engine.words import percent

_MOST_BARS = 24
_ABOUT_DEATH = ("Losses", "Lost", "Alive")


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    labels: int = 1
    """How many columns of names come before the numbers."""

    def for_game(self, game: AnyGame) -> "Grid":
        """Without the columns about death, if the game has none."""
        if game.loses_characters:
            return self
        kept = [at for at, one in enumerate(self.headings) if at < self.labels or one not in _ABOUT_DEATH]
        headings, *rows = ([row[at] for at in kept] for row in (self.headings, *self.rows))
        return Grid(headings, rows, self.labels)


def outcome_grid(result: Result) -> Grid:
    rows = [
        [outcome_label(outcome), f"{chance.rate:.1%}", chance.interval, f"{chance.count:,}"]
        for outcome, chance in result.outcomes.items()
    ]
    return Grid(["Outcome", "Chance", "95% interval", "Fights"], rows)


def combatant_grid(result: Result) -> Grid:
    rows = []
    for one in result.combatants:
        chances = (percent(getattr(one, fate).rate) for fate in FATES)
        rows.append([one.name, *chances, *(f"{getattr(one, amount):.1f}" for amount in AMOUNTS)])
    game = result.scenario.game
    headings = ["", "Goes down", "Ends down", "Lost", "Dealt", "Taken", "Healed", f"{game.resource} spent"]
    return Grid(headings, rows).for_game(game)


def combatant_note(result: Result) -> str:
    game = result.scenario.game
    lost = "Lost is dead or gone for good. " * game.loses_characters
    return f"{lost}Amounts are means per fight; dealt, taken and healed count {game.damage_unit}."


def length_shares(result: Result, outcome: str | None = None) -> dict[str, float]:
    """The share of all fights that ended in each band of rounds, with any outcome or with one.

    The bands are even, and few enough to draw.
    """
    lengths, shortest, longest = result.lengths(outcome), result.rounds_within(0), result.rounds_within(1)
    width, shares = (longest - shortest) // _MOST_BARS + 1, {}
    for first in range(shortest, longest + 1, width):
        label = f"{first}-{first + width - 1}" if width > 1 else str(first)
        shares[label] = sum(lengths.get(first + later, 0) for later in range(width)) / result.fights
    return shares


def round_title(found: Result | Sweep) -> str:
    return found.scenario.game.round_word.capitalize()


def length_note(result: Result) -> str:
    shortest, median, longest = (result.rounds_within(share) for share in (0, 0.5, 1))
    spread = f"median {median}, from {shortest} to {longest}"
    return f"{round_title(result)}s: {result.mean_rounds:.1f} on average, {spread}."


def sweep_grid(sweep: Sweep) -> Grid:
    rows = []
    for values, result in sweep.rows:
        win = f"{result.win.rate:.1%}", result.win.interval
        draw, down = percent(result.outcomes[DRAW].rate), percent(result.anyone_down.rate)
        lost = percent(result.losses.rate)
        rows.append([*values, result.grade, *win, draw, f"{result.mean_rounds:.1f}", down, lost])
    headings = [
        *sweep.paths,
        "Verdict",
        "Win",
        "95% interval",
        "Draw",
        f"{round_title(sweep)}s",
        "Down",
        "Losses",
    ]
    return Grid(headings, rows, len(sweep.paths) + 1).for_game(sweep.scenario.game)


def sweep_note(sweep: Sweep) -> str:
    losses = ", and Losses of one being dead or lost for good" * sweep.scenario.game.loses_characters
    return (
        f"Down is the chance of ending with a character down{losses}. "
        "Where intervals overlap, a difference may be luck."
    )


def left_out_notes(found: Result | Sweep) -> list[str]:
    return [f"Left out, as the GM's to judge: {effect}" for effect in found.left_out]
