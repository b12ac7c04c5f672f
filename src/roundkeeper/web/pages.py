"""The home page, and where a seat's link leads."""

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from roundkeeper.live.actor import Role
from roundkeeper.web.access import Anyone
from roundkeeper.web.examples import installed_games
from roundkeeper.web.player_pages import own_page
from roundkeeper.web.templating import page

router = APIRouter()


@router.get("/join")
def join(request: Request, caller: Anyone) -> Response:
    seat = caller.seat
    has_no_character = seat.role is Role.PLAYER and not seat.characters and not any(seat.sittings.values())
    if seat.campaign and (has_no_character or not seat.fight):
        return own_page(request, caller)
    return RedirectResponse(f"/{f'fights/{seat.fight}' if seat.fight else ''}?token={seat.token}", 303)


@router.get("/")
def home(request: Request, caller: Anyone) -> Response:
    if caller.seat.role is not Role.GM:
        return join(request, caller)
    read, games = caller.hub.read, {game.name: game for game in installed_games()}
    fights, campaigns = read.fights(), [campaign for _, campaign in read.opened_campaigns() if campaign]
    return page(request, "home.html", games=games, fights=fights, shelf=read.shelf(), campaigns=campaigns)
