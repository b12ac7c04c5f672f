"""The GM's saved encounters and parties, and checking a draft."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Base64Bytes, Field

from roundkeeper.engine.errors import Malformed
from roundkeeper.files import InvalidFile, encounter_from_data, to_yaml
from roundkeeper.files.limits import DEEPEST_NESTING, LARGEST_FILE, LARGEST_FILE_MB
from roundkeeper.live.errors import Stale
from roundkeeper.store.database import Database
from roundkeeper.store.shelf import Shelf, Shelved
from roundkeeper.web.access import GmHub
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.builder.picks import Pick, picks
from roundkeeper.web.builder.preview import preview
from roundkeeper.web.builder.uploads import read_upload
from roundkeeper.web.encoding import download, json_response, to_json
from roundkeeper.web.examples import game_called

router = APIRouter(prefix="/api", tags=["encounters"])


class DraftBody(Body):
    data: dict[str, Any]
    """What a file would hold. It must name its `game`, and may have any other problem."""
    party_only: bool = False


class ReplaceBody(Body):
    data: dict[str, Any]
    revision: int | None = None
    """The one that was read. If it has been changed since, this gets 409."""


class UploadBody(Body):
    files: dict[Annotated[str, Field(min_length=1, max_length=255)], Base64Bytes] = Field(
        min_length=1, max_length=10
    )
    """By name, in Base64: an encounter or a party, with any party and house-rules files that it names."""


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [one for one in level if isinstance(one, dict | list)]:
        level = [item for one in level for item in (one.values() if isinstance(one, dict) else one)]
        depth += 1
    return depth


def _game_of(draft: dict[str, Any]) -> str:
    if _depth(draft) > DEEPEST_NESTING or len(to_json(draft)) > LARGEST_FILE:
        raise Malformed(f"An encounter is at most {LARGEST_FILE_MB} MB, and {DEEPEST_NESTING} levels deep.")
    return game_called(draft.get("game", "")).name


def tidied(saved: Shelved) -> dict[str, Any]:
    """With each key in its proper spelling and order, if it has no problems."""
    with suppress(InvalidFile):
        return encounter_from_data(saved.data, party_only=saved.party_only).sheet.as_written()
    return saved.data


@router.get("/encounters")
async def saved_encounters(hub: GmHub) -> list[Shelved]:
    """Encounters and parties, the most recently changed first."""
    return await hub.run(lambda database: Shelf(database).all())


@router.post("/encounters", status_code=201)
async def save_encounter(hub: GmHub, body: DraftBody) -> Shelved:
    """Save a new encounter or party."""
    return await hub.run(
        lambda database: Shelf(database).add(_game_of(body.data), body.party_only, body.data)
    )


@router.post("/encounters/upload", status_code=201)
async def upload_encounter(hub: GmHub, body: UploadBody) -> Shelved:
    """Read and save a file. One with problems gets 422, with each problem's file and line."""

    def save(database: Database) -> Shelved:
        read = read_upload(body.files)
        return Shelf(database).add(read.game.name, read.party_only, read.sheet.as_written())

    return await hub.run(save)


@router.post("/encounters/check")
async def check_draft(hub: GmHub, body: DraftBody) -> Response:
    """Whether a draft is `playable`, its `problems` by path, and the cards and board of what is sound."""
    return json_response(await hub.run(lambda _: preview(body.data, body.party_only)))


@router.get("/encounters/{encounter_id}")
async def read_saved(hub: GmHub, encounter_id: str) -> Shelved:
    """To start it, send its `data` to `POST /api/fights` as `encounter`."""
    return await hub.run(lambda database: Shelf(database).find(encounter_id))


@router.put("/encounters/{encounter_id}")
async def replace_saved(hub: GmHub, encounter_id: str, body: ReplaceBody) -> Shelved:
    """Save changes."""

    def save(database: Database) -> Shelved:
        shelf, game = Shelf(database), _game_of(body.data)
        with database.transaction():
            saved = shelf.find(encounter_id)
            if game != saved.game:
                raise Malformed("A saved encounter cannot change its game. Save it as a new one.")
            if body.revision not in (None, saved.revision) and body.data != saved.data:
                raise Stale("This has been changed in another window since it was opened here.")
            return shelf.replace(saved.id, body.data)

    return await hub.run(save)


@router.delete("/encounters/{encounter_id}", status_code=204)
async def delete_saved(hub: GmHub, encounter_id: str) -> None:
    """Fights that were started from it are untouched."""
    await hub.run(lambda database: Shelf(database).delete(encounter_id))


@router.get("/encounters/{encounter_id}/file")
async def download_saved(hub: GmHub, encounter_id: str) -> Response:
    """As a YAML file."""

    def write(database: Database) -> Response:
        data = tidied(Shelf(database).find(encounter_id))
        return download(to_yaml(data), str(data.get("title", "encounter"))[:80], ".yaml", "application/yaml")

    return await hub.run(write)


@router.get("/games/{game}/picks")
async def list_picks(hub: GmHub, game: str) -> list[Pick]:
    """The game's profiles, and everyone in its examples and in the GM's encounters, parties and fights."""
    return await hub.run(lambda database: picks(database, game_called(game)))
