"""The builder's page. A new draft is saved when it is first changed."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response

from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.files import Encounter
from roundkeeper.service.library import Library, Shelved
from roundkeeper.web.access import GmHub
from roundkeeper.web.api.encounters import tidied
from roundkeeper.web.builder.forms import form_of
from roundkeeper.web.builder.preview import blank_member
from roundkeeper.web.examples import game_called, load_example, starter_of
from roundkeeper.web.templating import page

router = APIRouter(include_in_schema=False)


def _page(request: Request, draft: Shelved) -> Response:
    game = game_called(draft.game)
    blanks = {side: blank_member(game, side) for side in (PARTY, ENEMIES)} | {"map": _blank_map(game.name)}
    setup = {"draft": draft, "form": form_of(game), "blanks": blanks}
    return page(request, "builder/builder.html", game=game, draft=draft, setup=setup)


def _blank_map(game: str) -> dict[str, Any]:
    plan = starter_of(game_called(game)).sheet.as_written().get("map") or {}
    return {key: plan[key] for key in ("width", "height") if key in plan}


def _unsaved(game: str, data: dict[str, Any], party_only: bool = False) -> Shelved:
    return Shelved("", game, party_only, data, 0, 0)


def _copy_of(encounter: Encounter) -> Shelved:
    return _unsaved(encounter.game.name, encounter.sheet.as_written())


def _blank(game: str, party_only: bool, party: dict[str, Any] | None = None) -> Shelved:
    """`party` holds characters, and whatever they bring."""
    name, title = game_called(game).name, "A new party" if party_only else "A new encounter"
    plan = {} if party_only else _blank_map(name)
    data = (party or {PARTY: []}) | {"game": name, "title": title} | ({"map": plan} if plan else {})
    return _unsaved(name, data, party_only)


@router.get("/build")
async def build_new(
    request: Request,
    hub: GmHub,
    game: str = "",
    party: bool = False,
    example: str = "",
    fight: str = "",
    campaign: str = "",
) -> Response:
    def draft(read: Library) -> Shelved:
        if example:
            return _copy_of(load_example(example))
        if fight:
            return _copy_of(read.fight(fight).encounter)
        if campaign:
            kept = read.campaign(campaign)
            return _blank(kept.game.name, party, kept.party_data(kept.roster, kept.party))
        return _blank(game, party)

    return await hub.run(lambda read: _page(request, draft(read)))


@router.get("/build/{encounter_id}")
async def build_saved(request: Request, hub: GmHub, encounter_id: str) -> Response:
    def show(read: Library) -> Response:
        saved = read.shelved(encounter_id)
        return _page(request, replace(saved, data=tidied(saved)))

    return await hub.run(show)
