"""Tactics by name."""

from roundkeeper.bots.look_ahead import LookAheadTactics
from roundkeeper.bots.tactics import RandomTactics, Tactics
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.words import look_up

TACTICS = {
    "default": "the game's own sound play",
    "random": "any legal kind of action, and then any details",
    "look-ahead": "the move that does best when the fight is played out from it many times",
}
SLOW_TACTICS = ("look-ahead",)
"""No command waits for these to think."""


def make_tactics(name: str, game: AnyGame) -> Tactics:
    if name not in TACTICS:  # Simulations ask twice for every fight.
        name = look_up(name, TACTICS, "tactics")
    if name == "look-ahead":
        return LookAheadTactics(game)
    return RandomTactics() if name == "random" else Tactics()
