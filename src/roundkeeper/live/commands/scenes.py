"""What a campaign does to a scene that its characters are in."""

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from roundkeeper.engine.codec import clone
from roundkeeper.engine.conditions import lift_conditions, restore_conditions
from roundkeeper.engine.events import Event
from roundkeeper.engine.log import write_entry
from roundkeeper.engine.state import State
from roundkeeper.live.change import Change, FightCommand, Occasion, cause_of, come_to_rest
from roundkeeper.live.errors import Stale
from roundkeeper.live.position import FinishedStep, Position
from roundkeeper.live.records import OpenStep
from roundkeeper.live.snapshot import Snapshot

_TOLD = Event("GM", "{0}.")


@dataclass(frozen=True)
class TakeInSheets(FightCommand):
    """Make a scene agree with sheets that have changed, and leave all else in it as it stands."""

    before: State
    after: State
    """What a fight would open with, from the old sheets and from the new."""
    words: str

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        position = fight.position
        if position.mid_action or position.open.edit:
            raise Stale("Somebody in the scene is in the middle of an action. Try again once it is done.")
        state = clone(position.state)
        lifted = lift_conditions(fight.game, state)
        state = _merged(self.before, self.after, state)
        restore_conditions(fight.game, state, lifted)
        step = replace(position.step, answers={}, edit=None, clock=position.step.clock + 1)
        runner = fight.runner()
        runner.finished.append(FinishedStep(step, [write_entry(_TOLD, [self.words])], state))
        cause = replace(cause_of(self.words), at=occasion.now, fixed=True)
        return come_to_rest(
            fight, runner, *runner.advance(Position(fight.steps + 1, step, state, OpenStep())), cause
        )


def _merged(before: Any, after: Any, own: Any) -> Any:
    """`own`, but for whatever differs between the other two."""
    if before == after:
        return own
    if is_dataclass(own) and not isinstance(own, type) and type(before) is type(after) is type(own):
        parts = ((one.name, [getattr(it, one.name) for it in (before, after, own)]) for one in fields(own))
        return type(own)(**{name: _merged(*three) for name, three in parts})
    if all(isinstance(it, dict) for it in (before, after, own)):
        kept = {
            key: _merged(before.get(key), after.get(key), item)
            for key, item in own.items()
            if key in after or key not in before
        }
        return kept | {key: item for key, item in after.items() if key not in own and item != before.get(key)}
    return after
