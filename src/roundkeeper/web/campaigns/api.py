"""The GM's campaigns. A character is named in a body or a query, since a name may hold a slash."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from roundkeeper.engine.state import PARTY
from roundkeeper.live.campaigns.archive import export_campaign, import_campaign
from roundkeeper.live.campaigns.campaign import Campaign
from roundkeeper.live.campaigns.downtime import undertake
from roundkeeper.live.campaigns.fights import campaign_encounter, start_campaign_fight
from roundkeeper.live.fight import Fight
from roundkeeper.live.records import Reply
from roundkeeper.live.seats import Seats
from roundkeeper.store.campaigns import CampaignRows, CampaignSummary, list_campaigns
from roundkeeper.web.access import GmHub
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.api.starting import NewFightBody, SourceBody, Started, controls_after
from roundkeeper.web.encoding import download, json_response
from roundkeeper.web.examples import load_example
from roundkeeper.web.hub import Hub

T = TypeVar("T")
Side = Literal["party", "enemies"]

router = APIRouter(prefix="/api/campaigns", tags=["campaigns"])


@dataclass(frozen=True)
class Keeper:
    """The GM at the campaign that a route's `{campaign_id}` names."""

    hub: Hub
    campaign_id: str

    async def run(self, work: Callable[[Campaign], T]) -> T:
        return await self.hub.run(lambda database: work(Campaign(database, self.campaign_id)))


async def _keeper(hub: GmHub, campaign_id: str) -> Keeper:
    return Keeper(hub, campaign_id)


Kept = Annotated[Keeper, Depends(_keeper)]


class NameBody(Body):
    name: str


class NewCampaignBody(SourceBody, NameBody):
    pass


class CampaignFightBody(NewFightBody):
    characters: list[str] = Field(default_factory=list, max_length=500)
    """Who goes; everyone unless given."""
    enemies: list[str] = Field(default_factory=list, max_length=500)
    """Some of the campaign's own, to add to the encounter's."""


class SheetBody(Body):
    side: Side = "party"
    name: str = ""
    """Whose sheet it replaces; empty to add it."""
    sheet: dict[str, Any]
    revision: int | None = None
    """The campaign's, when it was read. If it has changed since, this gets 409."""


class TakeBody(SourceBody):
    side: Side = "party"
    names: list[str] = Field(default_factory=list, max_length=500)
    """Whom to take; everyone on that side unless given."""


class FateBody(NameBody):
    fate: str
    """Why they leave the party, such as `Retired`; empty to bring them back."""


class PlaceBody(NameBody):
    place: int
    """1 is the front."""


class HistoryBody(Body):
    text: str


class ActivityBody(Body):
    who: str = ""
    replies: list[Reply] = Field(default_factory=list, max_length=100)
    """The answers so far, in order."""
    auto: bool = False
    """Bots answer the rest."""
    keep: bool = True
    """False only finds the next question, and changes nothing even if there is none."""
    revision: int | None = None


class CampaignUndoBody(Body):
    revision: int | None = None
    """The campaign's, when it was read. With it, a request that is sent twice undoes one change."""


@dataclass(frozen=True)
class Made:
    campaign: str


@router.get("")
async def saved_campaigns(hub: GmHub) -> list[CampaignSummary]:
    """The most recently changed first."""
    return await hub.run(list_campaigns)


@router.post("", status_code=201)
async def create_campaign(hub: GmHub, body: NewCampaignBody) -> Made:
    """Start a campaign with the characters of an encounter or a party."""
    made = await hub.run(lambda database: Campaign.create(database, body.name, body.read(party_only=True)))
    return Made(made.id)


@router.post("/import", status_code=201)
async def import_campaign_export(hub: GmHub, request: Request, name: str = "") -> Made:
    """The body is a campaign's export, as it was saved. `name` gives it another."""
    data = await request.body()
    return Made(await hub.run(lambda database: import_campaign(database, data, name).id))


@router.get("/{campaign_id}")
async def read_campaign(keeper: Kept) -> dict[str, Any]:
    """Its characters and enemies as an encounter file would hold them, its fights and its activities."""
    return await keeper.run(Campaign.as_json)


@router.put("/{campaign_id}", status_code=204)
async def rename_campaign(keeper: Kept, body: NameBody) -> None:
    """Give it another name."""
    await keeper.run(lambda campaign: campaign.rename(body.name))


@router.delete("/{campaign_id}", status_code=204)
async def delete_campaign(hub: GmHub, campaign_id: str) -> None:
    """For good, even if it no longer opens. Its fights stay, as fights of no campaign."""
    await hub.run(lambda database: CampaignRows(database, campaign_id).delete())


@router.get("/{campaign_id}/export")
async def download_campaign(keeper: Kept) -> Response:
    """The whole campaign, with its history and its fights."""
    text, name = await keeper.run(lambda campaign: (export_campaign(campaign), campaign.name))
    return download(text, name, ".campaign.json", "application/json")


@router.get("/{campaign_id}/party-file")
async def download_party(keeper: Kept) -> Response:
    """The party as a YAML file, which an encounter can name under `party:`."""
    text, name = await keeper.run(lambda campaign: (campaign.party_file(), campaign.name))
    return download(text, name, "-party.yaml", "application/yaml")


@router.get("/{campaign_id}/history")
async def read_history(keeper: Kept) -> Response:
    """Oldest first."""
    return json_response(await keeper.run(Campaign.history))


@router.post("/{campaign_id}/history", status_code=204)
async def add_to_history(keeper: Kept, body: HistoryBody) -> None:
    """Add a note."""
    await keeper.run(lambda campaign: campaign.note(body.text))


@router.put("/{campaign_id}/sheet", status_code=204)
async def write_sheet(keeper: Kept, body: SheetBody) -> None:
    """Add or replace a character or an enemy. One who is in an unfinished fight gets 409."""
    write = Campaign.write_character if body.side == PARTY else Campaign.write_enemy
    await keeper.run(lambda campaign: write(campaign, body.sheet, body.name, body.revision))


@router.delete("/{campaign_id}/sheet", status_code=204)
async def delete_sheet(keeper: Kept, name: str, side: Side = "party") -> None:
    """Delete a character or an enemy."""
    remove = Campaign.remove_character if side == PARTY else Campaign.remove_enemy
    await keeper.run(lambda campaign: remove(campaign, name))


@router.post("/{campaign_id}/sheets", status_code=204)
async def take_sheets(keeper: Kept, body: TakeBody) -> None:
    """Take characters or enemies from an encounter or a party."""
    add = Campaign.add_characters if body.side == PARTY else Campaign.add_enemies
    await keeper.run(lambda campaign: add(campaign, body.read(party_only=True), body.names))


@router.post("/{campaign_id}/fate", status_code=204)
async def set_fate(keeper: Kept, body: FateBody) -> None:
    """Take a character out of the party, or bring one back."""
    await keeper.run(lambda campaign: campaign.set_fate(body.name, body.fate))


@router.post("/{campaign_id}/order", status_code=204)
async def move_character(keeper: Kept, body: PlaceBody) -> None:
    """Change a character's place in the party."""
    await keeper.run(lambda campaign: campaign.move_character(body.name, body.place))


@router.post("/{campaign_id}/activities/{activity}")
async def do_activity(keeper: Kept, activity: str, body: ActivityBody) -> Response:
    """Gives its `lines`, and the next `question`. Nothing is kept until that is null."""
    options = body.model_dump(include={"auto", "keep", "revision"})
    return json_response(
        await keeper.run(lambda one: undertake(one, activity, body.who, body.replies, **options))
    )


@router.post("/{campaign_id}/undo", status_code=204)
async def undo_change(keeper: Kept, body: CampaignUndoBody) -> None:
    """Take back the campaign's `last_change`: an activity, an edit or a note since a fight ended."""
    await keeper.run(lambda campaign: campaign.undo(body.revision))


@router.post("/{campaign_id}/fights", status_code=201)
async def start_next_fight(keeper: Kept, body: CampaignFightBody) -> Started:
    """Start a fight with the campaign's party. Players' links come along from its finished fights."""

    def start(campaign: Campaign) -> Started:
        source = load_example(body.example) if body.encounter is None else body.encounter
        cast = campaign.database, campaign.name, source, body.characters, body.enemies
        with campaign.changing():
            earlier = [one.id for one in campaign.rows.fights() if one.finished]
            earlier += [body.seats_from] if body.seats_from else []
            controls = body.controls
            if body.keep_controls and earlier:
                last = Fight(campaign.database, earlier[-1])
                controls = controls_after(controls, last, campaign_encounter(*cast))
            fight = start_campaign_fight(*cast, seed=body.seed, controls=controls, by_post=body.by_post)
            for other in earlier:
                Seats(fight).take_from(other)
        return Started(fight.id)

    return await keeper.run(start)
