"""The list of campaigns, a campaign's own page, the form for a sheet, and sheets to print."""

from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.commands import Side
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.state import PARTY
from roundkeeper.service.library import Library
from roundkeeper.text.cast import cast_of
from roundkeeper.web.access import GmHub, Kept
from roundkeeper.web.builder.forms import form_of
from roundkeeper.web.builder.preview import blank_member
from roundkeeper.web.drafts import Data, members, roll, title_of
from roundkeeper.web.examples import examples_of, installed_games
from roundkeeper.web.templating import page

router = APIRouter(prefix="/campaigns", include_in_schema=False)


@dataclass(frozen=True)
class Source:
    """An example or something from the GM's shelf, to take sheets from or to fight."""

    key: str
    """`example:NAME` or `saved:ID`."""
    title: str
    group: str
    data: Data
    party_only: bool = False

    def names(self, side: str) -> list[str]:
        return list(dict.fromkeys(one["name"] for one in members(self.data, side)))

    def roll(self, side: str) -> str:
        return roll(self.data, side)


def _sources(read: Library, games: Sequence[AnyGame]) -> list[Source]:
    """The GM's own come first, the latest at the top."""
    titles = {game.name: f"{game.title}: " if len(games) > 1 else "" for game in games}
    sources = [
        Source(f"saved:{one.id}", titles[one.game] + title_of(one.data), "Yours", one.data, one.party_only)
        for one in read.shelf()
        if one.game in titles
    ]
    for game in games:
        for name, example in examples_of(game).items():
            title = f"{titles[game.name]}{example.sheet.title} ({name.removeprefix(f'{game.name}-')})"
            sources.append(Source(f"example:{name}", title, "Examples", example.sheet.as_written()))
    return sources


@router.get("")
async def all_campaigns(request: Request, hub: GmHub) -> Response:
    def show(read: Library) -> Response:
        sources = _sources(read, list(installed_games()))
        return page(request, "campaigns/list.html", campaigns=list(read.opened_campaigns()), sources=sources)

    return await hub.run(show)


@router.get("/{campaign_id}")
async def one_campaign(request: Request, keeper: Kept) -> Response:
    def show(campaign: Campaign) -> Response:
        read, profiles, enemies = keeper.hub.service.read, campaign.profiles(), campaign.enemy_cards()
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
            open_fights=[one for one in campaign.fights if not one.finished],
            last_change=campaign.last_change,
            history=read.history(campaign.id)[::-1],
            sources=_sources(read, [campaign.game]),
        )

    return await keeper.run(show)


@router.get("/{campaign_id}/edit")
async def edit_sheet(request: Request, keeper: Kept, side: Side = "party", name: str = "") -> Response:
    def show(campaign: Campaign) -> Response:
        game = campaign.game
        if not name:
            sheet = blank_member(game, side)
        elif side == PARTY:
            sheet = campaign.free_character(name).sheet
        else:
            sheet = campaign.enemy(name)
        # The builder's forms draw it, as the only member of a draft.
        draft = {"game": game.name, "party_only": False, "data": campaign.roster.brings | {side: [sheet]}}
        setup = {"draft": draft, "form": form_of(game), "blanks": {}}
        own_name = name and sheet["name"]
        return page(request, "campaigns/edit.html", setup=setup, campaign=campaign, side=side, name=own_name)

    return await keeper.run(show)


@router.get("/{campaign_id}/print")
async def print_sheets(request: Request, keeper: Kept, name: str = "") -> Response:
    def show(campaign: Campaign) -> Response:
        profiles = campaign.sheets_to_print(name)
        return page(request, "campaigns/print.html", campaign=campaign, game=campaign.game, profiles=profiles)

    return await keeper.run(show)
