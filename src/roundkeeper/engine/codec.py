"""Copying state, and turning it into JSON values and back."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, Final, TypeVar, cast

from roundkeeper.engine.errors import BrokenInvariant

T = TypeVar("T")

_CLASS: Final = "$"
_TUPLE: Final = "tuple"
_DICT: Final = "dict"

_MUTABLE_FIELDS: Final[dict[type, tuple[str, ...] | None]] = {}


def _mutable_fields(kind: Any) -> tuple[str, ...] | None:
    """The names of a class's fields, or None if its values can be shared."""
    if kind not in _MUTABLE_FIELDS:
        mutable = is_dataclass(kind) and not cast(Any, kind).__dataclass_params__.frozen
        _MUTABLE_FIELDS[kind] = tuple([field.name for field in fields(kind)]) if mutable else None
    return _MUTABLE_FIELDS[kind]


def clone(value: T) -> T:
    """A copy that shares only what is frozen."""
    return cast(T, _clone(value))


def _clone(value: Any) -> Any:
    kind: Any = type(value)
    if kind is int or kind is str or kind is bool:
        return value
    if kind is list:
        return [_clone(item) for item in value]
    if kind is dict:
        return {key: _clone(item) for key, item in value.items()}
    names = _mutable_fields(kind)
    if names is None:
        return value
    return kind(*[_clone(getattr(value, name)) for name in names])


class Codec:
    """Stores the dataclasses of one game. The tags are part of the stored format, and never change."""

    def __init__(self, classes: Mapping[str, type]) -> None:
        self._classes = classes
        self._tags = {kind: tag for tag, kind in classes.items()}
        self._fields: dict[type, dict[str, Any]] = {
            kind: {field.name: field.type for field in fields(kind)} for kind in classes.values()
        }

    def dump(self, value: Any) -> Any:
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
        kind = type(value)
        if kind not in self._tags:
            raise BrokenInvariant(f"{kind.__name__} is in the state but not among the game's stored classes")
        data = {name: self.dump(getattr(value, name)) for name in self._fields[kind]}
        data[_CLASS] = self._tags[kind]
        return data

    def load(self, data: Any) -> Any:
        if isinstance(data, list):
            return [self.load(item) for item in data]
        if not isinstance(data, dict):
            return data
        tag = data[_CLASS]
        if tag == _TUPLE:
            return tuple([self.load(item) for item in data["items"]])
        if tag == _DICT:
            return {self.load(key): self.load(item) for key, item in data["items"]}
        kind = self._classes[tag]
        values = {name: self.load(item) for name, item in data.items() if name != _CLASS}
        for name, value in values.items():
            wanted = self._fields[kind][name]
            if (wanted is int or wanted is str or wanted is bool) and not isinstance(value, wanted):
                raise TypeError(f"{tag}.{name} should be of type {wanted.__name__}")
        return kind(**values)
