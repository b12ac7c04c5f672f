"""The sheets of those whom the GM has added to a fight."""

from collections.abc import Iterator, Sequence
from typing import Any

from roundkeeper.files import read_member
from roundkeeper.live.position import FinishedStep
from roundkeeper.live.snapshot import Snapshot


def added_sheets(
    fight: Snapshot, side: str, new: Sequence[FinishedStep] = ()
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with a lasting id. `new` are the last steps, if not stored yet. The summoned have no sheet."""
    unsaved = dict(enumerate(new, fight.steps - len(new) + 1))

    def ids_after(number: int) -> list[str]:
        state = unsaved[number].state if number in unsaved else fight.past.state(number)
        return [who.lasting_id() for who in state.combatants()]

    for number in range(1, fight.steps + 1):
        edit = (unsaved[number].step if number in unsaved else fight.past.step(number)).edit
        if edit is not None and edit.kind == "add" and edit.side == side:
            sheet, before = read_member(fight.encounter, side, edit.sheet).as_written(), ids_after(number - 1)
            yield from ((who, sheet) for who in ids_after(number) if who not in before)
