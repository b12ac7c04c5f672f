"""The names that the builder's forms offer, each with what it means. They change only the JSON Schema."""

from typing import Any

from pydantic import Field

from roundkeeper.games.action_points.defaults import written_defaults


def _in_brief(entry: dict[str, Any]) -> str:
    def part(key: str, value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{stat} {amount:+}" for stat, amount in value.items())
        words = key.replace("_", " ")
        return words if value is True else f"{words} {', '.join(value) if isinstance(value, list) else value}"

    return " · ".join(part(key, value) for key, value in entry.items() if key != "aliases")


def named_in(chapter: str) -> Any:
    """Our defaults under that key of `rules:`, and the table's own."""

    def add(schema: dict[str, Any]) -> None:
        entries = written_defaults()[chapter]
        schema["x-choices"] = {name: _in_brief(entry) for name, entry in entries.items()}
        schema["x-choices-from"] = [f"rules.{chapter}"]

    return Field(json_schema_extra=add)
