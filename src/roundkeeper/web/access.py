"""What a route asks for, to learn who is calling and to reach their fight."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from roundkeeper.engine.views import Viewer
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.fight import Fight
from roundkeeper.live.seats import Seat, viewer_of
from roundkeeper.web.guard import no_token
from roundkeeper.web.hub import Hub
from roundkeeper.web.room import Room

T = TypeVar("T")


@dataclass(frozen=True)
class Sitting:
    """A seat at an open fight."""

    hub: Hub
    room: Room
    seat: Seat

    @property
    def viewer(self) -> Viewer:
        return viewer_of(self.seat)

    async def run(self, work: Callable[[Fight], T]) -> T:
        """The only way to the fight, to read or to change. Keep no hold on it afterwards."""
        return await self.room.run(work)


async def _hub(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def _any_seat(request: Request) -> Seat:
    seat: Seat | None = request.scope["seat"]
    if seat is None:
        raise no_token()
    return seat


async def _gm_hub(request: Request) -> Hub:
    if (await _any_seat(request)).fight:
        raise Forbidden("Only the GM can do that.")
    return await _hub(request)


async def _sitting(request: Request, fight_id: str) -> Sitting:
    seat, hub = await _any_seat(request), await _hub(request)
    if seat.fight not in ("", fight_id):
        raise Forbidden("This link is for another fight. Open the link that the GM gave you again.")
    return Sitting(hub, await hub.room(fight_id), seat)


async def _gm_sitting(request: Request, fight_id: str) -> Sitting:
    await _gm_hub(request)
    return await _sitting(request, fight_id)


AnyHub = Annotated[Hub, Depends(_hub)]
"""Checks no token."""
AnySeat = Annotated[Seat, Depends(_any_seat)]
GmHub = Annotated[Hub, Depends(_gm_hub)]
Seated = Annotated[Sitting, Depends(_sitting)]
"""Any seat at the fight that the route's `{fight_id}` names."""
GmSeated = Annotated[Sitting, Depends(_gm_sitting)]
