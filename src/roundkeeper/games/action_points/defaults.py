"""Our defaults, as `defaults.yaml` writes them."""

from functools import cache
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

from roundkeeper.engine.chapters import offering


@cache
def written_defaults() -> Any:
    return YAML(typ="safe").load((files(__package__) / "defaults.yaml").read_text(encoding="utf-8"))


def named_in(chapter: str) -> Any:
    return offering(written_defaults, chapter)
