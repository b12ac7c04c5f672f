"""The list of campaigns, a campaign's own page, the form for a sheet, and sheets to print."""

from fastapi import APIRouter, Request, Response

from roundkeeper.campaigns.commands import Side
from roundkeeper.campaigns.editions import preview_move
from roundkeeper.engine.state import PARTY
from roundkeeper.web.access import GmLibrary, Keeper
from roundkeeper.web.builder.forms import form_of
from roundkeeper.web.builder.inheritance import inherited
from roundkeeper.web.campaign_parts import parts_of
from roundkeeper.web.examples import blank_member, installed_games
from roundkeeper.web.templating import page

router = APIRouter(prefix="/campaigns")


@router.get("")
def all_campaigns(request: Request, read: GmLibrary) -> Response:
    campaigns, games = list(read.opened_campaigns()), list(installed_games())
    return page(request, "campaigns/list.html", campaigns=campaigns, games=games, shelf=read.shelf())


@router.get("/{campaign_id}")
def one_campaign(request: Request, gm: Keeper) -> Response:
    campaign, parts = gm.hub.read.campaign(gm.actor.campaign), parts_of(request, gm, "desk", "goers")
    return page(request, "campaigns/campaign.html", campaign=campaign, parts=parts, shelf=gm.hub.read.shelf())


@router.get("/{campaign_id}/edit")
def edit_sheet(
    request: Request, read: GmLibrary, campaign_id: str, side: Side = "party", name: str = ""
) -> Response:
    campaign = read.campaign(campaign_id)
    game = campaign.game
    if name:
        sheet = campaign.free_character(name).sheet if side == PARTY else campaign.enemy(name)
    else:
        sheet = blank_member(game, side)
    # The builder's forms draw it, as the only member of a draft.
    data = campaign.roster.brings | {"game": game.name, side: [sheet]}
    draft = {"game": game.name, "party_only": False, "data": data}
    setup = {"draft": draft, "form": form_of(game), "blanks": {}, "inherited": inherited(game, data)}
    own_name = name and sheet["name"]
    return page(request, "campaigns/edit.html", setup=setup, campaign=campaign, side=side, name=own_name)


@router.get("/{campaign_id}/edition")
def move_edition(request: Request, read: GmLibrary, campaign_id: str, to: str = "") -> Response:
    campaign = read.campaign(campaign_id)
    return page(request, "campaigns/edition.html", campaign=campaign, preview=preview_move(campaign, to))


@router.get("/{campaign_id}/print")
def print_sheets(request: Request, read: GmLibrary, campaign_id: str, name: str = "") -> Response:
    campaign = read.campaign(campaign_id)
    profiles = campaign.sheets_to_print(name)
    return page(request, "campaigns/print.html", campaign=campaign, game=campaign.game, profiles=profiles)
