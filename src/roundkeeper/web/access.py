"""What a route asks for, to learn who is calling and to reach their fight.

A route that reads the database or draws a page is a plain `def`, which FastAPI runs off the event loop.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from roundkeeper.engine.views import Viewer
from roundkeeper.live.actor import GM_ONLY, Actor, Command, Role
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library, Seat
from roundkeeper.web.guard import no_token
from roundkeeper.web.hub import Hub
from roundkeeper.web.room import Room

T = TypeVar("T")


@dataclass(frozen=True)
class Caller:
    hub: Hub
    seat: Seat
    actor: Actor
    key: str
    """The request's `Idempotency-Key`."""

    async def execute(self, command: Command[T]) -> T:
        return await asyncio.to_thread(self.hub.service.execute, self.actor, command, self.key)


@dataclass(frozen=True)
class Sitting(Caller):
    """A seat at an open fight."""

    room: Room

    @property
    def viewer(self) -> Viewer:
        return self.actor.viewer

    async def execute(self, command: Command[T]) -> T:
        return await self.room.execute(self.actor, command, self.key)

    def fight(self) -> Snapshot:
        return self.hub.read.fight(self.room.id)

    async def reckon(self, job: Callable[..., T], *arguments: Any) -> T:
        """Have a worker do one of `service.jobs` for this fight and viewer."""
        async with self.room.reckoning:
            workers = self.hub.thinkers if self.room.is_crowded else self.hub.reckoner
            return await workers.call(job, self.hub.read.database.path, self.room.id, *arguments, self.viewer)


async def _anyone(request: Request) -> Caller:
    seat: Seat | None = request.scope["seat"]
    if seat is None:
        raise no_token()
    return Caller(request.app.state.hub, seat, seat.actor, request.headers.get("idempotency-key", ""))


async def _gm(request: Request) -> Caller:
    caller = await _anyone(request)
    caller.actor.require(GM_ONLY)
    return caller


async def _library(request: Request) -> Library:
    return (await _gm(request)).hub.read


async def _keeper(request: Request, campaign_id: str) -> Caller:
    gm = await _gm(request)
    return replace(gm, actor=replace(gm.actor, campaign=campaign_id))


async def _member(request: Request, campaign_id: str) -> Caller:
    caller = await _anyone(request)
    if caller.seat.role is not Role.GM and caller.seat.campaign != campaign_id:
        raise Forbidden("This link is for another table. Open the link that the GM gave you again.")
    return replace(caller, actor=replace(caller.actor, campaign=campaign_id))


async def _sitting(request: Request, fight_id: str) -> Sitting:
    caller = await _anyone(request)
    actor = caller.seat.at(fight_id)
    room = await caller.hub.room(fight_id)
    return Sitting(caller.hub, caller.seat, replace(actor, fight=room.id), caller.key, room)


async def _gm_sitting(request: Request, fight_id: str) -> Sitting:
    await _gm(request)
    return await _sitting(request, fight_id)


Anyone = Annotated[Caller, Depends(_anyone)]
Gm = Annotated[Caller, Depends(_gm)]
GmLibrary = Annotated[Library, Depends(_library)]
Keeper = Annotated[Caller, Depends(_keeper)]
"""The GM, at the campaign that the route's `{campaign_id}` names."""
Member = Annotated[Caller, Depends(_member)]
"""The GM or any seat of that campaign."""
Seated = Annotated[Sitting, Depends(_sitting)]
"""Any seat at the fight that the route's `{fight_id}` names."""
GmSeated = Annotated[Sitting, Depends(_gm_sitting)]
