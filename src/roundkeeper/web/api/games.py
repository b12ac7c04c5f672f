"""The installed games, their rules and their examples."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Response

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.words import fold, look_up
from roundkeeper.files import Encounter, example_names, json_schema, parse_encounter
from roundkeeper.registry import find_game, game_names
from roundkeeper.web.access import AnySeat, GmHub
from roundkeeper.web.encoding import json_response

router = APIRouter(prefix="/api", tags=["games"])


@dataclass(frozen=True)
class GameSummary:
    name: str
    title: str
    credit: str
    notice: str
    examples: list[str]


def installed_games() -> Iterator[AnyGame]:
    """A broken plug-in must not hide the other games."""
    for name in game_names():
        try:
            yield find_game(name)
        except RoundkeeperError:
            continue


def load_example(name: str) -> Encounter:
    """By name alone: `load_encounter` would look on the disk first."""
    games = [find_game(game) for game in game_names() if fold(name).startswith(fold(game))]
    examples = {known: path for game in games or installed_games() for known, path in game.examples.items()}
    name = look_up(name[:200], examples, "example")
    return parse_encounter(examples[name].read_bytes(), name)


def _summaries() -> list[GameSummary]:
    examples = example_names()
    return [
        GameSummary(
            game.name,
            game.title,
            game.credit,
            game.notice,
            [name for name, of in examples if of == game.name],
        )
        for game in installed_games()
    ]


@router.get("/games")
async def list_games(hub: GmHub) -> list[GameSummary]:
    """GM: each installed game, with the names of its examples."""
    return await hub.run(lambda _: _summaries())


@router.get("/games/{game}/rules")
async def read_rules(_: AnySeat, game: str) -> Response:
    """The rule reference, by the ids that logs and refusals cite."""
    return json_response(find_game(game[:200]).rules)


@router.get("/games/{game}/schema")
async def read_schema(hub: GmHub, game: str) -> dict[str, Any]:
    """GM: the JSON Schema of the game's encounters."""
    return await hub.run(lambda _: json_schema(find_game(game[:200])))


@router.get("/examples/{name}")
async def read_example(hub: GmHub, name: str) -> dict[str, Any]:
    """GM: what an example's file holds."""
    return await hub.run(lambda _: load_example(name).sheet.as_written())
