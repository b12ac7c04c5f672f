"""Reading a fight and playing it. A command that succeeds is on the disk."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from roundkeeper.live.commands.answers import GiveAnswer, GiveAnswers, SetControl
from roundkeeper.live.commands.history import Redo, Undo
from roundkeeper.live.commands.pace import Go, Stop
from roundkeeper.live.errors import Forbidden
from roundkeeper.web.access import Seated
from roundkeeper.web.api.bodies import command_route
from roundkeeper.web.api.state import fight_state, state_and_log
from roundkeeper.web.encoding import json_response, to_json
from roundkeeper.web.streams import Watching, events

router = APIRouter(prefix="/api/fights/{fight_id}", tags=["play"])

Step = Annotated[int | None, Query(description="As it stood after this step. For the GM.")]


@dataclass(frozen=True)
class Undone:
    label: str
    """What it was; empty for a player."""


command_route(router, "POST /answer", GiveAnswer)
command_route(router, "POST /answers", GiveAnswers)
command_route(router, "POST /control", SetControl)
command_route(router, "POST /undo", Undo, reply=Undone)
command_route(router, "POST /redo", Redo, reply=Undone)
command_route(router, "POST /go", Go)
command_route(router, "POST /stop", Stop)


def _check_step(sitting: Seated, step: int | None) -> None:
    if step is not None and not sitting.viewer.gm:
        raise Forbidden("Only the GM can look back by steps: their number would tell of secret ones.")


@router.get("")
async def read_fight(sitting: Seated) -> Response:
    """The view, the open questions that this seat may answer, and who is awaited."""
    text = await sitting.run(lambda fight: to_json(fight_state(fight, sitting.viewer)))
    return Response(text, media_type="application/json")


@router.get("/view")
async def read_view(sitting: Seated, step: Step = None) -> Response:
    """The board, cards and order of play."""
    _check_step(sitting, step)
    return json_response(await sitting.run(lambda fight: fight.view(sitting.viewer, step)))


@router.get("/log")
async def read_log(sitting: Seated, step: Step = None) -> Response:
    """Every line that this seat may read."""
    _check_step(sitting, step)
    return json_response(await sitting.run(lambda fight: fight.log(sitting.viewer, step)))


@router.get("/events", response_class=EventSourceResponse)
async def follow_fight(sitting: Watching) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events. `update` holds `state` and `log` at first, then whichever has changed.

    `log` is `{"keep": N, "add": [line, ...]}`. `beat` is a heartbeat, and `closed` gives a `reason`.
    """
    async for event in events(sitting, state_and_log):
        yield event
