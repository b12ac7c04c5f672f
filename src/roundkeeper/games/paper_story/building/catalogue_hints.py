"""The bundled Items, equipment and Terrain, as the builder's forms offer them."""

from typing import Any

from roundkeeper.games.paper_story.building.catalogue import bundled
from roundkeeper.games.paper_story.building.form_hints import offering


def _in_brief(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_in_brief, value))
    if isinstance(value, dict):
        return " ".join(_in_brief(part) for part in list(value.values())[: 1 if "name" in value else 3])
    return str(value)


def from_catalogue(*shelves: str) -> Any:
    def names() -> dict[str, str]:
        things = [one.as_written() for shelf in shelves for one in getattr(bundled(), shelf)]
        return {
            thing["name"]: " · ".join(
                key if value is True else f"{key}: {_in_brief(value)}"
                for key, value in thing.items()
                if key not in ("name", "text", "refunds")
            )
            for thing in things
        }

    return offering(names, *shelves)
