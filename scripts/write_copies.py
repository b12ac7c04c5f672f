"""Writes the functions that copy Paper Story's state, from its fields. Run it after changing those.

They are source, and not made as the program loads, because only compiled are they any quicker than `clone`.
"""

from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, get_args, get_origin

from roundkeeper.games.paper_story import state

STATE = Path(__file__).parent.parent / "src" / "roundkeeper" / "games" / "paper_story" / "state.py"
HEADING = "# The rest of this file is written by scripts/write_copies.py."
CLASSES = (state.Status, state.Fighter, state.Group, state.Terrain, state.Story)


def is_mutable(annotation: Any) -> bool:
    if is_dataclass(annotation):
        return not annotation.__dataclass_params__.frozen
    return get_origin(annotation) in (list, dict) or any(map(is_mutable, get_args(annotation)))


def copy_of(value: str, annotation: Any) -> str:
    """The expression that copies a value of this type, and shares only what is frozen."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if not is_mutable(annotation):
        return value
    if annotation in CLASSES:
        return f"_copy_{annotation.__name__.lower()}({value})"
    if origin in (list, dict) and not is_mutable(parts[-1]):
        return f"{value}.copy()"
    if origin is list:
        return f"[{copy_of('item', parts[0])} for item in {value}]"
    if origin is dict:
        return f"{{key: {copy_of('item', parts[1])} for key, item in {value}.items()}}"
    return f"None if {value} is None else clone({value})" if type(None) in parts else f"clone({value})"


def function_for(kind: Any) -> str:
    name = kind.__name__
    lines = [
        f"def _copy_{name.lower()}(old: {name}) -> {name}:",
        f"new = {name}.__new__({name})",
        *(f"new.{field.name} = {copy_of(f'old.{field.name}', field.type)}" for field in fields(kind)),
        "return new",
    ]
    return "\n    ".join(lines)


def rewritten(source: str) -> str:
    return "\n\n\n".join([source.partition(HEADING)[0].rstrip(), HEADING, *map(function_for, CLASSES)]) + "\n"


if __name__ == "__main__":
    STATE.write_text(rewritten(STATE.read_text(encoding="utf-8")), encoding="utf-8")
