"""What a route asks for, to learn who is calling and to reach their fight."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.engine.views import Viewer
from roundkeeper.live.actor import GM_ONLY, Actor, Command
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Seat
from roundkeeper.web.guard import no_token
from roundkeeper.web.hub import Hub
from roundkeeper.web.room import Room

T = TypeVar("T")


@dataclass(frozen=True)
class Caller:
    hub: Hub
    actor: Actor
    key: str
    """The request's `Idempotency-Key`."""

    async def execute(self, command: Command[T]) -> T:
        return await self.hub.run(lambda _: self.hub.service.execute(self.actor, command, self.key))


@dataclass(frozen=True)
class Keeper(Caller):
    """The GM at a campaign."""

    async def run(self, work: Callable[[Campaign], T]) -> T:
        return await self.hub.run(lambda read: work(read.campaign(self.actor.campaign)))


@dataclass(frozen=True)
class Sitting(Caller):
    """A seat at an open fight."""

    room: Room
    seat: Seat

    @property
    def viewer(self) -> Viewer:
        return self.actor.viewer

    async def execute(self, command: Command[T]) -> T:
        return await self.room.execute(self.actor, command, self.key)

    async def run(self, work: Callable[[Snapshot], T]) -> T:
        return await self.hub.run(lambda read: work(read.fight(self.room.id)))

    async def reckon(self, job: Callable[..., T], *arguments: Any) -> T:
        """Have a worker do one of `service.jobs` for this fight and viewer."""
        async with self.room.reckoning:
            workers = self.hub.thinkers if self.room.is_crowded else self.hub.reckoner
            return await workers.call(
                job, self.hub.service.database.path, self.room.id, *arguments, self.viewer
            )


def _key(request: Request) -> str:
    return request.headers.get("idempotency-key", "")


async def _any_seat(request: Request) -> Seat:
    seat: Seat | None = request.scope["seat"]
    if seat is None:
        raise no_token()
    return seat


async def _gm(request: Request) -> Caller:
    actor = (await _any_seat(request)).actor
    actor.require(GM_ONLY)
    return Caller(request.app.state.hub, actor, _key(request))


async def _gm_hub(request: Request) -> Hub:
    return (await _gm(request)).hub


async def _keeper(request: Request, campaign_id: str) -> Keeper:
    gm = await _gm(request)
    return Keeper(gm.hub, replace(gm.actor, campaign=campaign_id), gm.key)


async def _sitting(request: Request, fight_id: str) -> Sitting:
    seat, hub = await _any_seat(request), request.app.state.hub
    actor = seat.actor.at(fight_id)
    room = await hub.room(fight_id)
    return Sitting(hub, replace(actor, fight=room.id), _key(request), room, seat)


async def _gm_sitting(request: Request, fight_id: str) -> Sitting:
    await _gm(request)
    return await _sitting(request, fight_id)


AnySeat = Annotated[Seat, Depends(_any_seat)]
Gm = Annotated[Caller, Depends(_gm)]
GmHub = Annotated[Hub, Depends(_gm_hub)]
Kept = Annotated[Keeper, Depends(_keeper)]
"""At the campaign that the route's `{campaign_id}` names."""
Seated = Annotated[Sitting, Depends(_sitting)]
"""Any seat at the fight that the route's `{fight_id}` names."""
GmSeated = Annotated[Sitting, Depends(_gm_sitting)]
