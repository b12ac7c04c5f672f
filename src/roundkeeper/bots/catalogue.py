"""Tactics by name."""

from collections.abc import Sequence
from typing import Final

from roundkeeper.bots.look_ahead import LookAheadTactics
from roundkeeper.bots.tactics import RandomTactics, StyledTactics, Tactics
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.words import look_up

DEFAULT: Final = "default"
RANDOM: Final = "random"
LOOK_AHEAD: Final = "look-ahead"
_FOR_ANY_GAME: Final = {
    DEFAULT: "the game's own sound play",
    RANDOM: "any legal kind of action, and then any details",
    LOOK_AHEAD: "the move that does best when the fight is played out from it many times",
}
SLOW_TACTICS: Final = (LOOK_AHEAD,)
"""No command waits for these to think."""


def tactics_of(game: AnyGame) -> dict[str, str]:
    """What each name means. A game's styles are among them."""
    return _FOR_ANY_GAME | dict(game.styles)


def make_tactics(name: str, game: AnyGame, styles: Sequence[str] = ()) -> Tactics:
    """`styles` are the party's and the enemies', which the default plays and look-ahead starts from."""
    name = look_up(name, tactics_of(game), "tactics")
    if name in game.styles:
        return StyledTactics(name, name)
    sound = StyledTactics(styles[0], styles[1]) if styles else Tactics()
    if name == LOOK_AHEAD:
        return LookAheadTactics(game, sound)
    return RandomTactics() if name == RANDOM else sound
