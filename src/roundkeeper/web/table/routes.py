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
from roundkeeper.web.table.screen import Painter, past_parts
from roundkeeper.web.table.story import scenes
from roundkeeper.web.table.tableau import assembled
from roundkeeper.web.templating import page

router = APIRouter()

_PAINTERS: WeakKeyDictionary[Room, Painter] = WeakKeyDictionary()


def _page(request: Request, sitting: Sitting, fight: Snapshot, template: str, **context: Any) -> Response:
    campaign = sitting.hub.read.campaign_of(fight.id) if sitting.viewer.gm else None
    context |= {"fight_id": fight.id, "title": fight.title, "game": fight.game, "campaign": campaign}
    context |= {"has_own_page": bool(sitting.seat.campaign)}
    return page(request, template, role=sitting.actor.role.value, **context)


@router.get("/fights/{fight_id}")
def table(request: Request, sitting: Seated) -> Response:
    fight = sitting.fight()
    parts = Painter(sitting.hub.read).parts(fight, sitting.viewer)
    return _page(request, sitting, fight, "table/live.html", parts=assembled(parts))


@router.get("/fights/{fight_id}/next")
def next_fight(sitting: GmSeated) -> Response:
    campaign = sitting.hub.read.campaign_of(sitting.room.id)
    path = f"/campaigns/{campaign.id}" if campaign else "/"
    return RedirectResponse(f"{path}?token={sitting.seat.token}", 303)


@router.get("/api/fights/{fight_id}/parts", response_class=EventSourceResponse)
async def follow_table(sitting: Watching) -> AsyncIterator[ServerSentEvent]:
    painter = _PAINTERS.setdefault(sitting.room, Painter(sitting.hub.read))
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
def replay(request: Request, sitting: Seated, scene: int = 0) -> Response:
    fight = sitting.fight()
    shown = _scene(fight, sitting.viewer, scene) | {"verdict": outcome_in_words(fight.outcome)}
    return _page(request, sitting, fight, "table/replay.html", **shown)


@router.get("/api/fights/{fight_id}/replay/{scene}")
def read_scene(sitting: Seated, scene: int) -> Response:
    return json_response(_scene(sitting.fight(), sitting.viewer, scene))


@router.get("/themes/{game}.css")
def theme(game: str, within: bool = False) -> Response:
    """The `theme.css` in the game's own package, if it has one. `within` keeps it to the game's own cards."""
    found = find_game(game)
    file = found.folder / "theme.css"
    css = file.read_bytes() if file.is_file() else b""
    if within:
        css = b'[data-theme="%s"] {\n%s}' % (found.name.encode(), css.replace(b":root", b"&"))
    return Response(css, media_type="text/css")
