"""The GM's last word: edits, changed rolls and notes."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM
from roundkeeper.live.edits import outcomes
from roundkeeper.live.fight import Fight
from roundkeeper.live.records import Edit
from roundkeeper.web.access import GmSeated
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.encoding import json_response

router = APIRouter(prefix="/api/fights/{fight_id}", tags=["play"])


class RollBody(Body):
    question: str
    terms: dict[str, int] = Field(default_factory=dict)
    result: str = ""


class ReopenBody(Body):
    roll: str
    """The id of one of the fight's `rolls`."""


class EditBody(Body):
    edit: Edit
    when: Literal["now", "after"] | None = None
    """Needed in mid-action."""


class NoteBody(Body):
    text: str = Field(min_length=1)
    public: bool = False


@router.post("/roll", status_code=204)
async def change_roll(sitting: GmSeated, body: RollBody) -> None:
    """GM: change the numbers of the check that a question is part of, or state its result."""
    await sitting.run(lambda fight: fight.change_roll(body.question, body.terms, body.result))


@router.get("/rolls")
async def read_past_rolls(sitting: GmSeated) -> Response:
    """GM: what the program has rolled since a person last acted, the latest first."""
    return json_response(await sitting.run(Fight.past_rolls))


@router.post("/reopen", status_code=204)
async def reopen_roll(sitting: GmSeated, body: ReopenBody) -> None:
    """GM: go back to just before one of those rolls, which is then open. An empty answer rolls the same."""
    await sitting.run(lambda fight: fight.reopen_roll(body.roll))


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
