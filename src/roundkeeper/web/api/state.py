"""A fight as one seat may see it, as JSON."""

import json
from dataclasses import dataclass
from typing import Any

from roundkeeper.engine.views import GM, View, Viewer
from roundkeeper.live.commands.history import moment_name, undo_refusal
from roundkeeper.live.edits import outcomes
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Edit
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.web.encoding import to_json


@dataclass(frozen=True)
class Controlled:
    """Who answers for a combatant."""

    bot: str
    dice: str
    orders: dict[str, str]


@dataclass(frozen=True)
class GmState:
    steps: int
    can_redo: bool
    held: bool
    """Bots and the deadline wait for `go`."""
    mid_action: bool
    queued_edits: list[Edit]


@dataclass(frozen=True)
class FightState:
    game: str
    title: str
    outcome: str
    finished: bool
    holds: tuple[str, ...]
    view: View
    questions: list[OpenQuestion]
    waiting_for: list[str]
    can_undo: bool
    moment: str
    """For an undo or a redo to name."""
    running: bool
    """Bots are playing, and nobody is asked until they have done."""
    controls: dict[str, Controlled]
    gm: GmState | None


def fight_state(fight: Snapshot, viewer: Viewer) -> FightState:
    controls, topics = fight.controls, fight.game.topics
    held = [who for who in fight.position.state.combatants() if viewer.gm or who.id in viewer.holds]
    return FightState(
        game=fight.game.name,
        title=fight.title,
        outcome=fight.outcome,
        finished=fight.finished,
        holds=viewer.holds,
        view=fight.view(viewer),
        questions=fight.questions(viewer),
        waiting_for=fight.waiting_for(viewer),
        can_undo=not undo_refusal(fight, viewer),
        moment=moment_name(fight, viewer),
        running=fight.running,
        controls={
            who.id: Controlled(
                controls.bot(who), controls.dice(who), {one.key: controls.order(who, one) for one in topics}
            )
            for who in held
            if viewer.sees(who)
        },
        gm=GmState(fight.steps, fight.can_redo, fight.held, fight.mid_action, fight.queued_edits)
        if viewer.gm
        else None,
    )


def state_and_log(fight: Snapshot, viewer: Viewer) -> dict[str, Any]:
    return {"state": json.loads(to_json(fight_state(fight, viewer))), "log": fight.log(viewer)}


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


def editable(fight: Snapshot) -> Editable:
    state, editor = fight.state(), fight.game.editor
    values = {
        who.id if who else "": [
            EditableValue(one.key, one.label, one.current, one.low, one.high)
            for one in editor.keyed_values(state, who).values()
        ]
        for who in [None, *filter(GM.sees, state.combatants())]
    }
    return Editable(values, editor.effects(state), editor.checks(state), outcomes(fight.game, state))
