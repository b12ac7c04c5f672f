"""Reading a condition that the GM makes up."""

import re
from difflib import SequenceMatcher
from typing import Any

from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.words import fold, plain_digits
from roundkeeper.live.records import Edit
from roundkeeper.text.edits import find_value, several
from roundkeeper.text.groups import Named, ids_meant
from roundkeeper.text.lines import number, plain, skip
from roundkeeper.text.scene import Scene

Changes = list[tuple[list[str], int]]

_JOINTS = {"to", "for", "with", "until"}
_SLIP = 0.75
"""How alike a word must be to an effect's name to be taken for a slip."""
_SIGNED = re.compile(r"(?<!\S)([+-][0-9]{1,6})(?!\S)")


def read_name(text: str) -> str | None:
    words = text.split()
    return None if any(plain(word) in _JOINTS or number(word) is not None for word in words) else text


def read_changes(text: str) -> Changes | None:
    """`attack +1, defense -2`, or `+1 to attack and -2 defense`."""
    changes = []
    for part in re.split(r",\s*(?:and\s)?|\sand\s", plain_digits(text).rstrip(",")):
        amounts, words = _SIGNED.findall(part), skip(_SIGNED.sub("", part).split(), "to")
        if len(amounts) != 1 or not words or read_name(" ".join(words)) is None:
            return None
        changes.append((words, int(amounts[0])))
    return changes


def _is_like(typed: str, name: str) -> bool:
    typed, name = fold(typed), fold(name)
    return sorted(typed) == sorted(name) or SequenceMatcher(None, typed, name).ratio() >= _SLIP


def _refuse_a_slip(scene: Scene, typed: str) -> None:
    effects = scene.game.editor.effects(scene.state)
    alike = [one for one in effects if _is_like(typed, one)] or [
        one for one in effects if any(_is_like(typed.split()[0], word) for word in one.split()[:1])
    ]
    if alike and fold(alike[0]) != fold(typed):
        advice = f"To make one up by that name, start with `apply new {typed}`."
        raise NotFound(f"There is no effect '{typed}'. Did you mean '{alike[0]}'? {advice}")


def new_condition(
    scene: Scene,
    condition: str,
    whom: list[Named],
    changes: Changes | None = None,
    turns: int = 0,
    followed: str = "",
    awaited: str = "",
    outlasted: str = "",
) -> Edit:
    bearer = ids_meant("condition", whom)[0]
    adjustments = {find_value(scene, bearer, words).key: by for words, by in changes or []}
    duration = {"turns": turns or int(bool(outlasted)), "follows": followed or awaited or outlasted}
    return several(
        "condition",
        scene,
        whom,
        name=condition,
        adjustments=adjustments,
        until_turn=bool(awaited),
        **duration,
    )


def unknown_effect(scene: Scene, condition: str, **said: Any) -> Edit:
    _refuse_a_slip(scene, condition)
    return new_condition(scene, condition, **said)
