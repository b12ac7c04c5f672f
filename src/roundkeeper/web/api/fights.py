"""The GM's saved fights: listing, starting, trying again, importing, exporting and deleting."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response

from roundkeeper.service.fights import DeleteFight
from roundkeeper.service.importing import Import
from roundkeeper.service.library import FightSummary, Library
from roundkeeper.service.starting import Retry
from roundkeeper.web.access import Gm, GmHub, GmSeated
from roundkeeper.web.api.bodies import Sent
from roundkeeper.web.api.starting import NewFightBody, Started, begin
from roundkeeper.web.encoding import download

router = APIRouter(prefix="/api/fights", tags=["fights"])


@router.get("")
async def saved_fights(hub: GmHub) -> list[FightSummary]:
    """The most recently played first."""
    return await hub.run(Library.fights)


@router.post("", status_code=201)
async def start_fight(gm: Gm, body: NewFightBody) -> Started:
    """Start a fight, and play on until a person is needed."""
    return await begin(gm, await gm.hub.run(lambda _: body.command()))


@router.post("/import", status_code=201)
async def import_export(gm: Gm, request: Request) -> Started:
    """The body is an export, as it was saved."""
    return Started((await gm.execute(Import(await request.body(), only="fight"))).fight)


@router.post("/{fight_id}/retry", status_code=201, description=Retry.__doc__)
async def try_again(sitting: GmSeated, command: Sent[Retry]) -> Started:
    return await begin(sitting, command)


@router.get("/{fight_id}/export")
async def export(sitting: GmSeated) -> Response:
    """The whole fight, with its seed and every secret, and without its seats."""
    fight_id = sitting.room.id
    text, title = await sitting.hub.run(lambda read: (read.export_fight(fight_id), read.title(fight_id)))
    return download(text, title, ".fight.json", "application/json")


@router.get("/{fight_id}/encounter")
async def read_encounter(sitting: GmSeated) -> dict[str, Any]:
    """The encounter as it was when the fight started."""
    return await sitting.run(lambda fight: fight.encounter.sheet.as_written())


@router.delete("/{fight_id}", status_code=204, description=DeleteFight.__doc__)
async def delete_fight(gm: Gm, fight_id: str) -> None:
    await replace(gm, actor=gm.actor.at(fight_id)).execute(DeleteFight())
