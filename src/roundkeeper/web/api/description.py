"""The API's OpenAPI description, with what FastAPI cannot see: the token, the errors and the views."""

from collections.abc import Callable
from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict
from pydantic.json_schema import GenerateJsonSchema

from roundkeeper.engine.log import LogLine
from roundkeeper.engine.rules import Rule
from roundkeeper.engine.views import View
from roundkeeper.live.past_rolls import PastRoll
from roundkeeper.web.api.state import FightState
from roundkeeper.web.builder.preview import Preview
from roundkeeper.web.errors import Error
from roundkeeper.web.post.api import QueueOption

_SCHEMAS = "#/components/schemas/{model}"
_INTRODUCTION = (
    "Send the token of a seat's link as `Authorization: Bearer TOKEN` or `?token=TOKEN`. "
    "A request that is sent again with the same `Idempotency-Key` header applies once."
)


class _Replies(BaseModel):
    """By the name of the route, for those that write their own JSON."""

    model_config = ConfigDict(arbitrary_types_allowed=True, defer_build=True)

    read_fight: FightState
    read_view: View
    read_log: list[LogLine]
    read_past_rolls: list[PastRoll]
    read_rules: dict[str, Rule]
    check_draft: Preview
    read_queue_options: list[QueueOption]
    error: Error


class _WithRefusals(GenerateJsonSchema):
    def is_instance_schema(self, schema: Any) -> dict[str, Any]:
        return {"type": "object", "properties": {"rule": {"type": "string"}, "reason": {"type": "string"}}}


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}


def description(app: FastAPI) -> Callable[[], dict[str, Any]]:
    generate = app.openapi

    @cache
    def describe() -> dict[str, Any]:
        document = generate()
        replies = _Replies.model_json_schema(ref_template=_SCHEMAS, schema_generator=_WithRefusals)
        refusal = {"description": "A refusal", "content": _json(replies["properties"]["error"])}
        for operation in (one for methods in document["paths"].values() for one in methods.values()):
            operation["responses"].pop("422", None)
            operation["responses"]["default"] = refusal
            if schema := replies["properties"].get(operation["operationId"].partition("_api_")[0]):
                operation["responses"]["200"]["content"] = _json(schema)
        components = document["components"]
        components["schemas"] = replies["$defs"] | components["schemas"]
        for unused in ("HTTPValidationError", "ValidationError"):
            components["schemas"].pop(unused, None)
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        document["info"]["description"] = _INTRODUCTION
        return document | {"security": [{"token": []}]}

    return describe
