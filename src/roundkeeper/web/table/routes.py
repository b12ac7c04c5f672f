"""A fight's page, the stream that keeps it in step, its replay, and each game's theme."""

from collections.abc import AsyncIterator
from typing import Any
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent
from starlette.responses import RedirectResponse

from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.log import outcome_in_words
from roundkeeper.engine.views import Viewer
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.registry import find_game
from roundkeeper.web.access import GmSeated, Seated, Sitting
from roundkeeper.web.encoding import json_response
from roundkeeper.web.room import Room
from roundkeeper.web.streams import Watching, events
from roundkeeper.web.table import newcomers, panels
from roundkeeper.web.table.scene import assembled
from roundkeeper.web.table.screen import Painter, past_parts
from roundkeeper.web.table.story import scenes
from roundkeeper.web.templating import page

router = APIRouter(include_in_schema=False)
router.include_router(panels.router)
router.include_router(newcomers.router)


_PAINTERS: WeakKeyDictionary[Room, Painter] = WeakKeyDictionary()


def _heading(fight: Snapshot, sitting: Sitting) -> dict[str, Any]:
    campaign = sitting.hub.service.read.campaign_of(fight.id) if sitting.viewer.gm else None
    return {
        "fight_id": fight.id,
        "title": fight.title,
        "game": fight.game,
        "role": sitting.actor.role.value,
        "campaign": campaign,
    }


@router.get("/fights/{fight_id}")
async def table(request: Request, sitting: Seated) -> Response:
    def read(fight: Snapshot) -> dict[str, Any]:
        parts = Painter(sitting.hub.service.read).parts(fight, sitting.viewer)
        return _heading(fight, sitting) | {"parts": assembled(parts)}

    return page(request, "table/live.html", **await sitting.run(read))


@router.get("/fights/{fight_id}/next")
async def next_fight(sitting: GmSeated) -> Response:
    campaign = await sitting.hub.run(lambda read: read.campaign_of(sitting.room.id))
    return RedirectResponse(
        f"/{f'campaigns/{campaign.id}' if campaign else ''}?token={sitting.seat.token}", 303
    )


@router.get("/api/fights/{fight_id}/parts", response_class=EventSourceResponse)
async def follow_table(sitting: Watching) -> AsyncIterator[ServerSentEvent]:
    painter = _PAINTERS.setdefault(sitting.room, Painter(sitting.hub.service.read))
    async for event in events(sitting, painter.parts):
        yield event


def _scene(fight: Snapshot, viewer: Viewer, number: int) -> dict[str, Any]:
    """Scenes are numbered by what the seat can see, since a count of steps would tell of secret ones."""
    steps = scenes(fight, viewer)
    if not 0 <= number < len(steps):
        raise NotFound(f"This fight has scenes 0 to {len(steps) - 1}.")
    return {
        "parts": past_parts(fight, viewer, steps[number]),
        "scene": number,
        "last": len(steps) - 1,
        "step": steps[number] if viewer.gm and not fight.state(steps[number]).outcome else None,
    }


@router.get("/fights/{fight_id}/replay")
async def replay(request: Request, sitting: Seated, scene: int = 0) -> Response:
    def read(fight: Snapshot) -> dict[str, Any]:
        ending = {"verdict": outcome_in_words(fight.outcome)}
        return _heading(fight, sitting) | _scene(fight, sitting.viewer, scene) | ending

    return page(request, "table/replay.html", **await sitting.run(read))


@router.get("/api/fights/{fight_id}/replay/{scene}")
async def read_scene(sitting: Seated, scene: int) -> Response:
    return json_response(await sitting.run(lambda fight: _scene(fight, sitting.viewer, scene)))


@router.get("/themes/{game}.css")
async def theme(game: str) -> Response:
    """The `theme.css` in the game's own package, if it has one."""
    file = find_game(game).folder / "theme.css"
    return Response(file.read_bytes() if file.is_file() else b"", media_type="text/css")
