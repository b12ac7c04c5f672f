"""How hard a fight is, in plain words."""

from collections.abc import Mapping

from roundkeeper.analysis.simulation.chance import Chance
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY
from roundkeeper.engine.words import percent

GRADES = {"easy": 0.85, "fair": 0.55, "hard": 0.4, "deadly": 0.03, "hopeless": 0.0}
"""Each with the least chance of winning that earns it."""
STALEMATE = "stalemate"


def _grade_of(rate: float) -> str:
    return next(name for name, least in GRADES.items() if rate >= least)


def grade(outcomes: Mapping[str, Chance]) -> str:
    return STALEMATE if outcomes[DRAW].rate > 0.5 else _grade_of(outcomes[PARTY].rate)


def headline(outcomes: Mapping[str, Chance]) -> str:
    """The grade, hedged if the interval reaches into another."""
    name, win = grade(outcomes), outcomes[PARTY]
    others = {_grade_of(win.low), _grade_of(win.high)} - {name}
    if name == STALEMATE or not others:
        return name.capitalize()
    return f"{name.capitalize()}, or perhaps {others.pop()}" if len(others) == 1 else "Too early to say"


def outcome_label(outcome: str) -> str:
    return {PARTY: "Party wins", ENEMIES: "Enemies win", DRAW: "Draw"}.get(outcome, f"{outcome} wins")


def odds_sentence(outcomes: Mapping[str, Chance]) -> str:
    win, draws = outcomes[PARTY], outcomes[DRAW]
    drawn = f", and {percent(draws.rate)} end in a draw" if draws.rate >= 0.05 else ""
    return f"{headline(outcomes)}: the party wins {percent(win.rate)} of fights ({win.interval}){drawn}."
