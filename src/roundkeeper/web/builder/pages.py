"""The builder's page. A new draft is saved when it is first changed."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from roundkeeper.engine.editions import naming_edition
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.service.library import Shelved
from roundkeeper.web.access import GmLibrary
from roundkeeper.web.builder.forms import form_of
from roundkeeper.web.builder.inheritance import inherited
from roundkeeper.web.drafts import Data, tidied
from roundkeeper.web.examples import blank_member, game_called, load_example, starter_of
from roundkeeper.web.templating import page

router = APIRouter()


def _page(request: Request, draft: Shelved) -> Response:
    game = game_called(draft.game)
    blanks = {side: blank_member(game, side) for side in (PARTY, ENEMIES)} | {"map": _blank_map(game)}
    setup = {
        "draft": draft,
        "form": form_of(game),
        "blanks": blanks,
        "has_walk": game.newcomer is not None,
        "loses_characters": game.loses_characters,
        "inherited": inherited(game, draft.data),
    }
    return page(request, "builder/builder.html", game=game, draft=draft, setup=setup)


def _blank_map(game: AnyGame) -> Data:
    plan = starter_of(game).sheet.as_written().get("map") or {}
    return {key: plan[key] for key in ("width", "height") if key in plan}


def _blank(game: AnyGame, party_only: bool, party: Data) -> Shelved:
    """`party` holds characters, and whatever they bring."""
    title, plan = ("A new party", {}) if party_only else ("A new encounter", _blank_map(game))
    data = party | {"game": game.name, "title": title} | ({"map": plan} if plan else {})
    return Shelved("", game.name, party_only, data, 0, 0)


@router.get("/build")
def build_new(
    request: Request,
    read: GmLibrary,
    game: str = "",
    party: bool = False,
    example: str = "",
    fight: str = "",
    campaign: str = "",
) -> Response:
    if example or fight:
        original = load_example(example) if example else read.fight(fight).encounter
        data = naming_edition(original.sheet.as_written(), original.sheet.edition_name())
        return _page(request, Shelved("", original.game.name, False, data, 0, 0))
    if campaign:
        kept = read.campaign(campaign)
        return _page(request, _blank(kept.game, party, kept.party_data(kept.roster, kept.party)))
    found = game_called(game)
    newest = starter_of(found).sheet.edition_name()
    return _page(request, _blank(found, party, naming_edition({PARTY: []}, newest)))


@router.get("/build/{encounter_id}")
def build_saved(request: Request, read: GmLibrary, encounter_id: str) -> Response:
    saved = read.shelved(encounter_id)
    return _page(request, replace(saved, data=tidied(saved)))
