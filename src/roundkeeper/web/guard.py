"""What every request passes first: its Host and Origin, its token, its rate and its size."""

from collections import OrderedDict
from time import monotonic

from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.files.limits import LARGEST_PICTURE, PICTURE_TOO_LARGE
from roundkeeper.live.actor import AT_PLAY, Role
from roundkeeper.service.importing import LARGEST_IMPORT
from roundkeeper.service.library import Seat
from roundkeeper.web.errors import Refused, refusal
from roundkeeper.web.hub import Hub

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

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if headers.get("Content-Type") != "image/webp":  # A picture says for itself.
                    is_static = scope["path"].startswith("/static/")
                    headers["Cache-Control"] = "no-cache" if is_static else "no-store"
            await send(message)

        try:
            largest = self._largest_body(self._admit(request), scope["path"])
        except RoundkeeperError as error:
            return await refusal(request, error)(scope, receive, send_guarded)
        if scope["path"].startswith("/api/"):
            # `curl -d` calls its JSON a form. No other site can post one, as it would need the token.
            MutableHeaders(scope=scope)["Content-Type"] = "application/json"
        is_too_large = False

        async def send_unless_too_large(message: Message) -> None:
            nonlocal is_too_large
            is_too_large |= message.get("status") == 413
            if not is_too_large:
                await send_guarded(message)

        await RequestBodyLimitMiddleware(self._app, largest)(scope, receive, send_unless_too_large)
        if is_too_large:  # The middleware's own refusal is plain text, and does not say what the limit is.
            limit = f"A request from this seat is at most {largest:,} bytes."
            too_large = Refused(413, "too-large", PICTURE_TOO_LARGE if largest == LARGEST_PICTURE else limit)
            await refusal(request, too_large)(scope, receive, send_guarded)
        return None

    def _admit(self, request: Request) -> Seat | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._settings.answers_to(host):
            raise Refused(400, "wrong-host", _WRONG_HOST)
        if origin is not None and origin not in (f"http://{host}", self._settings.public_url or None):
            raise Refused(403, "wrong-origin", "Another site's page may not use this table.")
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        token = bearer.strip() if scheme.lower() == "bearer" else request.query_params.get("token", "")
        seat = request.scope["seat"] = self._hub.lookout.seat_with(token)
        address = request.client.host if request.client else ""
        if not self._allowances.spend(seat.token if seat else address):
            raise Refused(429, "too-fast", "That is too many requests at once. Try again in a second.")
        is_page = request.method in ("GET", "HEAD") and not request.scope["path"].startswith("/api/")
        if seat is None and not is_page:
            raise no_token()
        return seat

    def _largest_body(self, seat: Seat | None, path: str) -> int:
        if seat is not None and seat.role in AT_PLAY and path == "/api/pictures":
            return LARGEST_PICTURE
        if seat is None or seat.role is not Role.GM:
            return self._settings.largest_body
        return LARGEST_IMPORT if path.endswith("/import") else self._settings.largest_gm_body
