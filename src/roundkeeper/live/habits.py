"""What each combatant has done on their recent turns."""

from dataclasses import dataclass

from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Answer, Reply
from roundkeeper.live.snapshot import Snapshot

_STEPS_REMEMBERED = 200


@dataclass(frozen=True)
class Habits:
    replies: tuple[Reply, ...] = ()
    """Their answers to questions like this one, the latest first."""
    last_turn: int | None = None
    """The step that ended their previous turn, if others have acted since."""


class Memory:
    """Of one fight. It reads each step once."""

    def __init__(self) -> None:
        self._branch = -1
        self._openings: dict[int, Answer | None] = {}

    def habits(self, fight: Snapshot, question: OpenQuestion) -> Habits:
        if not question.turn:
            return Habits()
        replies, last_turn, others_have_acted = [], None, False
        for step in range(fight.steps, max(0, fight.steps - _STEPS_REMEMBERED), -1):
            answer = self._opening(fight, step)
            if answer is None or answer.move is None:
                continue
            if answer.who != question.who:
                others_have_acted = True
                continue
            if answer.topic == question.topic:
                replies.append(answer.move)
            if others_have_acted and last_turn is None and (replies or answer.source == "person"):
                last_turn = step
        return Habits(tuple(replies), last_turn)

    def _opening(self, fight: Snapshot, step: int) -> Answer | None:
        """A turn's question is the first thing in its step."""
        if self._branch != fight.header.branch:
            self._branch, self._openings = fight.header.branch, {}
        if step not in self._openings:
            self._openings[step] = next(iter(fight.past.step(step).answers.values()), None)
        return self._openings[step]
