"""The GM's dialog for bringing someone into a fight."""

from fastapi import APIRouter, Request, Response

from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.files import Encounter, read_member, to_yaml
from roundkeeper.service.library import Library
from roundkeeper.web.access import GmSeated
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.builder.picks import picks
from roundkeeper.web.drafts import members, unplaced
from roundkeeper.web.encoding import json_response
from roundkeeper.web.templating import page

router = APIRouter(prefix="/api/fights/{fight_id}/panels")


def _newcomers(read: Library, encounter: Encounter) -> dict[str, list[tuple[str, str, str]]]:
    """Sheets to start from, by where they are from: each as its side, its name and its YAML."""
    written = encounter.sheet.as_written()
    known = [
        ("In this encounter", side, unplaced(one))
        for side in (ENEMIES, PARTY)
        for one in members(written, side)
    ]
    here = [sheet for _, _, sheet in known]
    # One that names another encounter's weapons or Domains could not be read in this one.
    known += [
        (pick.source, pick.side, pick.sheet)
        for pick in picks(read, encounter.game)
        if pick.side == ENEMIES and pick.brief and not pick.brings and pick.sheet not in here
    ]
    groups: dict[str, list[tuple[str, str, str]]] = {}
    for source, side, sheet in known:
        groups.setdefault(source, []).append((side, sheet["name"], to_yaml(sheet)))
    return groups


@router.get("/add")
async def add(request: Request, sitting: GmSeated) -> Response:
    encounter = await sitting.run(lambda fight: fight.encounter)
    newcomers = await sitting.hub.run(lambda read: _newcomers(read, encounter))
    return page(request, "table/panels/add.html", newcomers=newcomers)


class NewcomerBody(Body):
    side: str
    sheet: str


@router.post("/add")
async def read_newcomer(sitting: GmSeated, body: NewcomerBody) -> Response:
    """A sheet as the GM typed it, in the form that an edit takes."""
    member = await sitting.run(lambda fight: read_member(fight.encounter, body.side, body.sheet))
    return json_response(member.as_written())
