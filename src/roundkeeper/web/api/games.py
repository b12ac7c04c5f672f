"""The installed games, their rules and their examples."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Response

from roundkeeper.files import json_schema
from roundkeeper.web.access import AnySeat, GmHub
from roundkeeper.web.encoding import json_response
from roundkeeper.web.examples import examples_of, game_called, installed_games, load_example

router = APIRouter(prefix="/api", tags=["games"])


@dataclass(frozen=True)
class GameSummary:
    name: str
    title: str
    credit: str
    notice: str
    examples: list[str]


def _summaries() -> list[GameSummary]:
    return [
        GameSummary(game.name, game.title, game.credit, game.notice, list(examples_of(game)))
        for game in installed_games()
    ]


@router.get("/games")
async def list_games(hub: GmHub) -> list[GameSummary]:
    """GM: each installed game, with the names of its examples."""
    return await hub.run(lambda _: _summaries())


@router.get("/games/{game}/rules")
async def read_rules(_: AnySeat, game: str) -> Response:
    """The rule reference, by the ids that logs and refusals cite."""
    return json_response(game_called(game).rules)


@router.get("/games/{game}/schema")
async def read_schema(hub: GmHub, game: str) -> dict[str, Any]:
    """GM: the JSON Schema of the game's files."""
    return await hub.run(lambda _: json_schema(game_called(game)))


@router.get("/examples/{name}")
async def read_example(hub: GmHub, name: str) -> dict[str, Any]:
    """GM: what an example's file holds."""
    return await hub.run(lambda _: load_example(name).sheet.as_written())
