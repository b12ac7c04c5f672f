"""The GM's campaigns. A character is named in a body or a query, since a name may hold a slash."""

from asyncio import to_thread
from dataclasses import dataclass, replace
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from roundkeeper.campaigns import commands, line_up
from roundkeeper.campaigns.commands import Side
from roundkeeper.campaigns.editions import EditionPreview, MoveToEdition, preview_move
from roundkeeper.service.campaigns import DeleteCampaign, FoundCampaign, Undertake
from roundkeeper.service.importing import Import
from roundkeeper.service.library import CampaignSummary
from roundkeeper.service.line_up import LineUp, StartLinedUp
from roundkeeper.web.access import Gm, GmLibrary, Keeper, Member
from roundkeeper.web.api.bodies import Body, Sent, command_route
from roundkeeper.web.api.fights import NewFightBody, SourceBody, Started, begin
from roundkeeper.web.encoding import download, json_response
from roundkeeper.web.examples import game_called, load_example

router = APIRouter(prefix="/api/campaigns", tags=["campaigns"])

command_route(router, "PUT /{campaign_id}", commands.RenameCampaign, Keeper)
command_route(router, "DELETE /{campaign_id}", DeleteCampaign, Keeper)
command_route(router, "POST /{campaign_id}/history", commands.AddToHistory, Keeper)
command_route(router, "PUT /{campaign_id}/sheet", commands.WriteSheet, Keeper)
command_route(router, "DELETE /{campaign_id}/sheet", commands.DeleteSheet, Keeper)
command_route(router, "POST /{campaign_id}/fate", commands.SetFate, Keeper)
command_route(router, "POST /{campaign_id}/order", commands.MoveCharacter, Keeper)
command_route(router, "POST /{campaign_id}/undo", commands.UndoChange, Keeper)
command_route(router, "POST /{campaign_id}/edition", MoveToEdition, Keeper)
command_route(router, "POST /{campaign_id}/line-up/rests", line_up.LineUpRest, Keeper)
command_route(router, "POST /{campaign_id}/line-up/order", line_up.MoveInLineUp, Keeper)
command_route(router, "POST /{campaign_id}/line-up/remove", line_up.TakeOffLineUp, Keeper)


class NewCampaignBody(SourceBody):
    name: str


class EmptyCampaignBody(Body):
    name: str
    game: str


class CampaignFightBody(NewFightBody):
    characters: list[str] = Field(default_factory=list, max_length=500)
    """Who goes; everyone unless given."""
    enemies: list[str] = Field(default_factory=list, max_length=500)
    """Some of the campaign's own, to add to the encounter's."""


class TakeBody(SourceBody):
    side: Side = "party"
    names: list[str] = Field(default_factory=list, max_length=500)
    """Whom to take; everyone on that side unless given."""


class LineUpBody(Body):
    example: str = ""
    """A bundled example's name."""
    saved: str = ""
    """Or the id of a saved encounter, whose edits the line-up then follows."""
    encounter: dict[str, Any] | None = None
    """Or what an encounter file would hold."""


@dataclass(frozen=True)
class Made:
    campaign: str


@router.get("")
def saved_campaigns(read: GmLibrary) -> list[CampaignSummary]:
    """The most recently changed first."""
    return read.campaigns()


@router.post("", status_code=201)
async def create_campaign(gm: Gm, body: NewCampaignBody) -> Made:
    """Start a campaign with the characters of an encounter or a party."""
    return Made(await gm.execute(FoundCampaign(body.name, await to_thread(body.party))))


@router.post("/empty", status_code=201)
async def create_empty_campaign(gm: Gm, body: EmptyCampaignBody) -> Made:
    """Start a campaign with no characters yet, in its game's latest edition."""
    source = await to_thread(lambda: commands.nobody_yet(game_called(body.game)))
    return Made(await gm.execute(FoundCampaign(body.name, source)))


@router.post("/import", status_code=201)
async def import_campaign_export(gm: Gm, request: Request, name: str = "") -> Made:
    """The body is a campaign's export, as it was saved. `name` gives it another."""
    return Made((await gm.execute(Import(await request.body(), name, "campaign"))).campaign)


@router.get("/{campaign_id}")
def read_campaign(read: GmLibrary, campaign_id: str) -> dict[str, Any]:
    """Its characters and enemies as an encounter file would hold them, its fights and its activities."""
    return read.campaign(campaign_id).as_json()


@router.get("/{campaign_id}/edition")
def preview_edition(read: GmLibrary, campaign_id: str, to: str = "") -> EditionPreview:
    """What moving to a later edition, the latest unless given, would change on each sheet."""
    return preview_move(read.campaign(campaign_id), to)


@router.get("/{campaign_id}/export")
def download_campaign(read: GmLibrary, campaign_id: str) -> Response:
    """The whole campaign, with its history and its fights."""
    name = read.campaign(campaign_id).name
    return download(read.export_campaign(campaign_id), name, ".campaign.json", "application/json")


@router.get("/{campaign_id}/party-file", response_class=Response)
def download_party(read: GmLibrary, campaign_id: str) -> Response:
    """The party as a YAML file, which an encounter can name under `party:`."""
    campaign = read.campaign(campaign_id)
    return download(campaign.party_file(), campaign.name, "-party.yaml", "application/yaml")


@router.get("/{campaign_id}/history")
def read_history(read: GmLibrary, campaign_id: str) -> Response:
    """Oldest first."""
    return json_response(read.history(campaign_id))


@router.post("/{campaign_id}/sheets", status_code=204, description=commands.TakeSheets.__doc__)
async def take_sheets(keeper: Keeper, body: TakeBody) -> None:
    await keeper.execute(commands.TakeSheets(await to_thread(body.party), body.side, body.names))


@router.post("/{campaign_id}/activities/{activity}")
async def do_activity(member: Member, activity: str, command: Sent[Undertake]) -> Response:
    """Gives its `lines`, and the next `question`. Nothing is kept until that is null."""
    return json_response(await member.execute(replace(command, activity=activity)))


@router.post("/{campaign_id}/line-up", status_code=204)
async def line_up_encounter(keeper: Keeper, body: LineUpBody) -> None:
    """Add an encounter to the end of the line-up."""
    source = await to_thread(load_example, body.example) if body.example else body.encounter
    await keeper.execute(LineUp([] if source is None else [source], body.saved))


@router.get("/{campaign_id}/line-up/rests")
def rests_to_line_up(read: GmLibrary, campaign_id: str) -> list[line_up.RestOnOffer]:
    """What the whole party can do between two encounters."""
    return line_up.rests_to_offer(read.campaign(campaign_id))


@router.post("/{campaign_id}/line-up/start", status_code=201, description=StartLinedUp.__doc__)
async def start_lined_up(keeper: Keeper, command: Sent[StartLinedUp]) -> Started:
    return await begin(keeper, command)


@router.post("/{campaign_id}/fights", status_code=201)
async def start_next_fight(keeper: Keeper, body: CampaignFightBody) -> Started:
    """Start a fight with the campaign's party. Its players are seated there."""
    campaign = await to_thread(keeper.hub.read.campaign, keeper.actor.campaign)
    return await begin(keeper, replace(await to_thread(body.command), campaign=campaign.name))
