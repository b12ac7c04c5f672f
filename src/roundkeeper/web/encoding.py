"""Views, questions and logs as JSON, and files to download."""

import json
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.words import slug


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return ("rule", "reason") if kind is Refusal else tuple(field.name for field in fields(kind))


def _as_mapping(record: Any) -> dict[str, Any]:
    """Walks the fields itself, because pydantic cannot be trusted with compiled dataclasses."""
    kind: Any = type(record)
    return {name: getattr(record, name) for name in _field_names(kind)}


def to_json(value: Any, **_: Any) -> str:
    return json.dumps(value, default=_as_mapping, separators=(",", ":"), check_circular=False)


def json_response(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(value), status, headers, "application/json")


def download(text: str | bytes, title: str, suffix: str, media_type: str) -> Response:
    name = quote(f"{slug(title)}{suffix}", safe="")
    return Response(text, 200, {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}, media_type)
