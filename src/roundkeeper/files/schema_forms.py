"""Widens pydantic's schema, which describes validated values, to the forms that may be written."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from roundkeeper.engine import fields
from roundkeeper.engine.rollable import Rollable
from roundkeeper.engine.sheets import Sheet

Schema = dict[str, Any]

_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}
_TEXT: Schema = {"type": "string"}
_WHOLE_NUMBER = r"^\s*[+-]?[0-9]+\s*$"
_DICE = r"^[0-9 +-]*[dD][0-9dD% +-]+$"
_SYNTAX = re.compile(r"[\\^$.*+?()[\]{}|]")


def _pattern(words: Iterable[str]) -> str:
    """Any letter case and any separators, in the regular expressions that JSON Schema allows."""

    def loosely(letter: str) -> str:
        if letter in " _-":
            return "[ _-]?"
        return f"[{letter.upper()}{letter.lower()}]" if letter.isalpha() else _SYNTAX.sub(r"\\\g<0>", letter)

    return f"^({'|'.join(''.join(map(loosely, word)) for word in words)})$"


def any_spelling(terms: list[str], synonyms: Iterable[str] = ()) -> Schema:
    """The `enum` is there for an editor to complete from."""
    numbers = [int(term) for term in terms if term.isdecimal()]
    return {
        "anyOf": [{"enum": [*terms, *numbers]}, {"type": "string", "pattern": _pattern([*terms, *synonyms])}]
    }


class ShortForms(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def bool_schema(self, schema: Any) -> Schema:
        return {
            "type": ["boolean", "string"],
            "pattern": _pattern(["yes", "no", "on", "off", "true", "false"]),
        }

    def function_before_schema(self, schema: Any) -> Schema:
        """A validator that runs first is there to read a short form."""
        strict = super().function_before_schema(schema)
        reader = schema["function"]["function"]
        if isinstance(getattr(reader, "__self__", None), type) and reader.__name__ == "_match_keys":
            return strict
        if isinstance(reader, fields.TermReader):
            return any_spelling(list(reader.terms), reader.synonyms)
        kind = strict.get("type") if getattr(reader, "__module__", "") == fields.__name__ else None
        if kind == "integer":
            return strict | {"type": ["integer", "string"], "pattern": _WHOLE_NUMBER}
        if kind == "string":
            return strict | {"type": ["string", "number"]}
        if kind == "array":
            lone = strict.get("items") or {"type": "object", "required": ["x", "y"]}
            return {"anyOf": [strict, _TEXT, lone]}
        is_mapping = "$ref" in strict or strict.get("type") == "object"
        return {"anyOf": [strict, {"type": ["string", "array"]} if is_mapping else _TEXT]}

    def model_schema(self, schema: Any) -> Schema:
        mapping = super().model_schema(schema)
        model = schema["cls"]
        if not issubclass(model, Sheet) or "properties" not in mapping:
            return mapping
        properties = mapping["properties"]
        for key, *within in model.rollable_keys() if issubclass(model, Rollable) else ():
            if not within and "pattern" in (
                number := next(iter(properties[key].get("anyOf", ())), properties[key])
            ):
                number["pattern"] += f"|{_DICE}"
        for synonym, key in model.synonyms.items():
            if key in properties:
                properties.setdefault(synonym, {**properties[key], "description": f"The same as `{key}`."})
            if key in mapping.get("required", ()):
                mapping["required"].remove(key)
                names = [key, *(word for word, meant in model.synonyms.items() if meant == key)]
                mapping.setdefault("allOf", []).append({"anyOf": [{"required": [name]} for name in names]})
        validators = model.__pydantic_decorators__.model_validators.values()
        # A sheet's validator that wraps the rest is there to read it from one line.
        if model.shorthand or any(
            one.info.mode == "wrap" and one.cls_var_name != "_read_dice" for one in validators
        ):
            mapping["type"] = ["object", "string", "integer"]
        return mapping


def with_standard_bounds(schema: Any) -> Any:
    """pydantic leaves bounds that follow a validator under its own names."""
    if isinstance(schema, list):
        return [with_standard_bounds(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    own = {key: limit for key, limit in schema.items() if key in _BOUNDS and isinstance(limit, int)}
    rest = {key: with_standard_bounds(part) for key, part in schema.items() if key not in own}
    return rest | {_BOUNDS[key]: limit for key, limit in own.items()}
