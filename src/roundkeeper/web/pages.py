"""The home page, and where a seat's link leads."""

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from roundkeeper.web.access import AnySeat
from roundkeeper.web.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/join")
async def join(seat: AnySeat) -> Response:
    return RedirectResponse(f"/{f'fights/{seat.fight}' if seat.fight else ''}?token={seat.token}", 303)


@router.get("/")
async def home(request: Request, seat: AnySeat) -> Response:
    return await join(seat) if seat.fight else page(request, "home.html")
