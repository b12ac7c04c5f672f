"""A player's own page, the invitation, and the form and the paper for their sheets."""

from dataclasses import asdict, replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.players import own, played
from roundkeeper.campaigns.sheets import for_its_player
from roundkeeper.campaigns.unmet import leaves, unmet_names, words_met
from roundkeeper.engine.campaign import Written
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.words import fold, never_hinting
from roundkeeper.live.actor import Role
from roundkeeper.live.errors import Forbidden
from roundkeeper.service.shelf import SaveDraft
from roundkeeper.web.access import Anyone, Caller
from roundkeeper.web.api.bodies import Sent
from roundkeeper.web.builder.forms import Form, form_of
from roundkeeper.web.builder.preview import Preview, preview
from roundkeeper.web.campaign_parts import parts_of
from roundkeeper.web.drafts import entries
from roundkeeper.web.encoding import json_response
from roundkeeper.web.examples import blank_member
from roundkeeper.web.templating import page
from roundkeeper.web.walk import WalkBody, campaign_walk_page, walk

router = APIRouter()

_CHECK = "/api/me/check"
_WALK = "/api/me/walk"


def _player(caller: Anyone) -> Caller:
    if caller.seat.role is not Role.PLAYER or not caller.seat.campaign:
        raise Forbidden("That is for the players of a campaign.")
    return caller


Player = Annotated[Caller, Depends(_player)]


@router.get("/player")
def own_page(request: Request, caller: Anyone) -> Response:
    if not caller.seat.campaign:
        raise Forbidden("This link belongs to no campaign.")
    campaign = caller.hub.read.campaign(caller.seat.campaign)
    if caller.seat.role is Role.INVITED:
        return page(request, "campaigns/invitation.html", campaign=campaign)
    return page(request, "campaigns/player.html", campaign=campaign, parts=parts_of(request, caller, "own"))


@router.get("/player/print")
def print_own(request: Request, player: Player, name: str) -> Response:
    campaign = player.hub.read.campaign(player.actor.campaign)
    profiles = campaign.sheets_to_print(played(campaign, player.actor, name).name)
    return page(request, "campaigns/print.html", campaign=campaign, game=campaign.game, profiles=profiles)


@router.get("/player/edit")
def edit_own(request: Request, player: Player, name: str = "") -> Response:
    campaign = player.hub.read.campaign(player.actor.campaign)
    game, form = campaign.game, form_of(campaign.game)
    sheet = for_its_player(own(campaign, player.actor, name).sheet if name else blank_member(game, PARTY))
    data = _known_names(campaign, form) | {"game": game.name, PARTY: [sheet]}
    draft = {"game": game.name, "party_only": True, "data": data, "checked_at": _CHECK}
    setup = {"draft": draft, "form": form, "blanks": {}, "inherited": _preview(campaign, sheet).inherited}
    shown: dict[str, Any] = {"setup": setup, "side": PARTY, "name": name and sheet["name"]}
    return page(request, "campaigns/edit.html", campaign=campaign, **shown)


@router.post(_CHECK)
def check_own(player: Player, body: Sent[SaveDraft]) -> Response:
    sheet: Any = next(iter(entries(body.data, PARTY)), {})
    return json_response(_preview(player.hub.read.campaign(player.actor.campaign), sheet))


@router.get("/player/create")
def create_own(request: Request, player: Player, name: str = "") -> Response:
    campaign = player.hub.read.campaign(player.actor.campaign)
    sheet = for_its_player(own(campaign, player.actor, name).sheet) if name else None
    return campaign_walk_page(
        request, campaign, sheet, _WALK, f"/api/campaigns/{campaign.id}/own-sheet", "/player"
    )


@router.post(_WALK)
def walk_own(player: Player, body: WalkBody) -> Response:
    campaign = player.hub.read.campaign(player.actor.campaign)
    secrets = unmet_names(campaign)
    with never_hinting(secrets):
        return json_response(walk(campaign.game, campaign.roster.brings, body, secrets))


def _preview(campaign: Campaign, sheet: Any) -> Preview:
    """By the campaign's own rules, and with nothing said of anything but that sheet."""
    with never_hinting(unmet_names(campaign)):
        whole = preview(
            campaign.roster.brings | {"game": campaign.game.name, PARTY: [sheet]}, party_only=True
        )
    return replace(
        whole,
        problems=[one for one in whole.problems if one.path[:2] == (PARTY, 0)],
        inherited=[(path, value) for path, value in whole.inherited if path[:2] == (PARTY, 0)],
    )


def _known_names(campaign: Campaign, form: Form) -> Written:
    """Of what the GM has defined, the form offers only what the party has: the rest may be an enemy's."""
    used = words_met(campaign)
    known: Written = {}
    for place in {place for path, place in leaves(asdict(form)) if path[-1] == "choices_from"}:
        *above, last = place.split(".")
        defined, holder = campaign.roster.brings, known
        for step in above:
            defined, holder = defined.get(step) or {}, holder.setdefault(step, {})
        names = [one.get("name") if isinstance(one, dict) else one for one in defined.get(last) or ()]
        if offered := [name for name in names if fold(str(name)) in used]:
            holder[last] = [{"name": name} for name in offered]
    return known
