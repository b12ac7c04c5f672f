"""A game's models as a description of forms, which the page draws without knowing the game.

A field's `title` is its label and its docstring its hint. In `json_schema_extra`, `x-choices` offers names
(a list, or a mapping to what each means), and `x-choices-from` lists where in a file more are defined.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.labels import key_label
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.web.examples import examples_of, starter_of

Schema = dict[str, Any]
Kind = Literal["text", "number", "flag", "choice", "position", "picture", "list", "table", "group"]

_HINTS = {
    "at": "A square, like C4. Or click it on the map.",
    "bot": "",
    "portrait": "",
    "backdrop": "Shown behind a fight that has no map.",
    "rules": "What is left as it is follows the book, or our ruling where the book is silent.",
}
"""For those of them whose docstrings are about files."""


@dataclass(frozen=True)
class Shape:
    kind: Kind
    low: int | None = None
    high: int | None = None
    long: bool = False
    """Text that may run to sentences."""
    choices: dict[str, str] = field(default_factory=dict)
    """Each with what it means. For a table they are for its keys."""
    choices_from: list[str] = field(default_factory=list)
    item: "Shape | None" = None
    group: str = ""


@dataclass(frozen=True)
class FormField:
    key: str
    label: str
    hint: str
    required: bool
    default: Any
    usual: bool
    """The game's own encounters give it, so it is shown without being asked for."""
    shape: Shape


@dataclass(frozen=True)
class Group:
    hint: str
    shorthand: str
    fields: list[FormField]


@dataclass(frozen=True)
class Form:
    root: Group
    groups: dict[str, Group]
    scale: int
    """How many of a position's units a square is across."""
    party_brings: tuple[str, ...]
    round_word: str


class _OwnTitlesOnly(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> Schema:
        return super().model_schema(schema) | {"x-shorthand": getattr(schema["cls"], "shorthand", "")}


class _Reader:
    def __init__(self, definitions: Schema) -> None:
        self._definitions = definitions

    def _flat(self, schema: Schema) -> Schema:
        """One of several alternatives: the richest, or else text, which can spell any lone value."""
        if "$ref" in schema:
            named = self._definitions[schema["$ref"].rpartition("/")[2]]
            if "properties" not in named:
                return self._flat(named | {key: value for key, value in schema.items() if key != "$ref"})
        branches = [self._flat(one) for one in schema.get("anyOf", ()) if one.get("type") != "null"]
        rest = {key: value for key, value in schema.items() if key != "anyOf"}
        rich = [one for one in branches if "$ref" in one or one.get("type") in ("array", "object")]
        if len(branches) > 1 and not rich:
            words = [word for one in branches for word in one.get("enum", ())]
            return {"type": "string", "maxLength": LONGEST_NAME, "x-choices": words} | rest
        return next(iter(rich or branches), {}) | rest

    def shape(self, schema: Schema) -> Shape:
        schema = self._flat(schema)
        shape, offered = self._bare_shape(schema), schema.get("x-choices", ())
        if not offered and "x-choices-from" not in schema:
            return shape
        meanings = offered if isinstance(offered, dict) else dict.fromkeys(offered, "")
        hints: dict[str, Any] = {"choices": meanings, "choices_from": schema.get("x-choices-from", [])}
        if shape.kind == "list" and shape.item is not None:
            return replace(shape, item=replace(shape.item, **hints))
        return replace(shape, **hints)

    def _bare_shape(self, schema: Schema) -> Shape:
        kind = schema.get("type")
        if "$ref" in schema:
            return Shape("group", group=schema["$ref"].rpartition("/")[2])
        if "x-picture" in schema:
            return Shape("picture")
        if "enum" in schema:
            return Shape("choice", choices=dict.fromkeys(map(str, schema["enum"]), ""))
        if kind == "boolean":
            return Shape("flag")
        if kind in ("integer", "number"):
            return Shape("number", schema.get("minimum"), schema.get("maximum"))
        if kind == "array" and [one.get("type") for one in schema.get("prefixItems", ())] == ["integer"] * 2:
            return Shape("position")
        if kind == "array":
            return Shape("list", item=self.shape(schema.get("items", {})))
        if kind == "object":
            values, keys = schema.get("additionalProperties"), self.shape(schema.get("propertyNames", {}))
            item = self.shape(values if isinstance(values, dict) else {})
            return Shape("table", item=item, choices=keys.choices, choices_from=keys.choices_from)
        return Shape("text", long=schema.get("maxLength", 0) > LONGEST_NAME)

    def _hint(self, key: str, schema: Schema) -> str:
        """In a game without squares, `at` means something else."""
        own: str = schema.get("description", "")
        return own if key == "at" and self.shape(schema).kind != "position" else _HINTS.get(key, own)

    def group(self, schema: Schema, usual: set[str]) -> Group:
        fields = [
            FormField(
                key,
                one.get("title") or key_label(key),
                self._hint(key, one),
                key in schema.get("required", ()),
                one.get("default"),
                key in usual,
                self.shape(one),
            )
            for key, one in schema["properties"].items()
        ]
        return Group(schema.get("description", ""), schema.get("x-shorthand", ""), fields)


def _keys_given(value: object) -> Iterator[tuple[str, str]]:
    """Each model's name, with each key that a file gave it."""
    if isinstance(value, BaseModel):
        for name in value.model_fields_set:
            yield type(value).__name__, type(value).model_fields[name].alias or name
            yield from _keys_given(getattr(value, name))
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _keys_given(item)


@cache
def form_of(game: AnyGame) -> Form:
    model = game.encounter_model()
    schema = model.model_json_schema(schema_generator=_OwnTitlesOnly)
    definitions = schema.get("$defs", {})
    given = {
        pair for one in [starter_of(game), *examples_of(game).values()] for pair in _keys_given(one.sheet)
    }
    reader = _Reader(definitions)
    for one in definitions.values():
        if arrives := one.get("properties", {}).get("arrives"):
            arrives["title"] = f"Arrives in {game.round_word}"
    groups = {
        name: reader.group(one, {key for owner, key in given if owner == one.get("title")})
        for name, one in definitions.items()
        if "properties" in one
    }
    return Form(
        reader.group(schema, set()), groups, getattr(model, "scale", 1), model.party_brings, game.round_word
    )
