"""Sending one message to a Discord webhook, and reading what its answer means."""

import logging
import math
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal

import httpx

TIMEOUT = 8
_LONGEST_PAUSE = 3600
_USUAL_PAUSE = 5
_SUPPRESS_EMBEDS = 4
_LOOPBACK = ("localhost", "127.0.0.1", "::1")

_sending: ContextVar[bool] = ContextVar("sending", default=False)
# httpx logs the address of each request, and a webhook's is its password.
logging.getLogger("httpx").addFilter(lambda _: not _sending.get())


@dataclass(frozen=True)
class Receipt:
    verdict: Literal["sent", "limited", "refused", "dead", "failed"]
    pause: float = 0
    """How many seconds the server asks to be left alone."""
    cause: str = ""


def send(address: str, content: str, pings: list[str]) -> Receipt:
    message = {
        "content": content,
        "allowed_mentions": {"parse": [], "users": pings},
        "flags": _SUPPRESS_EMBEDS,
    }
    token = _sending.set(True)
    try:
        url = httpx.URL(address).copy_set_param("wait", "true")
        local = url.host in _LOOPBACK
        # Loading the certificates takes longer than a post, and plain http has no use for them.
        secure = url.scheme == "https"
        response = httpx.post(url, json=message, timeout=TIMEOUT, trust_env=not local, verify=secure)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
        return Receipt("dead", cause="its address is not valid")
    except httpx.HTTPError as error:
        return Receipt("failed", cause=f"it could not be reached ({type(error).__name__})")
    finally:
        _sending.reset(token)
    return _read(response)


def _read(response: httpx.Response) -> Receipt:
    status, headers = response.status_code, response.headers
    cause = f"it answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status == httpx.codes.TOO_MANY_REQUESTS:
        return Receipt(
            "limited", _retry_after(response) or _seconds(headers.get("Retry-After")) or _USUAL_PAUSE
        )
    spent = headers.get("X-RateLimit-Remaining") == "0"
    pause = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if response.is_success:
        return Receipt("sent", pause)
    if status in (401, 403, 404) or response.is_redirect:
        return Receipt("dead", cause=cause)
    if response.is_client_error and status != httpx.codes.REQUEST_TIMEOUT:
        return Receipt("refused", pause, cause)
    return Receipt("failed", cause=cause)


def _retry_after(response: httpx.Response) -> float:
    try:
        return _seconds(response.json()["retry_after"])
    except (ValueError, KeyError, TypeError):
        return 0


def _seconds(value: str | float | None) -> float:
    try:
        seconds = float(value or 0)
    except ValueError:
        return 0
    return min(max(seconds, 0), _LONGEST_PAUSE) if math.isfinite(seconds) else 0
