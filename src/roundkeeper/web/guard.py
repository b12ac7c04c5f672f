"""What every request passes first: its Host and Origin, its token, its rate and its size."""

from collections import OrderedDict
from time import monotonic

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.live.seats import Seat
from roundkeeper.web.errors import Refused, refusal
from roundkeeper.web.hub import Hub
from roundkeeper.web.retries import Retries

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # Links carry tokens. With `no-referrer`, forms would send `Origin: null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
}
_MOST_CALLERS = 10_000
_WRONG_HOST = (
    "This table does not answer to that host name. Start it with --lan for the room's Wi-Fi, "
    "or with --public-url behind a proxy."
)


def no_token() -> Refused:
    return Refused(
        401,
        "no-token",
        "This link is incomplete, or has been revoked. Players: ask the GM for a new one. "
        "The GM's own is printed in the terminal that runs Roundkeeper.",
    )


class _Allowances:
    """A token bucket for each caller."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate = rate
        self._burst = burst
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, caller: str) -> bool:
        now = monotonic()
        left, since = self._left.pop(caller, (self._burst, now))
        left = min(self._burst, left + (now - since) * self._rate)
        self._left[caller] = (left - 1 if left >= 1 else left, now)
        if len(self._left) > _MOST_CALLERS:
            self._left.popitem(last=False)
        return left >= 1


class Guard:
    """Leaves the caller's seat, or None, in `scope["seat"]`."""

    def __init__(self, app: ASGIApp, hub: Hub) -> None:
        self._app = app
        self._hub = hub
        self._settings = hub.settings
        self._allowances = _Allowances(hub.settings.requests_a_second, hub.settings.burst)
        self._retries = Retries(app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(raw=list(message["headers"]))
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                message = {**message, "headers": headers.raw}
            await send(message)

        try:
            seat = self._admit(request)
            body = await self._read_body(request, seat)
        except RoundkeeperError as error:
            return await refusal(request, error)(scope, receive, send_guarded)
        except ClientDisconnect:
            return None
        if scope["path"].startswith("/api/"):
            # `curl -d` calls its JSON a form. No other site can post one, as it would need the token.
            MutableHeaders(scope=scope)["Content-Type"] = "application/json"
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        key = request.headers.get("idempotency-key")
        if key and seat and request.method != "GET":
            return await self._retries.once(f"{seat.token} {key}", body, scope, receive_again, send_guarded)
        return await self._app(scope, receive_again, send_guarded)

    def _admit(self, request: Request) -> Seat | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._settings.answers_to(host):
            raise Refused(400, "wrong-host", _WRONG_HOST)
        if origin is not None and origin not in (f"http://{host}", self._settings.public_url or None):
            raise Refused(403, "wrong-origin", "Another site's page may not use this table.")
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        token = bearer.strip() if scheme.lower() == "bearer" else request.query_params.get("token", "")
        seat = request.scope["seat"] = self._hub.seat(token)
        address = request.client.host if request.client else ""
        if not self._allowances.spend(seat.token if seat else address):
            raise Refused(429, "too-fast", "That is too many requests at once. Try again in a second.")
        if seat is None and (
            request.method not in ("GET", "HEAD") or request.scope["path"].startswith("/api/")
        ):
            raise no_token()
        return seat

    async def _read_body(self, request: Request, seat: Seat | None) -> bytes:
        is_gm = seat is not None and not seat.fight
        largest = self._settings.largest_gm_body if is_gm else self._settings.largest_body
        too_large = Refused(413, "too-large", f"A request from this seat is at most {largest:,} bytes.")
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and (len(declared) > 15 or int(declared) > largest):
            raise too_large
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > largest:
                raise too_large
        return bytes(body)
