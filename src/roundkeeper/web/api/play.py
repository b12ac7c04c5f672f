"""Reading a fight and playing it. A command that succeeds is on the disk."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response

from roundkeeper.live.controls import Control
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.fight import Fight
from roundkeeper.live.records import Reply
from roundkeeper.web.access import GmSeated, Seated
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.api.state import fight_state, state_and_log
from roundkeeper.web.encoding import json_response, to_json
from roundkeeper.web.streams import differences, stream

router = APIRouter(prefix="/api/fights/{fight_id}", tags=["play"])

Step = Annotated[int | None, Query(description="As it stood after this step. For the GM.")]


class AnswerBody(Body):
    question: str
    """The id of an open question."""
    reply: Reply = Reply()


class AnswersBody(Body):
    replies: dict[str, Reply]
    """By question id."""


class ControlBody(Body):
    scope: str
    """A combatant's id, `@party`, `@enemies`, `@gm` or `@all`."""
    control: Control


@dataclass(frozen=True)
class Undone:
    label: str
    """What it was; empty for a player."""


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


@router.get("/events", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}})
async def follow_fight(sitting: Seated) -> Response:
    """Server-sent events. `update` holds `state` and `log` at first, then whichever has changed.

    `log` is `{"keep": N, "add": [line, ...]}`. `beat` is a heartbeat, and `closed` gives a `reason`.
    """
    return stream(sitting, differences(state_and_log, sitting.viewer))


@router.post("/answer", status_code=204)
async def answer(sitting: Seated, body: AnswerBody) -> None:
    """Answer an open question. The same answer sent again changes nothing; a late one gets 409."""
    await sitting.run(lambda fight: fight.answer(body.question, body.reply, sitting.viewer))


@router.post("/answers", status_code=204)
async def answer_together(sitting: Seated, body: AnswersBody) -> None:
    """Answer several open questions, all or none, as one thing to undo."""
    await sitting.run(lambda fight: fight.answer_together(body.replies, sitting.viewer))


@router.post("/control", status_code=204)
async def control(sitting: Seated, body: ControlBody) -> None:
    """Set bots, real dice and standing orders. A player may for their own characters."""
    viewer = sitting.viewer

    def change(fight: Fight) -> None:
        # "There is nobody called that" would go on to list everyone, the hidden too.
        if not viewer.gm and all(card.id != body.scope for card in fight.view(viewer).cards):
            raise Forbidden("A player can give orders only for their own characters in the fight.")
        fight.control(body.scope, body.control, viewer)

    await sitting.run(change)


@router.post("/undo")
async def undo(sitting: Seated) -> Undone:
    """A player may take back only their own last answer, before any dice."""
    label = await sitting.run(lambda fight: fight.undo(sitting.viewer))
    return Undone(label if sitting.viewer.gm else "")


@router.post("/redo")
async def redo(sitting: GmSeated) -> Undone:
    """GM: bring back what was undone."""
    return Undone(await sitting.run(Fight.redo))


@router.post("/go", status_code=204)
async def let_bots_play(sitting: GmSeated) -> None:
    """GM: let bots and standing orders play on, after an undo has held them."""
    await sitting.run(Fight.go)
