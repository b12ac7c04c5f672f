"""The installed games, their rules and their examples."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Response

from roundkeeper.engine.game import AnyGame
from roundkeeper.files import json_schema
from roundkeeper.web.access import Anyone, Gm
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
    editions: list[str]


def _summary(game: AnyGame) -> GameSummary:
    editions = [edition.name for edition in game.editions]
    return GameSummary(game.name, game.title, game.credit, game.notice, list(examples_of(game)), editions)


@router.get("/games")
def list_games(_: Gm) -> list[GameSummary]:
    """GM: each installed game, with the names of its examples and editions."""
    return list(map(_summary, installed_games()))


@router.get("/games/{game}/rules")
def read_rules(_: Anyone, game: str, edition: str = "") -> Response:
    """The rule reference, by the ids that logs and refusals cite."""
    return json_response(game_called(game).rules_of(edition))


@router.get("/games/{game}/schema")
def read_schema(_: Gm, game: str) -> dict[str, Any]:
    """GM: the JSON Schema of the game's files."""
    return json_schema(game_called(game))


@router.get("/examples/{name}")
def read_example(_: Gm, name: str) -> dict[str, Any]:
    """GM: what an example's file holds."""
    return load_example(name).sheet.as_written()
