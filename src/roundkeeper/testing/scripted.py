"""A table with forced dice, for testing one rule at a time."""

from collections import deque
from collections.abc import Iterable

from roundkeeper.engine.events import Event
from roundkeeper.engine.log import LogEntry, write_entry
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Check, Table


class ScriptedTable(Table):
    """Plays from a script, and fails if the rules roll a die that the script does not have.

    `dice` are faces in the order rolled. `results` are words such as `good`, each used in place of the
    next check's dice. `moves` answer questions in order; a routine question takes the next move only if
    that move's action is among its options, and a question with no move left takes its suggestion. An
    amount of 0 on an option that needs more means the default.
    """

    def __init__(
        self, dice: Iterable[int] = (), moves: Iterable[Move] = (), results: Iterable[str] = ()
    ) -> None:
        super().__init__(True)
        self.dice = deque(dice)
        self.moves = deque(moves)
        self.results = deque(results)
        self.asked: list[Question] = []
        self.entries: list[LogEntry] = []

    @property
    def log(self) -> str:
        return "\n".join(entry.line.text for entry in self.entries)

    @property
    def spent(self) -> bool:
        """Whether the whole script has been used."""
        return not (self.dice or self.moves or self.results)

    def roll(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        if len(self.dice) < count:
            raise AssertionError(
                f"{why.label} rolls {count}d{sides}, but the script has {list(self.dice)} left"
            )
        faces = [self.dice.popleft() for _ in range(count)]
        if not all(1 <= face <= sides for face in faces):
            raise AssertionError(f"{why.label} rolls d{sides}, which cannot show {faces}")
        return faces

    def check(self, who: Combatant, check: Check, why: Topic) -> int:
        if not self.results:
            return check.roll(self, who, why)
        word = self.results.popleft()
        result = check.read_result(word)
        if result is None:
            raise AssertionError(f"'{word}' is no result of {why.label} ({check.describe()})")
        return result

    def ask(self, question: Question) -> Move:
        self.asked.append(question)
        if not self.moves or not self._is_for(question, self.moves[0]):
            return question.check(question.suggest())
        move = self.moves.popleft()
        option = question.option(move.action, move.target)
        left_out = not move.amount and option.amount is not None and option.amount.low > 0
        return option.move(None if left_out else move.amount, move.square, move.shares, move.text)

    @staticmethod
    def _is_for(question: Question, move: Move) -> bool:
        if question.topic.routine or question.only_move() is not None:
            return any(option.action == move.action for option in question.options())
        return True

    def say(
        self,
        event: Event,
        a: object = None,
        b: object = None,
        c: object = None,
        d: object = None,
        e: object = None,
        f: object = None,
    ) -> None:
        self.entries.append(write_entry(event, (a, b, c, d, e, f)))
