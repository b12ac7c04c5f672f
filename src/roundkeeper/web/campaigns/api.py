"""The GM's campaigns. A character is named in a body or a query, since a name may hold a slash."""

from dataclasses import dataclass, replace
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from roundkeeper.campaigns import commands
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.commands import Side
from roundkeeper.service.campaigns import DeleteCampaign, FoundCampaign, Undertake
from roundkeeper.service.importing import Import
from roundkeeper.service.library import CampaignSummary, Library
from roundkeeper.service.starting import Start
from roundkeeper.web.access import Gm, GmHub, Kept
from roundkeeper.web.api.bodies import Sent, command_route
from roundkeeper.web.api.starting import NewFightBody, SourceBody, Started, begin
from roundkeeper.web.encoding import download, json_response

router = APIRouter(prefix="/api/campaigns", tags=["campaigns"])

command_route(router, "PUT /{campaign_id}", commands.RenameCampaign, Kept)
command_route(router, "DELETE /{campaign_id}", DeleteCampaign, Kept)
command_route(router, "POST /{campaign_id}/history", commands.AddToHistory, Kept)
command_route(router, "PUT /{campaign_id}/sheet", commands.WriteSheet, Kept)
command_route(router, "POST /{campaign_id}/fate", commands.SetFate, Kept)
command_route(router, "POST /{campaign_id}/order", commands.MoveCharacter, Kept)
command_route(router, "POST /{campaign_id}/undo", commands.UndoChange, Kept)


class NewCampaignBody(SourceBody):
    name: str


class CampaignFightBody(NewFightBody):
    characters: list[str] = Field(default_factory=list, max_length=500)
    """Who goes; everyone unless given."""
    enemies: list[str] = Field(default_factory=list, max_length=500)
    """Some of the campaign's own, to add to the encounter's."""


class TakeBody(SourceBody):
    side: Side = "party"
    names: list[str] = Field(default_factory=list, max_length=500)
    """Whom to take; everyone on that side unless given."""


@dataclass(frozen=True)
class Made:
    campaign: str


@router.get("")
async def saved_campaigns(hub: GmHub) -> list[CampaignSummary]:
    """The most recently changed first."""
    return await hub.run(Library.campaigns)


@router.post("", status_code=201)
async def create_campaign(gm: Gm, body: NewCampaignBody) -> Made:
    """Start a campaign with the characters of an encounter or a party."""
    return Made(await gm.execute(FoundCampaign(body.name, await gm.hub.run(lambda _: body.party()))))


@router.post("/import", status_code=201)
async def import_campaign_export(gm: Gm, request: Request, name: str = "") -> Made:
    """The body is a campaign's export, as it was saved. `name` gives it another."""
    return Made((await gm.execute(Import(await request.body(), name, "campaign"))).campaign)


@router.get("/{campaign_id}")
async def read_campaign(keeper: Kept) -> dict[str, Any]:
    """Its characters and enemies as an encounter file would hold them, its fights and its activities."""
    return await keeper.run(Campaign.as_json)


@router.get("/{campaign_id}/export")
async def download_campaign(keeper: Kept) -> Response:
    """The whole campaign, with its history and its fights."""
    name = await keeper.run(lambda campaign: campaign.name)
    text = await keeper.hub.run(lambda read: read.export_campaign(keeper.actor.campaign))
    return download(text, name, ".campaign.json", "application/json")


@router.get("/{campaign_id}/party-file")
async def download_party(keeper: Kept) -> Response:
    """The party as a YAML file, which an encounter can name under `party:`."""
    text, name = await keeper.run(lambda campaign: (campaign.party_file(), campaign.name))
    return download(text, name, "-party.yaml", "application/yaml")


@router.get("/{campaign_id}/history")
async def read_history(keeper: Kept) -> Response:
    """Oldest first."""
    return json_response(await keeper.hub.run(lambda read: read.history(keeper.actor.campaign)))


@router.delete("/{campaign_id}/sheet", status_code=204, description=commands.DeleteSheet.__doc__)
async def delete_sheet(keeper: Kept, name: str, side: Side = "party") -> None:
    await keeper.execute(commands.DeleteSheet(name, side))


@router.post("/{campaign_id}/sheets", status_code=204, description=commands.TakeSheets.__doc__)
async def take_sheets(keeper: Kept, body: TakeBody) -> None:
    await keeper.execute(
        commands.TakeSheets(await keeper.hub.run(lambda _: body.party()), body.side, body.names)
    )


@router.post("/{campaign_id}/activities/{activity}")
async def do_activity(keeper: Kept, activity: str, command: Sent[Undertake]) -> Response:
    """Gives its `lines`, and the next `question`. Nothing is kept until that is null."""
    return json_response(await keeper.execute(replace(command, activity=activity)))


@router.post("/{campaign_id}/fights", status_code=201)
async def start_next_fight(keeper: Kept, body: CampaignFightBody) -> Started:
    """Start a fight with the campaign's party. Players' links come along from its finished fights."""

    def command(campaign: Campaign) -> Start:
        return replace(
            body.command(), campaign=campaign.name, characters=body.characters, enemies=body.enemies
        )

    return await begin(keeper, await keeper.run(command))
