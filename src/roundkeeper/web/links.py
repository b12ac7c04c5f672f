"""The links that seats are given."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from starlette.requests import Request

from roundkeeper.live.actor import Role
from roundkeeper.service.library import Seat
from roundkeeper.web.settings import Settings, lan_addresses


def join_base(request: Request) -> str:
    """Where other devices reach this server, which is seldom where the GM's own browser does."""
    settings: Settings = request.app.state.hub.settings
    if settings.public_url:
        return settings.public_url
    here = f"http://{request.headers['host']}"
    addresses = lan_addresses() if settings.lan and is_local(here) else []
    return f"http://{addresses[0]}:{request.scope['server'][1]}" if addresses else here


def is_local(base: str) -> bool:
    """No other device can open a link that begins so."""
    return Settings().answers_to(urlsplit(base).netloc)


def join_link(base: str, seat: Seat) -> str:
    """It names no fight, so that it goes on working when the seat is brought to the next one."""
    return f"{base}/{'' if seat.role is Role.GM else 'join'}?token={seat.token}"


@lru_cache(maxsize=256)
def qr_code(link: str) -> str:
    """An SVG image, as a `data:` address. Dark on white in either theme, for the sake of cameras."""
    return segno.make(link, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
