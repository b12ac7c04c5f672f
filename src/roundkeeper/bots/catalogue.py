"""Tactics by name."""

from roundkeeper.bots.tactics import RandomTactics, Tactics
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.words import look_up

TACTICS = {
    "default": "the game's own sound play",
    "random": "any legal kind of action, and then any details",
}


def make_tactics(name: str, game: AnyGame) -> Tactics:
    return RandomTactics() if look_up(name, TACTICS, "tactics") == "random" else Tactics()
