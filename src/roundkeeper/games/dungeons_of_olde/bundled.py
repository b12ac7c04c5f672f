"""The book's tables and our own spells and monsters, as their files write them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from roundkeeper.engine.chapters import offering

_OURS = "Roundkeeper's own: the book has none."


def _read(name: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads((files(__package__) / name).read_text(encoding="utf-8"))


@cache
def bundled() -> dict[str, dict[str, Any]]:
    """By chapter and name. Ours are marked so."""
    chapters = _read("book.toml")
    for chapter, entries in _read("ours.toml").items():
        mark = {"notes": _OURS} if chapter == "monsters" else {"ours": True}
        chapters[chapter] = chapters.get(chapter, {}) | {name: one | mark for name, one in entries.items()}
    return chapters


def named_in(chapter: str) -> Any:
    return offering(bundled, chapter)
