"""Uploading pictures, and fetching them as the caller's seat may."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from roundkeeper.live.commands.portraits import SetPortrait
from roundkeeper.live.scenery import PLAYERS_MAP
from roundkeeper.service.pictures import Uploaded, UploadPicture, picture_in_fight, picture_outside_fights
from roundkeeper.service.requests import WAITS
from roundkeeper.web.access import Anyone, Caller, Seated
from roundkeeper.web.api.bodies import Sent

router = APIRouter(prefix="/api", tags=["pictures"])

_DECODER = ThreadPoolExecutor(1, "upload")
"""One at a time, since a large picture takes hundreds of megabytes while it is decoded."""
_MASKER = ThreadPoolExecutor(1, "fog")
"""One at a time, so that the first screen to ask does the work for all the rest."""
AsPortrait = Annotated[bool, Query(description="As a small square.")]


@dataclass(frozen=True)
class Portrayed:
    waits: bool
    """For the GM's approval."""


@router.post("/fights/{fight_id}/portrait", description=SetPortrait.__doc__)
async def set_portrait(sitting: Seated, command: Sent[SetPortrait]) -> Portrayed:
    return Portrayed(await sitting.execute(command) == WAITS)


def _webp(data: bytes, lasts: bool) -> Response:
    """A reference always means the same picture, and the players' map does not."""
    return Response(
        data, 200, {"Cache-Control": "private, max-age=86400" if lasts else "no-store"}, "image/webp"
    )


async def store_picture(caller: Caller, data: bytes) -> Uploaded:
    upload = UploadPicture(data)
    return await asyncio.wrap_future(
        _DECODER.submit(lambda: caller.hub.service.execute(caller.actor, upload))
    )


@router.post("/pictures", status_code=201)
async def upload_picture(caller: Anyone, request: Request) -> Uploaded:
    """The body is a PNG, JPEG or WebP file. Unless something comes to refer to it, it is kept for a day."""
    return await store_picture(caller, await request.body())


@router.get("/pictures/{name}", response_class=Response)
def read_picture(caller: Anyone, name: str, portrait: AsPortrait = False) -> Response:
    """For the GM, any picture. For a campaign's players, its characters' portraits."""
    return _webp(picture_outside_fights(caller.hub.read, caller.actor, name, portrait), lasts=True)


@router.get("/fights/{fight_id}/pictures/{name}", response_class=Response)
async def read_picture_in_fight(sitting: Seated, name: str, portrait: AsPortrait = False) -> Response:
    """One that the seat's view names. A player's map has nothing of what lies under fog."""

    def read() -> bytes:
        return picture_in_fight(sitting.hub.read, sitting.fight(), sitting.viewer, name, portrait)

    is_map = name.startswith(PLAYERS_MAP)
    return _webp(
        await asyncio.get_running_loop().run_in_executor(_MASKER if is_map else None, read), not is_map
    )
