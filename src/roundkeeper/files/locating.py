"""From a path in a validated model back to the place in the file, whatever the spelling there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, get_args

from pydantic.fields import FieldInfo

from roundkeeper.engine.labels import key_label
from roundkeeper.engine.sheets import Sheet
from roundkeeper.engine.words import spelling
from roundkeeper.files.problems import Path
from roundkeeper.files.tree import Node

Models = tuple[type[Sheet], ...]


def _sheets_in(annotation: Any) -> Iterator[type[Sheet]]:
    if isinstance(annotation, type) and issubclass(annotation, Sheet):
        yield annotation
    for part in get_args(annotation):
        yield from _sheets_in(part)


@cache
def _fields(model: type[Sheet]) -> dict[str, Models]:
    return {key: tuple(_sheets_in(field.annotation)) for key, field in model.fields_by_key().items()}


def models_under(models: Models, key: str) -> Models:
    """The sheets that may be found under a key. One that is no field is a name in a mapping of sheets."""
    for model in models:
        if (field := model.key_for(key)) is not None:
            return _fields(model).get(field, ())
    return models


def field_at(models: Models, key: str) -> FieldInfo | None:
    return next(filter(None, (model.fields_by_key().get(key) for model in models)), None)


def label_at(models: Models, key: str) -> str:
    """The key in the words of the forms. One that is no field is somebody's own name."""
    field = field_at(models, key)
    return key if field is None else field.title or key_label(key)


@lru_cache(maxsize=4096)
def meaning(models: Models, key: str) -> str:
    """The same string for a key's every spelling and synonym."""
    return spelling(next(filter(None, (model.key_for(key) for model in models)), key))


@dataclass(frozen=True)
class Place:
    trail: list[Node]
    """From the root down, as far as the path can be followed."""
    path: Path
    """With list positions as they were written."""
    exact: bool
    """The last node is the value itself, and not something that holds or lacks it."""

    @property
    def node(self) -> Node:
        return self.trail[-1]


def locate(root: Node, model: type[Sheet], path: Path) -> Place:
    models: Models = (model,)
    trail, exact = [root], True
    steps: list[str | int] = []
    for step in path:
        child = _child(trail[-1], step, models)
        # A lone value stands for a list of one.
        exact = child is not None or (exact and step == 0)
        steps.append(child.position if child is not None and isinstance(step, int) else step)
        if child is not None:
            trail.append(child)
        if isinstance(step, str):
            models = models_under(models, step)
    return Place(trail, tuple(steps), exact)


def _child(node: Node, step: str | int, models: Models) -> Node | None:
    children: list[Node] | dict[str, Node] = node.value
    if isinstance(children, list):
        return children[step] if isinstance(step, int) and step < len(children) else None
    if not isinstance(children, dict) or isinstance(step, int):
        return None
    if step.strip() in children:
        return children[step.strip()]
    wanted = meaning(models, step)
    return next((child for key, child in children.items() if meaning(models, key) == wanted), None)
