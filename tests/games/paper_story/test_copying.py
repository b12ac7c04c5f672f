from dataclasses import fields, is_dataclass

import pytest

from roundkeeper.analysis.simulation.result import COMPILED
from roundkeeper.engine.codec import clone
from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.uses import Hit, Use
from scripts import write_copies
from tests.games.paper_story.scenes import hero, scene


def mutable_parts(value):
    if isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
    elif is_dataclass(value) and not value.__dataclass_params__.frozen:
        parts = [getattr(value, field.name) for field in fields(value)]
    else:
        return []
    return [value, *(inner for part in parts for inner in mutable_parts(part))]


def test_the_quick_copy_has_every_field_and_shares_nothing_mutable():
    story = scene([hero(items="tonic", statuses="Dazed", power_up="paper wings")], terrain="Rain")
    story.declared, story.delayed, [story.fighters["ada"].counter] = (
        [Use(hits=[Hit(raws=[1], blocks=[0])])] for _ in range(3)
    )
    number = 0
    for part in filter(is_dataclass, mutable_parts(story)):
        for field in fields(part):
            value, number = getattr(part, field.name), number + 1
            if field.name != "id" and isinstance(value, int | str | tuple):
                changed = {bool: not value, int: number, str: str(number), tuple: (str(number),)}
                setattr(part, field.name, changed[type(value)])
    story.camps, story.next_up, story.exposed, story.unfinished = {"a": "b"}, ["c"], ["d"], ["e"]
    story.shown = {"f": ("g",)}
    copy = clone(story)
    assert GAME.codec.dump(copy) == GAME.codec.dump(story)
    assert not set(map(id, mutable_parts(copy))) & set(map(id, mutable_parts(story)))


@pytest.mark.skipif(COMPILED, reason="Compiling erases what lists hold from the annotations.")
@pytest.mark.parametrize("path", write_copies.FILES, ids=lambda path: path.parent.name)
def test_the_written_copies_are_current(path):
    assert write_copies.rewritten(path) == path.read_text(encoding="utf-8"), "Run scripts/write_copies.py"
