"""Drafting a queued turn on the board, from the menus and odds of a live one."""

from dataclasses import replace
from hashlib import blake2s
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import TypeAdapter, ValidationError

from roundkeeper.engine.errors import Malformed
from roundkeeper.live.records import Reply
from roundkeeper.live.wishes import caps
from roundkeeper.service import jobs
from roundkeeper.text.cast import cast_of
from roundkeeper.text.menu import available
from roundkeeper.text.odds import WordedOdds
from roundkeeper.text.queued import outlook
from roundkeeper.text.scene import Scene
from roundkeeper.text.shelves import shelve
from roundkeeper.text.shortcuts import repeats, shortcuts
from roundkeeper.web.access import Seated
from roundkeeper.web.encoding import json_response
from roundkeeper.web.table.drawing import draw

router = APIRouter(prefix="/api/fights/{fight_id}/post", tags=["play by post"])

Moves = Annotated[str, Query(description="The moves so far, as a JSON list of replies.")]
_MOVES = TypeAdapter(list[Reply])


def _read(moves: str) -> list[Reply]:
    try:
        return _MOVES.validate_json(moves)
    except ValidationError:
        raise Malformed("`moves` must be a JSON list of replies.") from None


@router.get("/draft")
async def rehearse_draft(sitting: Seated, who: str, moves: Moves = "[]", fallback: bool = False) -> Response:
    """A turn that is being drafted: its `moves` in words, and the `question` that would come next, drawn."""
    found, earlier, at = await sitting.reckon(jobs.draft, who, _read(moves))
    scene, asked = Scene(sitting.fight(), sitting.viewer), found.question
    cast, menu, sharing = cast_of(scene.view.cards, scene.fight.everyone), "", []
    if asked is not None:
        sharing = [one for one in available(asked.options) if one.allotment]
        rest = replace(asked, options=[one for one in asked.options if one not in sharing])
        fallen = {one.id for one in scene.fight.everyone if not one.standing()}
        rows = shortcuts(rest, earlier, cast, found.routes, fallen)
        quick = shelve(rest, earlier), repeats(rest, earlier, cast, fallen), rows, found.routes
        menu = draw("choices.menu", rest, cast, *quick) if rest.options else ""
    key = blake2s(f"{who} {moves}".encode(), digest_size=8).hexdigest()
    question = draw("planner.question", key, who, cast.get(who), found, at, menu, sharing, caps)
    hint = outlook(scene, who, found, fallback)
    return json_response({"moves": found.moves, "question": str(question), "hint": hint})


@router.get("/draft-odds")
async def read_draft_odds(sitting: Seated, who: str, moves: Moves = "[]") -> list[WordedOdds]:
    """The odds of the next move of a turn that is being drafted, from what this seat may know."""
    return await sitting.reckon(jobs.draft_odds, who, _read(moves))
