"""A file with problems, as values for forms to mend: what is sound in its full form, the rest as written."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BeforeValidator, TypeAdapter

from roundkeeper.engine.fields import few_guesses
from roundkeeper.engine.sheets import Sheet
from roundkeeper.files.assembling import Assembly
from roundkeeper.files.parsing import parse
from roundkeeper.files.sources import among


def parse_draft(
    data: bytes, name: str, attachments: Mapping[str, bytes]
) -> tuple[dict[str, Any], bool] | None:
    """Its values, and whether it is only a party. None if something that is written would be lost."""
    assembly = Assembly(*parse(data, name), among(attachments))
    party_only, values = assembly.is_party(), assembly.gathered()
    if assembly.problems:
        return None
    return formed(assembly.model, values) | {"game": assembly.game.name}, party_only


def formed(model: type[Sheet], values: dict[str, Any]) -> dict[str, Any]:
    with few_guesses():
        return _sheet(model, values)


def _sheet(model: type[Sheet], values: dict[str, Any]) -> dict[str, Any]:
    both: dict[str, Any] = {}
    for written, value in values.items():
        key = model.key_for(written)
        # An unknown or repeated key stays as it is, for the forms to show.
        if key is None or (key != written and (key in values or key in both)):
            both[written] = value
        elif value is not None:
            both[key] = _kinds(model)[key].formed(value)
    return both


@cache
def _kinds(model: type[Sheet]) -> dict[str, "_Kind"]:
    return {key: _Kind(field.rebuild_annotation()) for key, field in model.fields_by_key().items()}


class _Kind:
    """A type of value."""

    def __init__(self, annotation: Any) -> None:
        self._annotation = annotation

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._annotation)

    @cached_property
    def _parts(self) -> list["_Kind"]:
        return [_Kind(part) for part in get_args(self._annotation) if part is not NoneType]

    def formed(self, value: Any) -> Any:
        with suppress(ValueError):
            sound = self._adapter.validate_python(value)
            return self._adapter.dump_python(sound, mode="json", by_alias=True, exclude_unset=True)
        kind, origin = self._annotation, get_origin(self._annotation)
        if origin is Annotated:
            readers: list[Any] = [one for one in get_args(kind) if isinstance(one, BeforeValidator)]
            with suppress(ValueError):
                for reader in reversed(readers):
                    value = reader.func(value)
        if origin in (Annotated, Union, UnionType):
            return self._parts[0].formed(value)
        if origin is list and isinstance(value, list):
            return [self._parts[0].formed(item) for item in value]
        if origin is dict and isinstance(value, dict):
            return {name: self._parts[1].formed(item) for name, item in value.items()}
        if origin is None and isinstance(kind, type) and issubclass(kind, Sheet) and isinstance(value, dict):
            return _sheet(kind, value)
        return value
