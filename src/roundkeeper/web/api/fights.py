"""The GM's saved fights: listing, starting, trying again, importing, exporting and deleting."""

from dataclasses import dataclass
from typing import Any, Self

from fastapi import APIRouter, Request, Response
from pydantic import Field, model_validator

from roundkeeper.engine.state import State
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.archive import export_fight, import_fight
from roundkeeper.live.controls import Control
from roundkeeper.live.fight import Fight
from roundkeeper.live.seats import Seats
from roundkeeper.store.database import Database
from roundkeeper.store.fights import FightRows, FightSummary, list_fights
from roundkeeper.web.access import GmHub, GmSeated
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.encoding import download
from roundkeeper.web.examples import load_example

router = APIRouter(prefix="/api/fights", tags=["fights"])


class Beginning(Body):
    seed: int | str | None = None
    controls: dict[str, Control] = Field(default_factory=dict)
    """By scope: a combatant's id, `@party`, `@enemies`, `@gm` or `@all`."""


class StartBody(Beginning):
    example: str = ""
    """A bundled example's name."""
    encounter: dict[str, Any] | None = None
    """What an encounter file would hold."""
    by_post: bool = False
    seats_from: str = ""
    """A fight whose players bring their links over to this one."""

    @model_validator(mode="after")
    def _names_one_encounter(self) -> Self:
        if bool(self.example) == (self.encounter is not None):
            raise ValueError("give either 'example' or 'encounter'")
        return self


class RetryBody(Beginning):
    step: int | None = None
    """Start from the state after this step, not from the opening."""


@dataclass(frozen=True)
class Started:
    fight: str


def _start(
    database: Database,
    encounter: Encounter,
    body: Beginning,
    by_post: bool,
    seats_from: str,
    state: State | None = None,
) -> Started:
    with database.transaction():
        fight = Fight.start(
            encounter, database, seed=body.seed, controls=body.controls, by_post=by_post, state=state
        )
        Seats(fight).take_from(seats_from)
    return Started(fight.id)


@router.get("")
async def saved_fights(hub: GmHub) -> list[FightSummary]:
    """The most recently played first."""
    return await hub.run(list_fights)


@router.post("", status_code=201)
async def start_fight(hub: GmHub, body: StartBody) -> Started:
    """Start a fight, and play on until a person is needed."""

    def start(database: Database) -> Started:
        given = body.encounter
        encounter = load_example(body.example) if given is None else encounter_from_data(given)
        return _start(database, encounter, body, body.by_post, body.seats_from)

    return await hub.run(start)


@router.post("/import", status_code=201)
async def import_export(hub: GmHub, request: Request) -> Started:
    """The body is an export, as it was saved."""
    data = await request.body()
    return Started((await hub.run(lambda database: import_fight(database, data))).id)


@router.post("/{fight_id}/retry", status_code=201)
async def try_again(sitting: GmSeated, body: RetryBody) -> Started:
    """Start the same encounter as a new fight with new dice. The players' links come along."""

    def start(fight: Fight) -> Started:
        state = None if body.step is None else fight.state(body.step)
        return _start(fight.database, fight.encounter, body, fight.header.by_post, fight.id, state)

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
