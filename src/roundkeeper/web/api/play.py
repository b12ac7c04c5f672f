"""Reading a fight and playing it. A command that succeeds is on the disk."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from roundkeeper.live.commands.answers import GiveAnswer, GiveAnswers, SetControl
from roundkeeper.live.commands.free_rolls import FreeRoll
from roundkeeper.live.commands.history import Redo, Undo
from roundkeeper.live.commands.orders import OrderCopies
from roundkeeper.live.commands.pace import Go, Stop
from roundkeeper.live.commands.rulings import AddNote, ChangeRoll, MakeEdit, ReopenRoll
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.past_rolls import past_rolls
from roundkeeper.service import jobs
from roundkeeper.text.odds import WordedOdds
from roundkeeper.web.access import GmSeated, Seated
from roundkeeper.web.api.bodies import command_route
from roundkeeper.web.api.state import Editable, editable, fight_state, state_and_log
from roundkeeper.web.encoding import json_response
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
command_route(router, "POST /edit", MakeEdit)
command_route(router, "POST /roll", ChangeRoll)
command_route(router, "POST /reopen", ReopenRoll)
command_route(router, "POST /note", AddNote)
command_route(router, "POST /free-roll", FreeRoll)
command_route(router, "POST /order", OrderCopies)


def _permitted(sitting: Seated, step: int | None) -> int | None:
    if step is not None and not sitting.viewer.gm:
        raise Forbidden("Only the GM can look back by steps: their number would tell of secret ones.")
    return step


@router.get("")
def read_fight(sitting: Seated) -> Response:
    """The view, the open questions that this seat may answer, and who is awaited."""
    return json_response(fight_state(sitting.fight(), sitting.viewer))


@router.get("/view")
def read_view(sitting: Seated, step: Step = None) -> Response:
    """The board, cards and order of play."""
    return json_response(sitting.fight().view(sitting.viewer, _permitted(sitting, step)))


@router.get("/log")
def read_log(sitting: Seated, step: Step = None) -> Response:
    """Every line that this seat may read."""
    return json_response(sitting.fight().log(sitting.viewer, _permitted(sitting, step)))


@router.get("/events", response_class=EventSourceResponse)
async def follow_fight(sitting: Watching) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events. `update` holds `state` and `log` at first, then whichever has changed.

    `log` is `{"keep": N, "add": [line, ...]}`. `beat` is a heartbeat, and `closed` gives a `reason`.
    """
    async for event in events(sitting, state_and_log):
        yield event


@router.get("/odds")
async def read_odds(sitting: Seated, question: str) -> list[WordedOdds]:
    """The chance and the expected effect of each option, from what this seat may know."""
    return await sitting.reckon(jobs.odds, question)


@router.get("/check-odds")
async def read_check_odds(
    sitting: GmSeated, question: str, action: str, at: Annotated[list[int], Query(max_length=10)]
) -> list[WordedOdds]:
    """GM: in a scene, the odds of a check that is called for or proposed, `at` each difficulty."""
    return await sitting.reckon(jobs.check_odds, question, action, at)


@router.get("/rolls")
def read_past_rolls(sitting: GmSeated) -> Response:
    """GM: what the program has rolled since a person last acted, the latest first."""
    return json_response(past_rolls(sitting.fight()))


@router.get("/editable")
def read_editable(sitting: GmSeated) -> Editable:
    """GM: the names that edits take."""
    return editable(sitting.fight())
