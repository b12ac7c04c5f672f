"""The JSON Schema of a game's files."""

from typing import Any

from roundkeeper.engine.game import AnyGame


def json_schema(game: AnyGame) -> dict[str, Any]:
    return game.encounter_model().model_json_schema()
