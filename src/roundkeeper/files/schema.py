"""The JSON Schema of a game's files, for editors."""

from typing import Any

from roundkeeper.engine.game import AnyGame


def json_schema(game: AnyGame) -> dict[str, Any]:
    """It takes the short forms of values, but keys only as they are documented."""
    from roundkeeper.files.schema_forms import ShortForms, any_spelling, with_standard_bounds

    schema = with_standard_bounds(game.encounter_model().model_json_schema(schema_generator=ShortForms))
    properties = schema["properties"]
    properties["game"] = any_spelling([game.name])
    properties["$schema"] = {"type": "string", "description": "Where an editor finds this schema."}
    file_name = {"type": "string", "description": "The name of a file, relative to this one."}
    if "rules" in properties:
        rules = properties["rules"]
        while "$ref" in rules:
            rules = schema["$defs"][rules["$ref"].rpartition("/")[2]]
        if "properties" in rules:
            rules["properties"]["file"] = file_name
        properties["rules"] = {"anyOf": [properties["rules"], file_name]}
    return {"$schema": ShortForms.schema_dialect, **schema, "title": f"{game.title} for Roundkeeper"}
