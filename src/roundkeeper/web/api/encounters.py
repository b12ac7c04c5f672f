"""The GM's saved encounters and parties, and checking a draft."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Base64Bytes, Field

from roundkeeper.files import InvalidFile, encounter_from_data, to_yaml
from roundkeeper.service.library import Library, Shelved
from roundkeeper.service.shelf import DeleteDraft, ReplaceDraft, SaveDraft
from roundkeeper.web.access import Gm, GmHub
from roundkeeper.web.api.bodies import Body, Sent
from roundkeeper.web.builder.picks import Pick, picks
from roundkeeper.web.builder.preview import preview
from roundkeeper.web.builder.uploads import read_upload
from roundkeeper.web.encoding import download, json_response
from roundkeeper.web.examples import game_called

router = APIRouter(prefix="/api", tags=["encounters"])


class ReplaceBody(Body):
    data: dict[str, Any]
    revision: int | None = None
    """The one that was read. If it has been changed since, this gets 409."""


class UploadBody(Body):
    files: dict[Annotated[str, Field(min_length=1, max_length=255)], Base64Bytes] = Field(
        min_length=1, max_length=10
    )
    """By name, in Base64: an encounter or a party, with any party and house-rules files that it names."""


def tidied(saved: Shelved) -> dict[str, Any]:
    """With each key in its proper spelling and order, if it has no problems."""
    with suppress(InvalidFile):
        return encounter_from_data(saved.data, party_only=saved.party_only).sheet.as_written()
    return saved.data


@router.get("/encounters")
async def saved_encounters(hub: GmHub) -> list[Shelved]:
    """Encounters and parties, the most recently changed first."""
    return await hub.run(Library.shelf)


@router.post("/encounters", status_code=201, description=SaveDraft.__doc__)
async def save_encounter(gm: Gm, command: Sent[SaveDraft]) -> Shelved:
    return await read_saved(gm.hub, await gm.execute(command))


@router.post("/encounters/upload", status_code=201)
async def upload_encounter(gm: Gm, body: UploadBody) -> Shelved:
    """Read and save a file. One with problems gets 422, with each problem's file and line."""
    found = await gm.hub.run(lambda _: read_upload(body.files))
    return await save_encounter(gm, SaveDraft(found.sheet.as_written(), found.party_only))


@router.post("/encounters/check")
async def check_draft(hub: GmHub, body: Sent[SaveDraft]) -> Response:
    """Whether a draft is `playable`, its `problems` by path, and the cards and board of what is sound."""
    return json_response(await hub.run(lambda _: preview(body.data, body.party_only)))


@router.get("/encounters/{encounter_id}")
async def read_saved(hub: GmHub, encounter_id: str) -> Shelved:
    """To start it, send its `data` to `POST /api/fights` as `encounter`."""
    return await hub.run(lambda read: read.shelved(encounter_id))


@router.put("/encounters/{encounter_id}")
async def replace_saved(gm: Gm, encounter_id: str, body: ReplaceBody) -> Shelved:
    """Save changes."""
    return await read_saved(gm.hub, await gm.execute(ReplaceDraft(encounter_id, body.data, body.revision)))


@router.delete("/encounters/{encounter_id}", status_code=204)
async def delete_saved(gm: Gm, encounter_id: str) -> None:
    """Fights that were started from it are untouched."""
    await gm.execute(DeleteDraft(encounter_id))


@router.get("/encounters/{encounter_id}/file")
async def download_saved(hub: GmHub, encounter_id: str) -> Response:
    """As a YAML file."""

    def write(read: Library) -> Response:
        data = tidied(read.shelved(encounter_id))
        return download(to_yaml(data), str(data.get("title", "encounter"))[:80], ".yaml", "application/yaml")

    return await hub.run(write)


@router.get("/games/{game}/picks")
async def list_picks(hub: GmHub, game: str) -> list[Pick]:
    """The game's profiles, and everyone in its examples and in the GM's encounters, parties and fights."""
    return await hub.run(lambda read: picks(read, game_called(game)))
