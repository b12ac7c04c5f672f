"""A mapping in a user's file, and what can be wrong with one. These models must never be compiled."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from pydantic import (
    BaseModel,
    ConfigDict,
    GetJsonSchemaHandler,
    model_validator,
)
from pydantic.fields import FieldInfo

from roundkeeper.engine.docstrings import field_docstrings
from roundkeeper.engine.fields import may_guess
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.words import closest, fold, hint

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Problem:
    """Something wrong with a file, at a path of keys and list positions."""

    path: Path
    message: str
    warning: bool = False
    """It is against the rules, but can be played."""

    def under(self, *path: str | int) -> "Problem":
        return Problem((*path, *self.path), self.message, self.warning)


@dataclass(frozen=True)
class BadKey:
    """Stands in for the value of an unknown or repeated key, so that pydantic's error carries our message."""

    message: str
    meant: str | None = None
    """The key that it is most likely a misspelling of."""


@cache
def _spellings(model: type["Sheet"]) -> dict[str, str]:
    keys = model.fields_by_key()
    return {fold(word): key for word, key in model.synonyms.items()} | {fold(key): key for key in keys}


class Sheet(BaseModel):
    """A mapping in a user's file. Keys match in any spelling, and one with no value counts as left out."""

    model_config = ConfigDict(extra="forbid", defer_build=True)
    synonyms: ClassVar[dict[str, str]] = {}
    """Other names for keys."""
    shorthand: ClassVar[str] = ""
    """The key that a bare value in place of the mapping stands for."""

    @classmethod
    def key_for(cls, spelling: str) -> str | None:
        return _spellings(cls).get(fold(spelling))

    @classmethod
    def fields_by_key(cls) -> dict[str, FieldInfo]:
        return {field.alias or name: field for name, field in cls.model_fields.items()}

    @classmethod
    def descriptions(cls) -> dict[str, str]:
        """What each key holds, for those that say: in a docstring under the field, or in its `Field`."""
        docstrings = field_docstrings(cls)
        return {
            field.alias or name: words
            for name, field in cls.model_fields.items()
            if (words := field.description or docstrings.get(name))
        }

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for key, words in cls.descriptions().items():
            if key in properties:
                properties[key]["description"] = words
        return schema

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if cls.shorthand and isinstance(data, str | int):
            return {cls.shorthand: data}
        if not isinstance(data, dict):
            return data
        matched: dict[str, Any] = {}
        for written, value in data.items():
            key = cls.key_for(str(written))
            if key is None:
                matched[str(written)] = cls._unknown_key(str(written))
            elif key in matched:
                matched[f"{written} "] = BadKey(f"'{written}' repeats the key '{key}'. Keep one of them.")
            elif value is not None:
                matched[key] = value
        return matched

    @classmethod
    def _unknown_key(cls, written: str) -> BadKey:
        complaint = f"There is no key '{written[:LONGEST_NAME]}' here."
        if not may_guess():
            return BadKey(complaint)
        spellings = _spellings(cls)
        guess = closest(written, spellings)
        if guess is None:
            return BadKey(f"{complaint} {hint(written, dict.fromkeys(spellings.values()))}")
        return BadKey(f"{complaint} Did you mean '{spellings[guess]}'?", spellings[guess])

    def as_written(self) -> dict[str, Any]:
        """JSON values that validate to an equal sheet, with only the keys that were given."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)
