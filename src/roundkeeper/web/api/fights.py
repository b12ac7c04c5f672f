"""The GM's saved fights: listing, starting, trying again, importing, exporting and deleting."""

from asyncio import to_thread
from dataclasses import dataclass, replace
from typing import Any, Self

from fastapi import APIRouter, Request, Response
from pydantic import Field, model_validator

from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.controls import Control
from roundkeeper.service.fights import DeleteFight
from roundkeeper.service.importing import Import
from roundkeeper.service.library import FightSummary
from roundkeeper.service.sequels import GoOn
from roundkeeper.service.starting import Beginning, Retry, Start
from roundkeeper.web.access import Caller, Gm, GmLibrary, GmSeated
from roundkeeper.web.api.bodies import Body, Sent
from roundkeeper.web.encoding import download
from roundkeeper.web.examples import load_example

router = APIRouter(prefix="/api/fights", tags=["fights"])


class SourceBody(Body):
    example: str = ""
    """A bundled example's name."""
    encounter: dict[str, Any] | None = None
    """What an encounter or party file would hold."""

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        if bool(self.example) == (self.encounter is not None):
            raise ValueError("give either 'example' or 'encounter'")
        return self

    def party(self) -> Encounter:
        if self.encounter is None:
            return load_example(self.example)
        return encounter_from_data(self.encounter, party_only=True)


class NewFightBody(SourceBody):
    seed: int | str | None = None
    controls: dict[str, Control] = Field(default_factory=dict)
    """By scope: a combatant's id, `@party`, `@enemies`, `@gm` or `@all`."""
    by_post: bool | None = None
    """Unless given, as the campaign's last fight was."""
    scene: bool = False
    """Begin with no order of turns, whatever the encounter says."""
    seats_from: str = ""
    """A fight whose players bring their links over to this one."""
    keep_controls: bool = False
    """Keep that fight's standing orders, and each character's kind of dice."""

    def command(self) -> Start:
        """Its source is never a name, which would be looked for on the disk."""
        source = load_example(self.example) if self.encounter is None else self.encounter
        return Start(source, **{key: value for key, value in self if key not in SourceBody.model_fields})


@dataclass(frozen=True)
class Started:
    fight: str


async def begin(caller: Caller, command: Beginning) -> Started:
    room = await caller.hub.room(await caller.execute(command))
    await room.let_bots_finish()
    return Started(room.id)


@router.get("")
def saved_fights(read: GmLibrary) -> list[FightSummary]:
    """The most recently played first."""
    return read.fights()


@router.post("", status_code=201)
async def start_fight(gm: Gm, body: NewFightBody) -> Started:
    """Start a fight, and play on until a person is needed."""
    return await begin(gm, await to_thread(body.command))


@router.post("/import", status_code=201)
async def import_export(gm: Gm, request: Request) -> Started:
    """The body is an export, as it was saved."""
    return Started((await gm.execute(Import(await request.body(), only="fight"))).fight)


@router.post("/{fight_id}/retry", status_code=201, description=Retry.__doc__)
async def try_again(sitting: GmSeated, command: Sent[Retry]) -> Started:
    return await begin(sitting, command)


@router.post("/{fight_id}/go-on", status_code=201, description=GoOn.__doc__)
async def go_on(sitting: GmSeated) -> Started:
    return await begin(sitting, GoOn())


@router.get("/{fight_id}/export")
def export(read: GmLibrary, fight_id: str) -> Response:
    """The whole fight, with its seed and every secret, and without its seats."""
    return download(read.export_fight(fight_id), read.title(fight_id), ".fight.json", "application/json")


@router.get("/{fight_id}/encounter")
def read_encounter(sitting: GmSeated) -> dict[str, Any]:
    """The encounter as it was when the fight started."""
    return sitting.fight().encounter.sheet.as_written()


@router.delete("/{fight_id}", status_code=204, description=DeleteFight.__doc__)
async def delete_fight(gm: Gm, fight_id: str) -> None:
    await replace(gm, actor=gm.actor.at(fight_id)).execute(DeleteFight())
