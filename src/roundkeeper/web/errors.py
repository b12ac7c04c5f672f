"""Refusals: JSON under /api/, and a page anywhere else."""

import re
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from roundkeeper.engine.errors import Ambiguous, Illegal, NotFound, RoundkeeperError
from roundkeeper.files import InvalidFile
from roundkeeper.live.actor import Role
from roundkeeper.live.errors import Forbidden, KeyReused, Stale
from roundkeeper.store.database import StorageError
from roundkeeper.web.encoding import json_response
from roundkeeper.web.templating import page


class Refused(RoundkeeperError):
    """A refusal of the server's own, with its HTTP status."""

    def __init__(self, status: int, kind: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.kind = kind


ANSWERED = (RoundkeeperError, HTTPException, RequestValidationError, Exception)
"""What the application hands to `refusal`."""
_KINDS: list[tuple[type[Exception], int, str]] = [
    (Forbidden, 403, "forbidden"),
    (NotFound, 404, "not-found"),
    (KeyReused, 409, "key-reused"),
    (Stale, 409, "stale"),
    (Ambiguous, 409, "ambiguous"),
    (Illegal, 422, "illegal"),
    (InvalidFile, 422, "invalid-file"),
    (StorageError, 503, "storage"),
    (RoundkeeperError, 400, "malformed"),
]
_ROUTING = {404: ("not-found", "There is nothing at this address."), 405: ("method", "Use another method.")}


def describe(error: Exception) -> tuple[int, str, str]:
    if isinstance(error, Refused):
        return error.status, error.kind, str(error)
    if isinstance(error, HTTPException):
        return error.status_code, *_ROUTING.get(error.status_code, ("malformed", error.detail))
    if isinstance(error, RequestValidationError):
        faults = [f"{'.'.join(map(str, one['loc']))[:80]}: {one['msg']}" for one in error.errors()[:5]]
        return 400, "malformed", f"The request cannot be read. {'; '.join(faults)}."
    for kind, status, name in _KINDS:
        if isinstance(error, kind):
            return status, name, error.reason if isinstance(error, Illegal) else str(error)
    return 500, "fault", "Roundkeeper has a fault here. The details are in the terminal that runs it."


def refusal(request: Request, error: Exception) -> Response:
    status, kind, message = describe(error)
    seat = request.scope.get("seat")
    if isinstance(error, StorageError) and (seat is None or seat.role is not Role.GM):
        # The real message names a path on the server.
        message = "The table cannot use its database just now. Nothing was changed; tell the GM."
    headers = {429: {"Retry-After": "1"}, 401: {"WWW-Authenticate": "Bearer"}}.get(status)
    fight = re.fullmatch(r"/fights/(\d+)(/replay)?", request.scope["path"])
    if fight and seat and seat.campaign and fight[1] not in seat.sittings:
        # It has been deleted, say. A campaign's link always has somewhere to lead.
        return RedirectResponse(f"/join?token={seat.token}", 303)
    if not request.scope["path"].startswith(("/api/", "/openapi.json")):
        return page(request, "error.html", status=status, kind=kind, message=message)
    body: dict[str, Any] = {"error": kind, "message": message}
    if isinstance(error, Illegal):
        body["rule"] = error.rule
    if isinstance(error, InvalidFile):
        body["problems"] = error.problems
    return json_response(body, status, headers)
