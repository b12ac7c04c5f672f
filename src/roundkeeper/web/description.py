"""The API's OpenAPI description, with what FastAPI cannot see: the token, the errors and the views."""

from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.openapi.constants import REF_TEMPLATE
from pydantic import BaseModel, ConfigDict
from pydantic.json_schema import GenerateJsonSchema

from roundkeeper.campaigns.records import HistoryEntry
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.rules import Rule
from roundkeeper.engine.views import View
from roundkeeper.files import FileProblem
from roundkeeper.live.past_rolls import PastRoll
from roundkeeper.service.campaigns import Progress
from roundkeeper.service.posts.news import Missed
from roundkeeper.web.api.post import QueueOption
from roundkeeper.web.api.state import FightState
from roundkeeper.web.builder.preview import Preview

router = APIRouter()

_ERROR = {"application/json": {"schema": {"$ref": REF_TEMPLATE.format(model="Error")}}}
REFUSAL: dict[int | str, dict[str, Any]] = {"default": {"description": "A refusal", "content": _ERROR}}
_INTRODUCTION = (
    "Send the token of a seat's link as `Authorization: Bearer TOKEN` or `?token=TOKEN`. "
    "A request that is sent again with the same `Idempotency-Key` header applies once."
)


class Error(BaseModel):
    """Nothing was changed."""

    error: str
    message: str
    rule: str = ""
    problems: list[FileProblem] = []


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
    catch_up: Missed
    read_history: list[HistoryEntry]
    do_activity: Progress
    error: Error


class _WithRefusals(GenerateJsonSchema):
    def is_instance_schema(self, schema: Any) -> dict[str, Any]:
        return {"type": "object", "properties": {"rule": {"type": "string"}, "reason": {"type": "string"}}}


@cache
def _described(app: FastAPI) -> dict[str, Any]:
    document = app.openapi()
    replies = _Replies.model_json_schema(ref_template=REF_TEMPLATE, schema_generator=_WithRefusals)
    for operation in (one for methods in document["paths"].values() for one in methods.values()):
        if schema := replies["properties"].get(operation["operationId"].partition("_api_")[0]):
            operation["responses"]["200"]["content"] = {"application/json": {"schema": schema}}
    components = document["components"]
    components["schemas"] = replies["$defs"] | components["schemas"]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document | {"info": document["info"] | {"description": _INTRODUCTION}, "security": [{"token": []}]}


@router.get("/openapi.json")
def read_description(request: Request) -> dict[str, Any]:
    return _described(request.app)
