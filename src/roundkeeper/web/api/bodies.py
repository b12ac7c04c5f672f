"""The bodies of requests. Most are a command as it is."""

import json
from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends
from pydantic import BaseModel, BeforeValidator, model_validator
from pydantic.alias_generators import to_snake

from roundkeeper.live.actor import GM_ONLY, Command
from roundkeeper.web.access import Caller, GmSeated, Seated

T = TypeVar("T")


def _storable(data: Any) -> Any:
    """Python's JSON reader lets through what no database, page or browser will take back."""
    try:
        json.dumps(data, ensure_ascii=False, allow_nan=False, default=str).encode()
    except (ValueError, RecursionError):
        raise ValueError("it holds broken Unicode, NaN or nesting without end") from None
    return data


_STORABLE = BeforeValidator(_storable)
Sent = Annotated[T, _STORABLE]
"""A command as a body."""


class Body(BaseModel):
    model_config = Command.__pydantic_config__
    _can_be_stored = model_validator(mode="before")(_storable)


def command_route(
    router: APIRouter, route: str, kind: Any, caller: Any = None, reply: Callable[[Any], Any] | None = None
) -> None:
    """`route` is a method and a path. It answers 204, or with what `reply` makes of the command's result."""

    async def execute(caller: Caller, command: Command[Any]) -> Any:
        result = await caller.execute(command)
        return reply and reply(result)

    caller = caller or (GmSeated if kind.roles == GM_ONLY else Seated)
    method, _, path = route.partition(" ")
    # A DELETE has no body, so its fields are in the query.
    sent = Annotated[kind, Depends() if method == "DELETE" else _STORABLE]
    execute.__annotations__ = {"caller": caller, "command": sent, "return": reply}
    if all(field.default is not MISSING or field.default_factory is not MISSING for field in fields(kind)):
        execute.__defaults__ = (kind(),)
    status, name = 200 if reply else 204, to_snake(kind.__name__)
    router.add_api_route(
        path, execute, methods=[method], status_code=status, name=name, description=kind.__doc__
    )
