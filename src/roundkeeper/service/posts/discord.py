"""Sending one message to a Discord webhook, and reading what its answer means."""

import logging
import math
import re
from contextvars import ContextVar
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, Literal

import httpx

TIMEOUT = 8
_LONGEST_PAUSE = 3600
_USUAL_PAUSE = 5
_SUPPRESS_EMBEDS = 4
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_DISCORD_HOST = re.compile(r"(?:\w+\.)?discord(?:app)?\.com")
_ANY_VERSION = re.compile(r"^/api(?:/v[0-9]+)?(?=/webhooks/)")
_USER_AGENT = (
    f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) Roundkeeper/{version('roundkeeper')}"
)
"""Discord's firewall wants this form, which names the library that makes the request."""
_FIREWALL = 40333
_NAME_A_THREAD = "Set the webhook again, with ?thread_id= and the id of"
_WRONG_PLACES = {
    220001: f"its channel is a forum. {_NAME_A_THREAD} one of the forum's posts after its address",
    10003: f"its thread does not exist. {_NAME_A_THREAD} another after its address",
    50083: "its thread is archived. Open the thread again",
    160005: "its thread is locked. Unlock the thread",
}
"""By Discord's code. Nothing is wrong with the post or the webhook, so both are kept."""

_sending: ContextVar[bool] = ContextVar("sending", default=False)
# httpx logs the address of each request, and a webhook's is its password.
logging.getLogger("httpx").addFilter(lambda _: not _sending.get())


@dataclass(frozen=True)
class Receipt:
    verdict: Literal["sent", "limited", "refused", "dead", "failed"]
    pause: float = 0
    """How many seconds the server asks to be left alone."""
    cause: str = ""


def request_url(address: str) -> httpx.URL:
    """With no version Discord answers as v6, whose pauses are in milliseconds. Other hosts may have none."""
    url = httpx.URL(address).copy_set_param("wait", "true")
    if _DISCORD_HOST.fullmatch(url.host) or url.host in _LOOPBACK:
        return url.copy_with(raw_path=_ANY_VERSION.sub("/api/v10", url.raw_path.decode()).encode())
    return url


def send(address: str, content: str, pings: list[str]) -> Receipt:
    message = {
        "content": content,
        "allowed_mentions": {"parse": [], "users": pings},
        "flags": _SUPPRESS_EMBEDS,
    }
    try:
        url = request_url(address)
    except (httpx.InvalidURL, UnicodeError):
        return Receipt("dead", cause="its address is not valid")
    # Only an error's kind is told, since its words may hold the address or a proxy's password.
    token = _sending.set(True)
    try:
        response = httpx.post(
            url,
            json=message,
            headers={"User-Agent": _USER_AGENT},
            timeout=TIMEOUT,
            trust_env=url.host not in _LOOPBACK,
            # Loading the certificates takes longer than a post, and plain http has no use for them.
            verify=url.scheme == "https",
        )
    except httpx.HTTPError as error:
        return Receipt("failed", cause=f"it could not be reached ({type(error).__name__})")
    except Exception as error:
        advice = "Check this computer's proxy and certificates: ALL_PROXY, HTTPS_PROXY and SSL_CERT_FILE"
        return Receipt("failed", cause=f"no request could be made ({type(error).__name__}). {advice}")
    finally:
        _sending.reset(token)
    return _read(response)


def _read(response: httpx.Response) -> Receipt:
    status, headers, body = response.status_code, response.headers, _body(response)
    cause = f"it answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status == httpx.codes.TOO_MANY_REQUESTS:
        asked = _seconds((body or {}).get("retry_after")) or _seconds(headers.get("Retry-After"))
        return Receipt("limited", asked or _USUAL_PAUSE)
    spent = headers.get("X-RateLimit-Remaining") == "0"
    pause = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if response.is_success:
        return Receipt("sent", pause)
    code = (body or {}).get("code")
    if isinstance(code, int) and code in _WRONG_PLACES:
        return Receipt("failed", cause=_WRONG_PLACES[code])
    if status == httpx.codes.FORBIDDEN and (body is None or code == _FIREWALL):
        return Receipt("failed", cause="a firewall on the way to it answered 403 Forbidden")
    if status in (401, 403, 404) or response.is_redirect:
        return Receipt("dead", cause=cause)
    if response.is_client_error and status != httpx.codes.REQUEST_TIMEOUT:
        return Receipt("refused", pause, cause)
    return Receipt("failed", cause=cause)


def _body(response: httpx.Response) -> dict[str, Any] | None:
    """None if it is not Discord's own JSON, but a page from something in between."""
    try:
        body = response.json()
    except ValueError:
        return None
    return body if isinstance(body, dict) else None


def _seconds(value: str | float | None) -> float:
    try:
        seconds = float(value or 0)
    except (ValueError, TypeError):
        return 0
    return min(max(seconds, 0), _LONGEST_PAUSE) if math.isfinite(seconds) else 0
