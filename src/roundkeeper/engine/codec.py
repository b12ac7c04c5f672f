"""Copying state, and turning it into JSON values and back."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from operator import attrgetter
from sys import intern
from typing import Any, Final, TypeVar, cast

from roundkeeper.engine.errors import BrokenInvariant
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.state import State

T = TypeVar("T")

_CLASS: Final = "$"
_TUPLE: Final = "tuple"
_DICT: Final = "dict"
_MOST_REMEMBERED: Final = 20_000


def _is_atom(annotation: object) -> bool:
    return annotation is int or annotation is str or annotation is bool


class _Copier:
    """How to copy one mutable dataclass: read all its fields in one call, and go into those that need it."""

    def __init__(self, kind: Any) -> None:
        names = [field.name for field in fields(kind)]
        # The spare name makes attrgetter give a tuple even for a class of one field.
        self.read: Any = attrgetter(*names, "__class__")
        self.nested = [index for index, field in enumerate(fields(kind)) if not _is_atom(field.type)]


_COPIERS: Final[dict[type, _Copier | None]] = {}


def _copier(kind: Any) -> _Copier | None:
    """None for a type whose values can be shared."""
    if kind not in _COPIERS:
        mutable = is_dataclass(kind) and not cast(Any, kind).__dataclass_params__.frozen
        _COPIERS[kind] = _Copier(kind) if mutable and fields(kind) else None
    return _COPIERS[kind]


def clone(value: T) -> T:
    """A copy that shares only what is frozen."""
    copy = value.quick_copy() if isinstance(value, State) else None
    return cast(T, _clone(value) if copy is None else copy)


def _clone(value: Any) -> Any:
    kind: Any = type(value)
    if kind is int or kind is str or kind is bool:
        return value
    if kind is list:
        return [_clone(item) for item in value]
    if kind is dict:
        return {key: _clone(item) for key, item in value.items()}
    copier = _copier(kind)
    if copier is None:
        return value
    values = list(copier.read(value))
    values.pop()
    for index in copier.nested:
        values[index] = _clone(values[index])
    return kind(*values)


class Codec:
    """Stores the dataclasses of one game, with every field. Its tags are part of the stored format."""

    def __init__(self, classes: Mapping[str, type]) -> None:
        self._classes = classes
        self._frozen: dict[int, tuple[object, Any]] = {}
        self._tags = {kind: tag for tag, kind in classes.items()}
        self._fields: dict[type, dict[str, Any]] = {
            kind: {field.name: field for field in fields(kind)} for kind in classes.values()
        }

    def dump(self, value: Any) -> Any:
        """JSON values, not to be changed: those of frozen dataclasses are shared between dumps."""
        if value is None or isinstance(value, (int, str, float)):
            return value
        if isinstance(value, list):
            return [self.dump(item) for item in value]
        if isinstance(value, tuple):
            return {_CLASS: _TUPLE, "items": [self.dump(item) for item in value]}
        if isinstance(value, dict):
            # Pairs keep their order and the type of their keys through any JSON tool.
            return {
                _CLASS: _DICT,
                "items": [[self.dump(key), self.dump(item)] for key, item in value.items()],
            }
        known = self._frozen.get(id(value))
        if known is not None:
            return known[1]
        kind = type(value)
        if kind not in self._tags:
            raise BrokenInvariant(f"{kind.__name__} is in the state but not among the game's stored classes")
        frozen = _copier(kind) is None
        data: dict[str, Any] = {_CLASS: self._tags[kind]}
        for name in self._fields[kind]:
            data[name] = self.dump(getattr(value, name))
        if frozen:
            if len(self._frozen) >= _MOST_REMEMBERED:
                self._frozen.clear()
            # Holding the value keeps its id from being used again.
            self._frozen[id(value)] = (value, data)
        return data

    def load(self, data: Any, known: dict[int, tuple[Any, Any]] | None = None) -> Any:
        """Loads that are given one `known` share the objects whose data they share: change none of them."""
        if isinstance(data, list):
            return [self.load(item, known) for item in data]
        if isinstance(data, str):
            # Ids and names are compared all through a fight, which is quickest if equal ones are identical.
            return intern(data) if len(data) <= LONGEST_NAME else data
        if not isinstance(data, dict):
            return data
        tag = data[_CLASS]
        if tag == _TUPLE:
            return tuple([self.load(item, known) for item in data["items"]])
        if tag == _DICT:
            return {self.load(key, known): self.load(item, known) for key, item in data["items"]}
        if known is not None and id(data) in known:
            return known[id(data)][1]
        kind = self._classes[tag]
        values = {name: self.load(item, known) for name, item in data.items() if name != _CLASS}
        for name, value in values.items():
            wanted = self._fields[kind][name].type
            if _is_atom(wanted) and not isinstance(value, wanted):
                raise TypeError(f"{tag}.{name} should be of type {wanted.__name__}")
        loaded = kind(**values)
        if known is not None:
            known[id(data)] = (data, loaded)
        return loaded
