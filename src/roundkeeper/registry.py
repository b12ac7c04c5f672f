"""Finds games, the bundled ones and plug-ins alike, through their entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.words import look_up


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="roundkeeper.games")}


def game_names() -> list[str]:
    """In order, with our own game after those that people own the books of."""
    return sorted(_entry_points(), key=lambda name: (name == "action-points", name))


def find_game(name: str) -> AnyGame:
    """The game of this name, in any spelling."""
    return _load(name if name in _entry_points() else look_up(name, game_names(), "game"))


@cache
def _load(name: str) -> AnyGame:
    point = _entry_points()[name]
    try:
        game: AnyGame = point.load()
    except (ImportError, AttributeError) as error:
        raise RoundkeeperError(
            f"The game '{point.name}' is installed but cannot be loaded: {error}"
        ) from error
    return game
