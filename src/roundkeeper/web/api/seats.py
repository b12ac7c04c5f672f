"""Seats and their links. All of this is the GM's."""

from asyncio import to_thread
from dataclasses import dataclass

from fastapi import APIRouter, Request

from roundkeeper.live.actor import Command, Role
from roundkeeper.service.library import Seat
from roundkeeper.service.seats import AddSeat, ChangeSeat, FillSeats, RenewSeat, RevokeSeat, SeatTheGm
from roundkeeper.web.access import Caller, Gm, GmSeated, Sitting
from roundkeeper.web.api.bodies import Sent
from roundkeeper.web.links import is_local, join_base, join_link, qr_code

router = APIRouter(prefix="/api", tags=["seats"])


@dataclass(frozen=True)
class SeatLink:
    id: str
    name: str
    holds: tuple[str, ...]
    token: str
    link: str
    qr: str
    """The link as a QR code: an SVG image in a `data:` address."""
    local_only: bool
    """No other device can open the link: the server listens on loopback alone, or is on no network."""
    connected: bool
    role: Role
    characters: tuple[int, ...]
    """The ids of those that it plays in its campaign."""


def seat_links(request: Request, caller: Caller, only: str = "") -> list[SeatLink]:
    """Of the seats at the caller's fight or campaign, or of the one with this id."""
    read, actor = caller.hub.read, caller.actor
    screens = list(caller.room.screens) if isinstance(caller, Sitting) else []
    base, online = join_base(request), {screen.seat.id for screen in screens if not screen.closed}

    def link_of(seat: Seat) -> SeatLink:
        link, holds = join_link(base, seat), seat.sittings.get(actor.fight, ())
        reach = link, qr_code(link), is_local(base), seat.id in online
        return SeatLink(seat.id, seat.name, holds, seat.token, *reach, seat.role, seat.characters)

    return list(map(link_of, [read.seat(actor, only)] if only else read.seats(actor)))


async def link_after(request: Request, caller: Caller, command: Command[str]) -> SeatLink:
    seat_id = await caller.execute(command)
    caller.hub.check_seats()
    return (await to_thread(seat_links, request, caller, seat_id))[0]


@router.get("/fights/{fight_id}/seats")
def list_seats(request: Request, sitting: GmSeated) -> list[SeatLink]:
    """The players' and spectators' seats."""
    return seat_links(request, sitting)


@router.post("/fights/{fight_id}/seats", status_code=201, description=AddSeat.__doc__)
async def add_seat(request: Request, sitting: GmSeated, command: Sent[AddSeat]) -> SeatLink:
    return await link_after(request, sitting, command)


@router.post("/fights/{fight_id}/seats/fill")
async def fill_seats(request: Request, sitting: GmSeated) -> list[SeatLink]:
    """Add a seat for each character that has none, and a spectator's. Gives every seat."""
    await sitting.execute(FillSeats())
    return await to_thread(seat_links, request, sitting)


@router.put("/fights/{fight_id}/seats/{seat_id}", description=ChangeSeat.__doc__)
async def change_seat(request: Request, sitting: GmSeated, seat_id: str, body: Sent[AddSeat]) -> SeatLink:
    return await link_after(request, sitting, ChangeSeat(seat_id, body.holds, body.name))


@router.post("/fights/{fight_id}/seats/{seat_id}/renew", description=RenewSeat.__doc__)
async def renew_seat(request: Request, sitting: GmSeated, seat_id: str) -> SeatLink:
    return await link_after(request, sitting, RenewSeat(seat_id))


@router.delete("/fights/{fight_id}/seats/{seat_id}", status_code=204)
async def revoke_seat(sitting: GmSeated, seat_id: str) -> None:
    """Its link stops working at once, even on a page that is open."""
    await sitting.execute(RevokeSeat(seat_id))
    sitting.hub.check_seats()


@router.post("/gm/renew")
async def renew_gm_link(request: Request, gm: Gm) -> SeatLink:
    """Revoke the GM's link, and give another."""
    return await link_after(request, gm, SeatTheGm(renew=True))
