"""Reading a fight and playing it. A command that succeeds is on the disk."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM
from roundkeeper.live.controls import Control
from roundkeeper.live.edits import outcomes
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.fight import Fight
from roundkeeper.live.records import Edit, Reply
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


class RollBody(Body):
    question: str
    terms: dict[str, int] = Field(default_factory=dict)
    result: str = ""


class EditBody(Body):
    edit: Edit
    when: Literal["now", "after"] | None = None
    """Needed in mid-action."""


class NoteBody(Body):
    text: str = Field(min_length=1)
    public: bool = False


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


@router.post("/roll", status_code=204)
async def change_roll(sitting: GmSeated, body: RollBody) -> None:
    """GM: change the numbers of the check that a question is part of, or state its result."""
    await sitting.run(lambda fight: fight.change_roll(body.question, body.terms, body.result))


@router.post("/edit", status_code=204)
async def edit(sitting: GmSeated, body: EditBody) -> None:
    """GM: change the fight. In mid-action and without `when`, this gets 409 `ambiguous`."""
    await sitting.run(lambda fight: fight.edit(body.edit, body.when))


@router.post("/note", status_code=204)
async def note(sitting: GmSeated, body: NoteBody) -> None:
    """GM: add a line to the log."""
    await sitting.run(lambda fight: fight.note(body.text, body.public))


@dataclass(frozen=True)
class EditableValue:
    key: str
    label: str
    current: int
    low: int
    high: int


@dataclass(frozen=True)
class Editable:
    values: dict[str, list[EditableValue]]
    """By combatant; under the empty id, the table's."""
    effects: list[str]
    checks: list[str]
    outcomes: list[str]


def _editable(fight: Fight) -> Editable:
    state: State = fight.state()
    editor = fight.game.editor
    values = {
        who.id if who else "": [
            EditableValue(one.key, one.label, one.current, one.low, one.high)
            for one in editor.values(state, who)
        ]
        for who in [None, *filter(GM.sees, state.combatants())]
    }
    return Editable(values, editor.effects(state), editor.checks(state), outcomes(fight.game, state))


@router.get("/editable")
async def read_editable(sitting: GmSeated) -> Editable:
    """GM: the names that edits take."""
    return await sitting.run(_editable)
