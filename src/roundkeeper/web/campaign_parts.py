"""The parts of a campaign's pages that change, and the stream that keeps them in step."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.sse import EventSourceResponse, ServerSentEvent
from markupsafe import Markup

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.line_up import basis_of
from roundkeeper.engine.errors import NotFound
from roundkeeper.live.actor import Role
from roundkeeper.live.errors import Forbidden
from roundkeeper.service.requests import current_requests
from roundkeeper.text.cast import cast_of
from roundkeeper.text.homes import home_of
from roundkeeper.web.access import Caller, Member
from roundkeeper.web.api.players import read_me
from roundkeeper.web.api.seats import seat_links
from roundkeeper.web.streams import require_a_screen_to_spare
from roundkeeper.web.templating import fragment

router = APIRouter()

Context = dict[str, Any]


def _goers(_: Request, __: Caller, campaign: Campaign) -> Context:
    return {"campaign": campaign}


def _waiting(_: Request, gm: Caller, campaign: Campaign) -> Context:
    seats, requests = gm.hub.read.seats(gm.actor), current_requests(gm.hub.read, campaign)
    played = {one for seat in seats for one in seat.characters}
    return {
        "knocking": [seat for seat in seats if seat.role is Role.KNOCKING],
        "unplayed": [one.name for one in campaign.party if one.id not in played],
        "requests": [one for one in requests if not one.declined],
        "askers": {seat.id: seat.name for seat in seats},
    }


def _desk(request: Request, gm: Caller, campaign: Campaign) -> Context:
    profiles, enemies = campaign.profiles(), campaign.enemy_cards()
    return _waiting(request, gm, campaign) | {
        "campaign": campaign,
        "game": campaign.game,
        "party": [one for one in profiles if not one.character.fate],
        "departed": [one for one in profiles if one.character.fate],
        "enemies": enemies,
        "faces": cast_of([*(one.card for one in profiles), *enemies]),
        "basis": basis_of(campaign),
        "history": gm.hub.read.history(campaign.id)[::-1],
        "home": home_of(campaign, gm.actor, (), profiles),
        "seats": seat_links(request, gm),
        "lan": gm.hub.settings.lan,
    }


def _now(_: Request, player: Caller, __: Campaign) -> Context:
    me = read_me(player)
    playing = next((one for one in me.fights if one.fight == me.fight), None)
    return {"me": me, "playing": playing, "takes_part": bool(player.seat.sittings.get(me.fight))}


def _own(request: Request, player: Caller, campaign: Campaign) -> Context:
    context = _now(request, player, campaign) | {"title": campaign.name, "game": campaign.game}
    if player.seat.role is Role.KNOCKING:
        return context | {"home": None, "own_link": seat_links(request, player, player.seat.id)[0]}
    profiles = campaign.profiles()
    home = home_of(campaign, player.actor, current_requests(player.hub.read, campaign), profiles)
    return context | {"home": home, "faces": cast_of([one.card for one in profiles])}


_Drawn = dict[str, Callable[[Request, Caller, Campaign], Context]]
_OF_THE_GM: _Drawn = {"desk": _desk, "goers": _goers, "waiting": _waiting}
_OF_A_PLAYER: _Drawn = {"own": _own, "now": _now}


def _open_to(caller: Caller, names: list[str]) -> _Drawn:
    known = {Role.GM: _OF_THE_GM, Role.INVITED: {}}.get(caller.seat.role, _OF_A_PLAYER)
    if not known.keys() >= set(names):
        raise Forbidden("That is not for this link.")
    return {name: known[name] for name in names}


def parts_of(request: Request, caller: Caller, *names: str) -> dict[str, Markup]:
    """Each is drawn by the template of its name."""
    campaign = caller.hub.read.campaign(caller.actor.campaign)
    return {
        name: fragment(request, f"campaigns/{name}.html", **context(request, caller, campaign))
        for name, context in _open_to(caller, list(names)).items()
    }


def _wanted(member: Member, part: Annotated[list[str], Query()]) -> list[str]:
    require_a_screen_to_spare(member.hub, member.hub.following[member.seat.id])
    member.hub.read.campaign(member.actor.campaign)
    return list(_open_to(member, part))


@router.get("/api/campaigns/{campaign_id}/parts", response_class=EventSourceResponse)
async def follow_campaign(
    request: Request, member: Member, names: Annotated[list[str], Depends(_wanted)]
) -> AsyncIterator[ServerSentEvent]:
    member.hub.following[member.seat.id] += 1
    try:
        async for event in _events(request, member, names):
            yield event
    finally:
        member.hub.following[member.seat.id] -= 1


async def _events(request: Request, member: Caller, names: list[str]) -> AsyncIterator[ServerSentEvent]:
    """As a fight's stream: an `update` holds the parts that differ, so a secret change sends nothing."""
    hub, loop = member.hub, asyncio.get_running_loop()
    seen, reason, next_beat = "", "stopping", loop.time() + hub.settings.heartbeat_seconds
    sent: dict[str, Markup] = {}
    while not hub.stopping.is_set():
        changed, mark = hub.changed, hub.lookout.campaign_mark(member.actor.campaign)
        if (seat := hub.lookout.seat_with(member.seat.token)) is None:
            reason = "revoked"
            break
        if mark != seen:
            caller = member if seat.role is Role.GM else Caller(hub, seat, seat.actor, "")
            try:
                drawn = await asyncio.to_thread(parts_of, request, caller, *names)
            except NotFound:
                reason = "deleted" if seat.role is Role.GM else "moved"
                break
            if news := {name: str(part) for name, part in drawn.items() if sent.get(name) != part}:
                yield ServerSentEvent(event="update", data=news)
            seen, sent = mark, drawn
        try:
            async with asyncio.timeout_at(next_beat):
                await changed.wait()
        except TimeoutError:
            next_beat = loop.time() + hub.settings.heartbeat_seconds
            yield ServerSentEvent(event="beat", data={})
    yield ServerSentEvent(event="closed", data={"reason": reason})
