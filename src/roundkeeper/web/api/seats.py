"""Seats and their links. All of this is the GM's."""

from dataclasses import dataclass

from fastapi import APIRouter, Request
from pydantic import Field

from roundkeeper.engine.limits import MOST_COMBATANTS
from roundkeeper.live.seats import Seat, Seats, gm_seat, renew
from roundkeeper.web.access import GmHub, GmSeated
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.links import is_local, join_base, join_link, qr_code

router = APIRouter(prefix="/api", tags=["seats"])


class SeatBody(Body):
    holds: list[str] = Field(default_factory=list, max_length=MOST_COMBATANTS)
    """Combatants, by id or name. With none, it is a spectator's seat."""
    name: str = ""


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


async def _shown(request: Request, seats: list[Seat], online: set[str]) -> list[SeatLink]:
    hub: GmHub = request.app.state.hub

    def show(base: str) -> list[SeatLink]:
        links, local_only = [(seat, join_link(base, seat)) for seat in seats], is_local(base)
        return [
            SeatLink(
                seat.id, seat.name, seat.holds, seat.token, link, qr_code(link), local_only, seat.id in online
            )
            for seat, link in links
        ]

    hub.check_seats()
    return await hub.run(lambda _: show(join_base(request)))


def _online(sitting: GmSeated) -> set[str]:
    return {screen.seat.id for screen in sitting.room.screens}


@router.get("/fights/{fight_id}/seats")
async def list_seats(request: Request, sitting: GmSeated) -> list[SeatLink]:
    """The players' and spectators' seats."""
    return await _shown(request, await sitting.run(lambda fight: Seats(fight).all()), _online(sitting))


@router.post("/fights/{fight_id}/seats", status_code=201)
async def add_seat(request: Request, sitting: GmSeated, body: SeatBody) -> SeatLink:
    """A seat for one or more characters, or for a spectator."""
    seat = await sitting.run(lambda fight: Seats(fight).add(body.holds, body.name))
    return (await _shown(request, [seat], set()))[0]


@router.post("/fights/{fight_id}/seats/fill")
async def fill_seats(request: Request, sitting: GmSeated) -> list[SeatLink]:
    """Add a seat for each character that has none, and a spectator's. Gives every seat."""
    return await _shown(request, await sitting.run(lambda fight: Seats(fight).fill()), _online(sitting))


@router.put("/fights/{fight_id}/seats/{seat_id}")
async def change_seat(request: Request, sitting: GmSeated, seat_id: str, body: SeatBody) -> SeatLink:
    """Change whom a seat holds. Its link stays the same."""
    seat = await sitting.run(lambda fight: Seats(fight).change(seat_id, body.holds, body.name))
    return (await _shown(request, [seat], _online(sitting)))[0]


@router.post("/fights/{fight_id}/seats/{seat_id}/renew")
async def renew_seat(request: Request, sitting: GmSeated, seat_id: str) -> SeatLink:
    """Revoke a seat's link, and give it another."""
    seat = await sitting.run(lambda fight: renew(fight.database, Seats(fight).find(seat_id)))
    return (await _shown(request, [seat], set()))[0]


@router.delete("/fights/{fight_id}/seats/{seat_id}", status_code=204)
async def revoke_seat(sitting: GmSeated, seat_id: str) -> None:
    """Its link stops working at once, even on a page that is open."""
    await sitting.run(lambda fight: Seats(fight).revoke(seat_id))
    sitting.hub.check_seats()


@router.post("/gm/renew")
async def renew_gm_link(request: Request, hub: GmHub) -> SeatLink:
    """Revoke the GM's link, and give another."""
    seat = await hub.run(lambda database: renew(database, gm_seat(database)))
    return (await _shown(request, [seat], set()))[0]
