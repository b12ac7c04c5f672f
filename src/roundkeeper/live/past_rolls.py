"""The program's dice that have come up since a person last acted, and where the fight stood before each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from roundkeeper.live.position import Position
from roundkeeper.live.records import Answer, Answers, OpenStep
from roundkeeper.live.snapshot import Snapshot, position_at

MOST_ROLLS = 30


@dataclass(frozen=True)
class PastRoll:
    id: str
    """Good until the fight next changes."""
    name: str
    """Of whoever rolled."""
    label: str
    faces: list[int]
    sides: int
    check: str
    """The check that it was a part of, if any."""


def past_rolls(fight: Snapshot) -> list[PastRoll]:
    """The latest first."""
    return [roll for roll, _ in islice(_rolls(fight), MOST_ROLLS)]


def roll_key(roll_id: str) -> str:
    return roll_id.split(":", 2)[2]


def position_before(fight: Snapshot, roll_id: str) -> Position | None:
    return next((before for roll, before in islice(_rolls(fight), MOST_ROLLS) if roll.id == roll_id), None)


def _rolls(fight: Snapshot) -> Iterator[tuple[PastRoll, Position]]:
    cursor = fight.header.cursor
    earlier = fight.past.moment(cursor - 1) if cursor else replace(fight.moment, head=0, open=OpenStep())
    steps = list(enumerate(_steps_since(fight, earlier.head, earlier.open), earlier.head))
    for head, ended in reversed(steps):
        position = position_at(fight.past, head, ended)
        standing = replace(position, open=earlier.open).given if head == earlier.head else {}
        # What several roll at once is shown only when the last of it is in.
        just_shown = {_at_once_with(key) for key, one in position.given.items() if standing.get(key) != one}
        just_shown.discard("")
        for key, answer in reversed(position.given.items()):
            is_new = standing.get(key) != answer or _at_once_with(key) in just_shown
            if not (is_new and (answer.source == "dice" or answer.rolled)):
                continue
            before = position.with_answers(_up_to(key, position.given, standing))
            for pending in fight.runner().run(before).pending:
                # Nobody can be asked for a roll that is nobody's, such as a tie-break.
                if pending.key == key and pending.who is not None:
                    check = "" if pending.within is None else pending.within.check.describe()
                    what = pending.who.name, pending.topic.label, answer.faces or [], pending.sides, check
                    yield PastRoll(f"{fight.revision}:{head}:{key}", *what), before


def _at_once_with(key: str) -> str:
    """What the keys of everyone's answers in one `table.each` begin with; empty outside one."""
    return key.partition("/")[0] if "/" in key else ""


def _steps_since(fight: Snapshot, head: int, was_open: OpenStep) -> Iterator[OpenStep]:
    """Each step after `head` as it stood with all its answers, and last the one that is open."""
    queued, interrupted = was_open.queued, was_open.answers
    for number in range(head + 1, fight.steps + 1):
        step = fight.past.step(number)
        if step.edit is None:
            yield OpenStep(step.answers, queued=queued)
            interrupted = {}
        else:
            if queued and queued[0] == step.edit:
                queued = queued[1:]
            yield OpenStep(interrupted, step.edit, step.answers, queued)
    yield fight.moment.open


def _up_to(key: str, answers: Answers, standing: Answers) -> Answers:
    """Without this roll and what the program did after it. What others answered meanwhile stands."""
    later = list(answers)[list(answers).index(key) :]
    own_branch = key.rpartition("/")[0]

    def stands(other: str, answer: Answer) -> bool:
        is_own = other.startswith(f"{own_branch}/") if own_branch else other == key
        return not is_own and (answer.source == "person" or standing.get(other) == answer)

    return {other: answer for other, answer in answers.items() if other not in later or stands(other, answer)}
