"""The GM's saved fights: listing, starting, trying again, importing, exporting and deleting."""

from typing import Any

from fastapi import APIRouter, Request, Response

from roundkeeper.live.archive import export_fight, import_fight
from roundkeeper.live.campaigns.write_back import hand_over
from roundkeeper.live.fight import Fight
from roundkeeper.live.seats import Seats
from roundkeeper.store.database import Database
from roundkeeper.store.fights import FightRows, FightSummary, list_fights
from roundkeeper.web.access import GmHub, GmSeated
from roundkeeper.web.api.starting import Beginning, NewFightBody, Started, controls_after, controls_to_retry
from roundkeeper.web.encoding import download

router = APIRouter(prefix="/api/fights", tags=["fights"])


class RetryBody(Beginning):
    step: int | None = None
    """Start from the state after this step, not from the opening."""
    in_campaign: bool = False
    """Take the old fight's place in its campaign, which forgets whatever came of that one."""


@router.get("")
async def saved_fights(hub: GmHub) -> list[FightSummary]:
    """The most recently played first."""
    return await hub.run(list_fights)


@router.post("", status_code=201)
async def start_fight(hub: GmHub, body: NewFightBody) -> Started:
    """Start a fight, and play on until a person is needed."""

    def start(database: Database) -> Started:
        encounter, controls = body.read(), body.controls
        if body.keep_controls and body.seats_from:
            controls = controls_after(controls, Fight(database, body.seats_from), encounter)
        with database.transaction():
            fight = Fight.start(encounter, database, seed=body.seed, controls=controls, by_post=body.by_post)
            Seats(fight).take_from(body.seats_from)
        return Started(fight.id)

    return await hub.run(start)


@router.post("/import", status_code=201)
async def import_export(hub: GmHub, request: Request) -> Started:
    """The body is an export, as it was saved."""
    data = await request.body()
    return Started((await hub.run(lambda database: import_fight(database, data))).id)


@router.post("/{fight_id}/retry", status_code=201)
async def try_again(sitting: GmSeated, body: RetryBody) -> Started:
    """Start the same encounter as a new fight with new dice. The players' links come along."""

    def start(old: Fight) -> Started:
        state, controls = None if body.step is None else old.state(body.step), body.controls
        if body.keep_controls:
            controls = controls_to_retry(controls, old, state or old.game.start(old.encounter.sheet))
        with old.database.transaction():
            new = Fight.start(
                old.encounter,
                old.database,
                seed=body.seed,
                controls=controls,
                by_post=old.header.by_post,
                state=state,
            )
            Seats(new).take_from(old.id)
            if body.in_campaign:
                hand_over(old, new)
        return Started(new.id)

    return await sitting.run(start)


@router.get("/{fight_id}/export")
async def export(sitting: GmSeated) -> Response:
    """The whole fight, with its seed and every secret, and without its seats."""
    text, title = await sitting.run(lambda fight: (export_fight(fight), fight.title))
    return download(text, title, ".fight.json", "application/json")


@router.get("/{fight_id}/encounter")
async def read_encounter(sitting: GmSeated) -> dict[str, Any]:
    """The encounter as it was when the fight started."""
    return await sitting.run(lambda fight: fight.encounter.sheet.as_written())


@router.delete("/{fight_id}", status_code=204)
async def delete_fight(hub: GmHub, fight_id: str) -> None:
    """For good, with its seats. Even a fight that no longer opens can be deleted."""
    await hub.run(lambda database: FightRows(database, fight_id).delete())
