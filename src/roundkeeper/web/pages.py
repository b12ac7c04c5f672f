"""The home page, and where a seat's link leads."""

from dataclasses import dataclass
from functools import cache

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.views import GM, View
from roundkeeper.live.actor import Role
from roundkeeper.service.library import Library
from roundkeeper.web.access import AnySeat
from roundkeeper.web.drafts import roll, title_of
from roundkeeper.web.examples import examples_of, installed_games
from roundkeeper.web.hub import Hub
from roundkeeper.web.templating import page

router = APIRouter(include_in_schema=False)


@dataclass(frozen=True)
class Example:
    name: str
    kind: str
    """Its name without the game's, such as `fair`."""
    title: str
    party: str
    enemies: str
    view: View


@cache
def _examples(game: AnyGame) -> list[Example]:
    return [
        Example(
            name,
            name.removeprefix(f"{game.name}-"),
            one.sheet.title,
            roll(one.sheet.as_written(), PARTY),
            roll(one.sheet.as_written(), ENEMIES),
            game.view(game.start(one.sheet), GM),
        )
        for name, one in examples_of(game).items()
    ]


@router.get("/join")
async def join(seat: AnySeat) -> Response:
    return RedirectResponse(f"/{f'fights/{seat.fight}' if seat.fight else ''}?token={seat.token}", 303)


@router.get("/")
async def home(request: Request, seat: AnySeat) -> Response:
    hub: Hub = request.app.state.hub

    def show(read: Library) -> Response:
        games = {game.name: game for game in installed_games()}
        return page(
            request,
            "home.html",
            games=games,
            examples={name: _examples(game) for name, game in games.items()},
            fights=read.fights(),
            shelf=read.shelf(),
            campaigns=[campaign for _, campaign in read.opened_campaigns() if campaign],
            roll=roll,
            title_of=title_of,
        )

    return await hub.run(show) if seat.role is Role.GM else await join(seat)
