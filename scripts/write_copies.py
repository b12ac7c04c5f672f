"""Writes the functions that copy the games' states, from their fields. Run it after changing those.

They are source, and not made as the program loads, because only compiled are they any quicker than `clone`.
"""

from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, get_args, get_origin

from roundkeeper.games.action_points import state as points
from roundkeeper.games.dungeons_of_olde import state as olde
from roundkeeper.games.paper_story import state as story
from roundkeeper.games.pause import state as pause

GAMES = Path(__file__).parent.parent / "src" / "roundkeeper" / "games"
HEADING = "# The rest of this file is written by scripts/write_copies.py."
FILES = {
    GAMES / "pause" / "state.py": (pause.Fighter, pause.Thing, pause.Break, pause.Pause),
    GAMES / "paper_story" / "state.py": (
        story.Status,
        story.Fighter,
        story.Group,
        story.Terrain,
        story.Story,
    ),
    GAMES / "dungeons_of_olde" / "state.py": (
        olde.Carried,
        olde.Running,
        olde.Dropped,
        olde.Fighter,
        olde.Crisis,
    ),
    GAMES / "action_points" / "state.py": (points.Carried, points.Running, points.Fighter, points.Battle),
}


def is_mutable(annotation: Any) -> bool:
    if is_dataclass(annotation):
        return not annotation.__dataclass_params__.frozen
    return get_origin(annotation) in (list, dict) or any(map(is_mutable, get_args(annotation)))


def copy_of(value: str, annotation: Any) -> str:
    """The expression that copies a value of this type, and shares only what is frozen."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if not is_mutable(annotation):
        return value
    if any(annotation in classes for classes in FILES.values()):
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


def rewritten(path: Path) -> str:
    by_hand = path.read_text(encoding="utf-8").partition(HEADING)[0].rstrip()
    return "\n\n\n".join([by_hand, HEADING, *map(function_for, FILES[path])]) + "\n"


if __name__ == "__main__":
    for state in FILES:
        state.write_text(rewritten(state), encoding="utf-8")
