"""The installed games and their bundled encounters, reached by name and never through the disk's paths."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.views import GM, View
from roundkeeper.engine.words import fold, look_up
from roundkeeper.files import Encounter, parse_encounter
from roundkeeper.registry import find_game, game_names
from roundkeeper.web.drafts import Data

_GRADES = ("easy", "fair", "hard", "deadly")


def installed_games() -> Iterator[AnyGame]:
    """A broken plug-in must not hide the other games."""
    for name in game_names():
        try:
            yield find_game(name)
        except RoundkeeperError:
            continue


def game_called(name: object) -> AnyGame:
    """For whatever a request or a draft gives as a game's name."""
    return find_game(str(name)[:200])


@cache
def examples_of(game: AnyGame) -> dict[str, Encounter]:
    """The easiest first. They are shared, so not to be changed."""
    grades = [f"{game.name}-{grade}" for grade in _GRADES]
    names = sorted(game.examples, key=lambda name: [*grades, name].index(name))
    return {name: parse_encounter(game.examples[name].read_bytes(), name) for name in names}


@cache
def shown_examples(game: AnyGame) -> list[tuple[str, Data, View]]:
    """Each one's name, what its file holds, and its opening."""
    sheets = {name: one.sheet for name, one in examples_of(game).items()}
    return [(name, sheet.as_written(), game.view(game.start(sheet), GM)) for name, sheet in sheets.items()]


@cache
def starter_of(game: AnyGame) -> Encounter:
    return parse_encounter(game.starter, "starter")


def load_example(name: str) -> Encounter:
    games = [find_game(game) for game in game_names() if fold(name[:200]).startswith(fold(game))]
    examples = {key: one for game in games or installed_games() for key, one in examples_of(game).items()}
    return examples[look_up(name[:200], examples, "example")]


def blank_member(game: AnyGame, side: str) -> dict[str, Any]:
    """Only what an entry must have, as the game's starter file has it."""
    sheet = starter_of(game).sheet
    required = [key for key, info in sheet.member_model(side).fields_by_key().items() if info.is_required()]
    model: dict[str, Any] = next((member.as_written() for member in getattr(sheet, side)), {})
    name = "New character" if side == PARTY else "New enemy"
    return {key: model[key] for key in required if key in model} | {"name": name}
