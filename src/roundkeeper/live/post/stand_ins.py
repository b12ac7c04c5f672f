"""Answering for people who are away: from the turn that they queued, or because their time is up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.live.records import Answer, Answers, QueuedTurn, Reply, TurnProgress
from roundkeeper.live.replies import read_reply
from roundkeeper.live.table import LiveTable, Pending

_BY_BOT = "(out of time, so a bot plays on)"
_BY_ORDER = "(out of time, so the standing order answers)"


class StandIns:
    """For one command, which begins after step `head` in round `round_number`."""

    def __init__(
        self,
        turns: Mapping[str, QueuedTurn],
        progress: Mapping[str, TurnProgress],
        overdue: Sequence[Pending],
        head: int,
        round_number: int,
    ) -> None:
        self.progress = dict(progress)
        self.rolled = False
        self._turns = turns
        self._overdue = {one.who.id: one for one in overdue if one.who is not None}
        self._told: set[str] = set()
        self._head = head
        self._round = round_number

    def answers(self, table: LiveTable, head: int) -> Answers:
        """For those of the table's open questions that need not wait."""
        answers = {}
        for pending in table.pending:
            if pending.who is not None:
                who = pending.who.id
                answer = self._queued(table, pending, who, head) or self._late(table, pending, who, head)
                if answer is not None:
                    answers[pending.key] = answer
                    self.rolled |= pending.question is None
        return answers

    def _late(self, table: LiveTable, pending: Pending, who: str, head: int) -> Answer | None:
        """An overdue turn is played to its end, or each of its actions would wait out the deadline."""
        missed = self._overdue.get(who)
        if missed is None or not (
            head == self._head or (missed.topic.turn and table.state.round == self._round)
        ):
            return None
        narration = "" if who in self._told else _BY_BOT if missed.topic.turn else _BY_ORDER
        self._told.add(who)
        return replace(read_reply(table, pending, Reply(narration=narration)), source="bot")

    def _queued(self, table: LiveTable, pending: Pending, who: str, head: int) -> Answer | None:
        turn, progress = self._turns.get(who), self.progress.get(who)
        if turn is None or not turn.moves:
            return None
        is_turn = pending.topic.turn and pending.question is not None
        if progress is None or progress.serial != turn.serial:
            progress = TurnProgress(turn.serial, table.state.round)
        if progress.round != table.state.round or not (is_turn or progress.step == head):
            return None
        if is_turn:
            answer, progress = _next_move(table, pending, turn, replace(progress, step=head))
        else:
            answer, progress = _follow_up(table, pending, turn, progress)
        self.progress[who] = progress
        if answer is None and (turn.otherwise == "bot" or pending.question is None):
            answer = read_reply(table, pending, Reply())
        return None if answer is None else replace(answer, source="order")


def moves_left(turn: QueuedTurn, progress: TurnProgress) -> list[Reply]:
    return (turn.fallback if progress.trouble else turn.moves)[progress.made :]


def _next_move(
    table: LiveTable, pending: Pending, turn: QueuedTurn, progress: TurnProgress
) -> tuple[Answer | None, TurnProgress]:
    while left := moves_left(turn, progress):
        progress = replace(progress, made=progress.made + 1)
        try:
            return read_reply(table, pending, left[0]), progress
        except RoundkeeperError as error:
            if not progress.trouble:
                progress = replace(progress, made=0, trouble=str(error))
    return None, replace(progress, step=progress.step if turn.otherwise == "bot" else -1)


def _follow_up(
    table: LiveTable, pending: Pending, turn: QueuedTurn, progress: TurnProgress
) -> tuple[Answer | None, TurnProgress]:
    """What a move leads to, such as where to run, takes the next move only if that is a legal answer."""
    left = moves_left(turn, progress)
    try:
        answer = read_reply(table, pending, left[0]) if left else None
    except RoundkeeperError:
        answer = None
    return answer, replace(progress, made=progress.made + (answer is not None))
