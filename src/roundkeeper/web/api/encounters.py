"""The GM's saved encounters and parties, and checking a draft."""

import re
from asyncio import to_thread
from io import BytesIO
from itertools import permutations
from typing import Annotated, Any
from zipfile import ZipFile

from fastapi import APIRouter, Response
from pydantic import Base64Bytes, Field

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import listed, slug
from roundkeeper.files import InvalidFile, parse_file, to_yaml
from roundkeeper.files.decoding import decode
from roundkeeper.files.drafting import parse_draft
from roundkeeper.files.pictures import SUFFIXES, reference_to
from roundkeeper.service.library import Shelved
from roundkeeper.service.pictures import pictures_in_text
from roundkeeper.service.shelf import DeleteDraft, ReplaceDraft, SaveDraft
from roundkeeper.web.access import Gm, GmLibrary
from roundkeeper.web.api.bodies import Body, Sent
from roundkeeper.web.api.pictures import store_picture
from roundkeeper.web.builder.picks import Pick, picks
from roundkeeper.web.builder.preview import preview
from roundkeeper.web.drafts import tidied
from roundkeeper.web.encoding import download, json_response
from roundkeeper.web.examples import game_called

router = APIRouter(prefix="/api", tags=["encounters"])

_MOST_TEXTS = 10


class ReplaceBody(Body):
    data: dict[str, Any]
    revision: int | None = None
    """The one that was read. If it has been changed since, this gets 409."""


class UploadBody(Body):
    files: dict[Annotated[str, Field(min_length=1, max_length=255)], Base64Bytes] = Field(
        min_length=1, max_length=100
    )
    """By name, in Base64: an encounter or a party, with the party, house rules and pictures that it names."""
    to_mend: bool = False
    """Save it with its problems, unless they keep part of it from being read."""

    def read(self) -> SaveDraft:
        """The main file is the one that no other names. The server's disk is never touched."""
        written = [name for name in self.files if not name.lower().endswith(SUFFIXES)]
        if not 0 < len(written) <= _MOST_TEXTS:
            raise Malformed(
                f"Send 1 to {_MOST_TEXTS} files beside the pictures: an encounter, and what it names."
            )
        texts = {name: re.sub("#.*", "", decode(self.files[name], name)).casefold() for name in written}
        named = {name for name, other in permutations(texts, 2) if name.casefold() in texts[other]}
        mains = [name for name in texts if name not in named] or list(texts)[:1]
        if len(mains) > 1:
            raise Malformed(
                f"Send one encounter at a time, with the files it names. Nothing names {listed(mains, 'or')}."
            )
        data = self.files[mains[0]]
        try:
            found = parse_file(data, mains[0], attachments=self.files)
        except InvalidFile:
            if self.to_mend and (draft := parse_draft(data, mains[0], self.files)):
                return SaveDraft(*draft)
            raise
        return SaveDraft(found.sheet.as_written(), found.party_only)


@router.get("/encounters")
def saved_encounters(read: GmLibrary) -> list[Shelved]:
    """Encounters and parties, the most recently changed first."""
    return read.shelf()


@router.post("/encounters", status_code=201, description=SaveDraft.__doc__)
async def save_encounter(gm: Gm, command: Sent[SaveDraft]) -> Shelved:
    return await to_thread(gm.hub.read.shelved, await gm.execute(command))


@router.post("/encounters/upload", status_code=201)
async def upload_encounter(gm: Gm, body: UploadBody) -> Shelved:
    """Read and save a file. One that is refused gets 422, with each problem's file and line."""
    draft = await to_thread(body.read)
    used = str(draft.data)
    for data in body.files.values():
        if await to_thread(reference_to, data) in used:
            await store_picture(gm, data)
    return await save_encounter(gm, draft)


@router.post("/encounters/check")
def check_draft(_: Gm, body: Sent[SaveDraft]) -> Response:
    """Whether a draft is `playable`, its `problems` by path, and the cards and board of what is sound."""
    return json_response(preview(body.data, body.party_only))


@router.get("/encounters/{encounter_id}")
def read_saved(read: GmLibrary, encounter_id: str) -> Shelved:
    """To start it, send its `data` to `POST /api/fights` as `encounter`."""
    return read.shelved(encounter_id)


@router.put("/encounters/{encounter_id}")
async def replace_saved(gm: Gm, encounter_id: str, body: ReplaceBody) -> Shelved:
    """Save changes."""
    await gm.execute(ReplaceDraft(encounter_id, body.data, body.revision))
    return await to_thread(gm.hub.read.shelved, encounter_id)


@router.delete("/encounters/{encounter_id}", status_code=204)
async def delete_saved(gm: Gm, encounter_id: str) -> None:
    """Fights that were started from it are untouched."""
    await gm.execute(DeleteDraft(encounter_id))


@router.get("/encounters/{encounter_id}/file", response_class=Response)
def download_saved(read: GmLibrary, encounter_id: str) -> Response:
    """As a YAML file; or, if it has pictures, as a zip of that file and those."""
    data = tidied(read.shelved(encounter_id))
    text, title = to_yaml(data), str(data.get("title", "encounter"))[:80]
    pictures, file = pictures_in_text(read, text), BytesIO()
    if not pictures:
        return download(text, title, ".yaml", "application/yaml")
    with ZipFile(file, "w") as archive:
        for reference, picture in pictures.items():
            name = f"{reference[:16].replace(':', '-')}.webp"
            text = text.replace(reference, name)
            archive.writestr(name, picture)
        archive.writestr(f"{slug(title)}.yaml", text)
    return download(file.getvalue(), title, ".zip", "application/zip")


@router.get("/games/{game}/picks")
def list_picks(read: GmLibrary, game: str) -> list[Pick]:
    """The game's profiles, and everyone in its examples and in the GM's encounters, parties and fights."""
    return picks(read, game_called(game))
