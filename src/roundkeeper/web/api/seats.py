"""Seats and their links. All of this is the GM's."""

from dataclasses import dataclass

from fastapi import APIRouter, Request

from roundkeeper.service.library import Library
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


async def links(request: Request, caller: Caller, only: str = "") -> list[SeatLink]:
    """Of the seats at the caller's fight, or of the one with this id."""
    caller.hub.check_seats()
    screens = caller.room.screens if isinstance(caller, Sitting) else set()
    fight, online = caller.actor.fight, {screen.seat.id for screen in screens if not screen.closed}

    def show(read: Library) -> list[SeatLink]:
        base = join_base(request)
        found = [
            (one, join_link(base, one)) for one in ([read.seat(fight, only)] if only else read.seats(fight))
        ]
        return [
            SeatLink(
                one.id, one.name, one.holds, one.token, link, qr_code(link), is_local(base), one.id in online
            )
            for one, link in found
        ]

    return await caller.hub.run(show)


@router.get("/fights/{fight_id}/seats")
async def list_seats(request: Request, sitting: GmSeated) -> list[SeatLink]:
    """The players' and spectators' seats."""
    return await links(request, sitting)


@router.post("/fights/{fight_id}/seats", status_code=201, description=AddSeat.__doc__)
async def add_seat(request: Request, sitting: GmSeated, command: Sent[AddSeat]) -> SeatLink:
    return (await links(request, sitting, await sitting.execute(command)))[0]


@router.post("/fights/{fight_id}/seats/fill")
async def fill_seats(request: Request, sitting: GmSeated) -> list[SeatLink]:
    """Add a seat for each character that has none, and a spectator's. Gives every seat."""
    await sitting.execute(FillSeats())
    return await links(request, sitting)


@router.put("/fights/{fight_id}/seats/{seat_id}", description=ChangeSeat.__doc__)
async def change_seat(request: Request, sitting: GmSeated, seat_id: str, body: Sent[AddSeat]) -> SeatLink:
    return (await links(request, sitting, await sitting.execute(ChangeSeat(seat_id, body.holds, body.name))))[
        0
    ]


@router.post("/fights/{fight_id}/seats/{seat_id}/renew", description=RenewSeat.__doc__)
async def renew_seat(request: Request, sitting: GmSeated, seat_id: str) -> SeatLink:
    return (await links(request, sitting, await sitting.execute(RenewSeat(seat_id))))[0]


@router.delete("/fights/{fight_id}/seats/{seat_id}", status_code=204)
async def revoke_seat(sitting: GmSeated, seat_id: str) -> None:
    """Its link stops working at once, even on a page that is open."""
    await sitting.execute(RevokeSeat(seat_id))
    sitting.hub.check_seats()


@router.post("/gm/renew")
async def renew_gm_link(request: Request, gm: Gm) -> SeatLink:
    """Revoke the GM's link, and give another."""
    return (await links(request, gm, await gm.execute(SeatTheGm(renew=True))))[0]
