"""The list of campaigns, a campaign's own page, the form for a sheet, and sheets to print."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.live.campaigns.campaign import Campaign
from roundkeeper.store.campaigns import CampaignSummary, list_campaigns
from roundkeeper.store.database import Database
from roundkeeper.store.shelf import Shelf
from roundkeeper.web.access import GmHub
from roundkeeper.web.builder.forms import form_of
from roundkeeper.web.builder.preview import blank_member
from roundkeeper.web.campaigns.api import Kept, Side
from roundkeeper.web.examples import examples_of, installed_games
from roundkeeper.web.table.cast import cast_of
from roundkeeper.web.templating import page

router = APIRouter(prefix="/campaigns", include_in_schema=False)


@dataclass(frozen=True)
class Source:
    """An example or something from the GM's shelf, to take sheets from or to fight."""

    key: str
    """`example:NAME` or `saved:ID`."""
    title: str
    group: str
    party: list[str]
    enemies: list[str]
    party_only: bool = False


def _names(data: dict[str, Any], side: str) -> list[str]:
    """From a draft, which may hold anything."""
    members = data[side] if isinstance(data.get(side), list) else []
    return list(dict.fromkeys(str(one["name"]) for one in members if isinstance(one, dict) and "name" in one))


def _sources(database: Database, game: AnyGame) -> list[Source]:
    def source(key: str, title: str, data: dict[str, Any], group: str, party_only: bool = False) -> Source:
        return Source(key, title, group, _names(data, PARTY), _names(data, ENEMIES), party_only)

    sources = [
        source(f"saved:{one.id}", str(one.data.get("title") or "Untitled"), one.data, "Yours", one.party_only)
        for one in Shelf(database).all()
        if one.game == game.name
    ]
    # The party's own fate is at stake, so the deadly one must not be the first on offer.
    for name, example in sorted(examples_of(game).items(), key=lambda one: one[0].endswith("-deadly")):
        title = f"{example.sheet.title} ({name.removeprefix(f'{game.name}-')})"
        sources.append(source(f"example:{name}", title, example.sheet.as_written(), "Examples"))
    return sources


def _opened(database: Database, summary: CampaignSummary) -> Campaign | None:
    """One campaign whose game is gone must not hide the others."""
    try:
        return Campaign(database, summary.id)
    except RoundkeeperError:
        return None


@router.get("")
async def all_campaigns(request: Request, hub: GmHub) -> Response:
    def show(database: Database) -> Response:
        campaigns = [(one, _opened(database, one)) for one in list_campaigns(database)]
        sources = [(game, _sources(database, game)) for game in installed_games()]
        return page(request, "campaigns/list.html", campaigns=campaigns, sources=sources)

    return await hub.run(show)


@router.get("/{campaign_id}")
async def one_campaign(request: Request, keeper: Kept) -> Response:
    def show(campaign: Campaign) -> Response:
        profiles, enemies = campaign.profiles(), campaign.enemy_cards()
        return page(
            request,
            "campaigns/campaign.html",
            campaign=campaign,
            game=campaign.game,
            party=[one for one in profiles if not one.character.fate],
            departed=[one for one in profiles if one.character.fate],
            enemies=enemies,
            faces=cast_of([*(one.card for one in profiles), *enemies]),
            warnings=campaign.as_encounter().warnings,
            open_fights=[one for one in campaign.rows.fights() if not one.finished],
            last_change=campaign.last_change(),
            history=campaign.history()[::-1],
            sources=_sources(campaign.database, campaign.game),
        )

    return await keeper.run(show)


@router.get("/{campaign_id}/edit")
async def edit_sheet(request: Request, keeper: Kept, side: Side = "party", name: str = "") -> Response:
    def show(campaign: Campaign) -> Response:
        game = campaign.game
        if not name:
            sheet = blank_member(game, side)
        elif side == PARTY:
            campaign.require_free([campaign.character(name)])
            sheet = campaign.character(name).sheet
        else:
            sheet = campaign.enemy(name)
        # The builder's forms draw it, as the only member of a draft.
        draft = {"game": game.name, "party_only": False, "data": campaign.roster.brings | {side: [sheet]}}
        setup = {"draft": draft, "form": form_of(game), "blanks": {}}
        context: dict[str, Any] = {
            "campaign": campaign,
            "game": game,
            "side": side,
            "name": name and sheet["name"],
        }
        return page(request, "campaigns/edit.html", setup=setup, **context)

    return await keeper.run(show)


@router.get("/{campaign_id}/print")
async def print_sheets(request: Request, keeper: Kept, name: str = "") -> Response:
    def show(campaign: Campaign) -> Response:
        wanted = [campaign.character(name)] if name else campaign.party
        profiles = [one for one in campaign.profiles(in_full=True) if one.character in wanted]
        return page(request, "campaigns/print.html", campaign=campaign, game=campaign.game, profiles=profiles)

    return await keeper.run(show)
