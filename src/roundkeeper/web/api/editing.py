"""The GM's last word: edits, changed rolls and notes."""

from dataclasses import dataclass

from fastapi import APIRouter, Response

from roundkeeper.engine.views import GM
from roundkeeper.live.commands.rulings import AddNote, ChangeRoll, MakeEdit, ReopenRoll
from roundkeeper.live.edits import outcomes
from roundkeeper.live.past_rolls import past_rolls
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.web.access import GmSeated
from roundkeeper.web.api.bodies import command_route
from roundkeeper.web.encoding import json_response

router = APIRouter(prefix="/api/fights/{fight_id}", tags=["play"])

command_route(router, "POST /edit", MakeEdit)
command_route(router, "POST /roll", ChangeRoll)
command_route(router, "POST /reopen", ReopenRoll)
command_route(router, "POST /note", AddNote)


@router.get("/rolls")
async def read_past_rolls(sitting: GmSeated) -> Response:
    """GM: what the program has rolled since a person last acted, the latest first."""
    return json_response(await sitting.run(past_rolls))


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


def _editable(fight: Snapshot) -> Editable:
    state, editor = fight.state(), fight.game.editor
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
