"""A campaign's players: their links, what they see, and what they may do to their own characters."""

from asyncio import to_thread
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from roundkeeper.campaigns import loot, players, shops
from roundkeeper.campaigns.belongings import Belongings
from roundkeeper.engine.goods import Ware
from roundkeeper.live.actor import Role
from roundkeeper.live.errors import Forbidden
from roundkeeper.service.players import FillPlayers, Invite, Knock, SeatPlayer, SetApproval
from roundkeeper.service.requests import Approve, Decline, current_requests
from roundkeeper.service.seats import RenewSeat, RevokeSeat
from roundkeeper.text.homes import Home, home_of
from roundkeeper.web.access import Anyone, GmLibrary, Keeper, Member
from roundkeeper.web.api.bodies import Sent, command_route
from roundkeeper.web.api.seats import SeatLink, link_after, seat_links
from roundkeeper.web.encoding import json_response

router = APIRouter(prefix="/api", tags=["players"])
_HERE = "/campaigns/{campaign_id}"


@dataclass(frozen=True)
class Done:
    title: str
    """What was done; empty if it waits for the GM's approval."""


@dataclass(frozen=True)
class Knocked:
    token: str


@dataclass(frozen=True)
class Visited:
    fight: str
    title: str
    finished: bool
    scene: bool


@dataclass(frozen=True)
class Me:
    role: Role
    name: str
    campaign: str
    fight: str
    """What is being played now, if anything."""
    fights: list[Visited]
    """All that this link opens, the latest first."""


command_route(router, f"PUT {_HERE}/own-sheet", players.WriteOwnSheet, Member, Done)
command_route(router, f"POST {_HERE}/give", players.Give, Member, Done)
command_route(router, f"POST {_HERE}/loot/take", players.TakeLoot, Member, Done)
command_route(router, f"POST {_HERE}/shop/buy", shops.Buy, Member, Done)
command_route(router, f"POST {_HERE}/shop/sell", shops.Sell, Member, Done)
command_route(router, f"POST {_HERE}/requests/decline", Decline, Member)
command_route(router, f"POST {_HERE}/knock", Knock, Member, Knocked)
command_route(router, f"POST {_HERE}/requests/approve", Approve, Keeper)
command_route(router, f"PUT {_HERE}/approval", SetApproval, Keeper)
command_route(router, f"PUT {_HERE}/shop", shops.OpenShop, Keeper)
command_route(router, f"DELETE {_HERE}/shop", shops.CloseShop, Keeper)
command_route(router, f"POST {_HERE}/loot", loot.SetLoot, Keeper)
command_route(router, f"POST {_HERE}/loot/shares", loot.Reshare, Keeper)


@router.get("/me")
def read_me(caller: Anyone) -> Me:
    """Whose link this is, and where it leads."""
    seat = caller.seat
    fights = [one for one in caller.hub.read.fights() if one.id in seat.sittings]
    visited = [Visited(one.id, one.title, one.finished, one.scene) for one in fights]
    return Me(
        seat.role, seat.name, seat.campaign, seat.fight, sorted(visited, key=lambda one: -int(one.fight))
    )


@router.get(f"{_HERE}/home", response_model=Home)
def read_home(member: Member) -> Response:
    """The caller's own characters with their things, the shop, the loot, and their changes that wait."""
    if member.actor.role in (Role.INVITED, Role.KNOCKING):
        raise Forbidden("The GM has not let you in yet.")
    read, actor = member.hub.read, member.actor
    campaign = read.campaign(actor.campaign)
    return json_response(home_of(campaign, actor, current_requests(read, campaign)))


@router.get(f"{_HERE}/wares")
def read_wares(read: GmLibrary, campaign_id: str) -> list[Ware]:
    """GM: the catalogue, from which a shop is stocked."""
    return list(Belongings(read.campaign(campaign_id)).wares.values())


@router.get(f"{_HERE}/players")
def list_players(request: Request, keeper: Keeper) -> list[SeatLink]:
    """GM: every seat of the campaign, with the invitation and those who wait to be let in."""
    return seat_links(request, keeper)


@router.post(f"{_HERE}/players", description=SeatPlayer.__doc__)
async def seat_player(request: Request, keeper: Keeper, command: Sent[SeatPlayer]) -> SeatLink:
    return await link_after(request, keeper, command)


@router.post(f"{_HERE}/players/fill", description=FillPlayers.__doc__)
async def fill_players(request: Request, keeper: Keeper) -> list[SeatLink]:
    await keeper.execute(FillPlayers())
    return await to_thread(seat_links, request, keeper)


@router.post(f"{_HERE}/invitation", description=Invite.__doc__)
async def invite(request: Request, keeper: Keeper) -> SeatLink:
    return await link_after(request, keeper, Invite())


@router.post(f"{_HERE}/players/{{seat_id}}/renew", description=RenewSeat.__doc__)
async def renew_player(request: Request, keeper: Keeper, seat_id: str) -> SeatLink:
    return await link_after(request, keeper, RenewSeat(seat_id))


@router.delete(f"{_HERE}/players/{{seat_id}}", status_code=204)
async def revoke_player(keeper: Keeper, seat_id: str) -> None:
    """Revoke a link or the invitation, or turn away one who is waiting. Their characters stay."""
    await keeper.execute(RevokeSeat(seat_id))
    keeper.hub.check_seats()
