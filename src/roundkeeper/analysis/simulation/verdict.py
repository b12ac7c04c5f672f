"""How hard a fight is, in plain words."""

from collections.abc import Mapping

from roundkeeper.analysis.simulation.chance import Chance
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY
from roundkeeper.engine.words import percent

GRADES = {"easy": (0.85, 0.05), "fair": (0.55, 0.25), "hard": (0.4, 0.75), "deadly": (0.03, float("inf"))}
"""Each needs at least the first chance of winning, and under the second of losing a character."""
HOPELESS = "hopeless"
STALEMATE = "stalemate"


def _grade_of(win: float, losses: float) -> str:
    return next((name for name, (least, cap) in GRADES.items() if win >= least and losses < cap), HOPELESS)


def grade(outcomes: Mapping[str, Chance], losses: Chance) -> str:
    return STALEMATE if outcomes[DRAW].rate > 0.5 else _grade_of(outcomes[PARTY].rate, losses.rate)


def headline(outcomes: Mapping[str, Chance], losses: Chance, can_lose: bool = True) -> str:
    """The grade, hedged if the intervals reach into the next."""
    name, win, ladder = grade(outcomes, losses), outcomes[PARTY], [*GRADES, HOPELESS]
    best, worst = _grade_of(win.high, losses.low), _grade_of(win.low, losses.high if can_lose else 0)
    if name == STALEMATE or best == worst:
        return name.capitalize()
    if ladder.index(worst) - ladder.index(best) > 1:
        return "Too early to say"
    return f"{name.capitalize()}, or perhaps {worst if name == best else best}"


def outcome_label(outcome: str) -> str:
    return {PARTY: "Party wins", ENEMIES: "Enemies win", DRAW: "Draw"}.get(outcome, f"{outcome} wins")


def with_cost(game: AnyGame, wins: str, losses: Chance) -> str:
    """Adds what the party does besides winning."""
    share = percent(losses.rate) if losses.count else "none"
    return f"{wins}, and loses a character for good in {share}" if game.loses_characters else wins


def odds_sentence(game: AnyGame, outcomes: Mapping[str, Chance], losses: Chance) -> str:
    win, draws = outcomes[PARTY], outcomes[DRAW]
    drawn = f"; {percent(draws.rate)} end in a draw" if draws.rate >= 0.05 else ""
    wins = f"wins {percent(win.rate)} of fights ({win.interval})"
    heading = headline(outcomes, losses, game.loses_characters)
    return f"{heading}: the party {with_cost(game, wins, losses)}{drawn}."
