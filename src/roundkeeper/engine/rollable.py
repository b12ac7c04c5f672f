"""Sheets whose numbers may be written as dice."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, Self, get_args, get_origin

from pydantic import (
    PrivateAttr,
    ValidationError,
    model_serializer,
    model_validator,
)

from roundkeeper.engine.dice import Dice, parse_dice
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.sheets import BadKey, Sheet
from roundkeeper.engine.state import HEALTH_KEYS
from roundkeeper.engine.words import plain_digits

Keys = tuple[str, ...]

COUNT: Keys = ("count",)
_DICE = re.compile(r"d\s*[0-9%]", re.IGNORECASE)


def _is_number(annotation: Any) -> bool:
    is_wrapped = get_origin(annotation) not in (list, dict, tuple)
    return annotation is int or (is_wrapped and any(map(_is_number, get_args(annotation))))


def _attribute(model: type[Sheet], key: str) -> str:
    return next(name for name, field in model.model_fields.items() if (field.alias or name) == key)


def _written_at(model: Any, data: Any, path: Keys) -> Any:
    """What a file's mapping holds at these keys, in any spelling."""
    for key, value in data.items() if isinstance(data, dict) else ():
        if model.key_for(str(key)) == path[0]:
            inner = model.fields_by_key()[path[0]].annotation
            return _written_at(inner, value, path[1:]) if path[1:] else value
    return None


def _rewritten(model: Any, data: dict[str, Any], path: Keys, new: object) -> dict[str, Any]:
    inner = model.fields_by_key()[path[0]].annotation
    keys = [key for key, value in data.items() if value is not None and model.key_for(str(key)) == path[0]]
    return data | {key: _rewritten(inner, data[key], path[1:], new) if path[1:] else new for key in keys[:1]}


def _with_number(sheet: Any, path: Keys, number: int) -> Any:
    name = _attribute(type(sheet), path[0])
    return sheet.model_copy(
        update={name: _with_number(getattr(sheet, name), path[1:], number) if path[1:] else number}
    )


def average(dice: Dice) -> int:
    """Rounded down. It stands in a sheet until the dice are rolled."""
    return (dice.lowest() + dice.highest()) // 2


class Rollable(Sheet):
    """Some of its numbers may be dice. Its fields hold their averages, and it is written as dice."""

    rollable: ClassVar[tuple[Keys, ...]] = ()
    """The paths of the keys of health, unless it has a name like `hp` or is the first number needed."""
    _dice: dict[Keys, Dice] = PrivateAttr(default_factory=dict)

    @classmethod
    @cache
    def rollable_keys(cls) -> tuple[Keys, ...]:
        numbers = {key: one for key, one in cls.fields_by_key().items() if _is_number(one.annotation)}
        health = [key for key in HEALTH_KEYS if key in numbers] + [
            key for key in numbers if numbers[key].is_required()
        ]
        return (COUNT, *(cls.rollable or [(key,) for key in health[:1]]))

    @model_validator(mode="wrap")
    @classmethod
    def _read_dice(cls, data: Any, handler: Callable[[Any], Self]) -> Self:
        found: dict[Keys, Dice] = {}
        for path in cls.rollable_keys():
            written = _written_at(cls, data, path)
            if isinstance(written, str) and _DICE.search(written := plain_digits(written)):
                try:
                    found[path] = parse_dice(written, plain=True)
                    data = _rewritten(cls, data, path, average(found[path]))
                except RoundkeeperError as error:
                    data = _rewritten(cls, data, path, BadKey(str(error)))
        for path, dice in found.items():
            for extreme in (dice.lowest(), dice.highest()):
                try:
                    handler(_rewritten(cls, data, path, extreme))
                except ValidationError as failure:
                    if any(error["loc"][:1] == path[:1] for error in failure.errors()):
                        problem = f"{dice} could come to {extreme}, which '{path[-1]}' cannot be."
                        data = _rewritten(cls, data, path, BadKey(problem))
        sheet = handler(data)
        if found:
            sheet._dice = found
        return sheet

    @model_serializer(mode="wrap", when_used="json")
    def _write_dice(self, handler: Callable[[Any], Any]) -> Any:
        written = handler(self)
        for path, dice in self._dice.items():
            written = _rewritten(type(self), written, path, str(dice))
        return written

    def unrolled(self) -> dict[Keys, Dice]:
        return self._dice

    def with_numbers(self, numbers: Mapping[Keys, int]) -> Self:
        """These take the place of whatever stood there, dice included."""
        sheet = self.model_copy()
        for path, number in numbers.items():
            sheet = _with_number(sheet, path, number)
        sheet._dice = {path: dice for path, dice in self._dice.items() if path not in numbers}
        return sheet

    def as_dice(self, values: dict[str, Any]) -> dict[str, Any]:
        """New values for its keys. Dice stay dice, with their average moved, if that keeps them positive."""
        for path, dice in self._dice.items():
            if isinstance(number := _written_at(type(self), values, path), int):
                moved = replace(dice, bonus=dice.bonus + number - average(dice))
                values = _rewritten(type(self), values, path, str(moved) if moved.lowest() > 0 else number)
        return values
