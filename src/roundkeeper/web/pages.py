"""The home page, and where a seat's link leads."""

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from roundkeeper.engine.errors import NotFound
from roundkeeper.live.actor import Role
from roundkeeper.web.access import Anyone
from roundkeeper.web.examples import installed_games
from roundkeeper.web.templating import page

router = APIRouter()


@router.get("/join")
def join(caller: Anyone) -> Response:
    seat = caller.seat
    fight = seat.fight or next(reversed(seat.sittings), "")
    if not fight and seat.role is not Role.GM:
        raise NotFound("Nothing is being played just now.")
    return RedirectResponse(f"/{f'fights/{fight}' if fight else ''}?token={seat.token}", 303)


@router.get("/")
def home(request: Request, caller: Anyone) -> Response:
    if caller.seat.role is not Role.GM:
        return join(caller)
    read, games = caller.hub.read, {game.name: game for game in installed_games()}
    fights, campaigns = read.fights(), [campaign for _, campaign in read.opened_campaigns() if campaign]
    return page(request, "home.html", games=games, fights=fights, shelf=read.shelf(), campaigns=campaigns)
