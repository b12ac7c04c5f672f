"""Answering for people who are away: by a queued turn or an order, or because their time is up."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.questions import Question
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.engine.state import State
from roundkeeper.live.copies import obey
from roundkeeper.live.records import Answer, Answers, Lateness, Ordered, QueuedTurn, Reply, TurnProgress
from roundkeeper.live.replies import read_reply
from roundkeeper.live.table import LiveTable, Pending
from roundkeeper.live.wording import MOVE, move_words, option_of

_BY_BOT = "(out of time, so a bot plays on)"
_AS_USUAL = "(out of time, so Roundkeeper answers)"


class StandIns:
    """For one command."""

    def __init__(
        self,
        turns: Mapping[str, QueuedTurn],
        progress: Mapping[str, TurnProgress],
        late: Mapping[str, Lateness],
        ordered: Mapping[str, Ordered],
    ) -> None:
        self.ordered = dict(ordered)
        self.progress = dict(progress)
        self.late = dict(late)
        self.rolled = False
        self._turns = turns

    def answers(self, table: LiveTable, clock: int) -> Answers:
        """For those of the table's open questions that need not wait."""
        answers = {}
        for pending in table.pending:
            # What is chosen once the fight is decided lasts, so it waits for its player.
            if pending.who is not None and pending.topic is not ANY_TIME and not table.state.outcome:
                who = pending.who.id
                answer = self._queued(table, pending, who, clock) or self._by_order(
                    table, pending, who, clock
                )
                answer = answer or self._late(table, pending, who, clock)
                if answer is not None:
                    answers[pending.key] = answer
                    self.rolled |= pending.question is None
        return answers

    def _by_order(self, table: LiveTable, pending: Pending, who: str, clock: int) -> Answer | None:
        """Real dice are still asked for."""
        ordered, question = self.ordered.get(who), pending.question
        if ordered is None or question is None or ordered.round != table.state.round:
            return None
        if pending.topic.turn:
            move, ordered = obey(question, table.state, ordered)
            self.ordered[who] = replace(ordered, step=clock if move else -1)
        else:
            move = question.suggest() if ordered.step == clock else None
        return None if move is None else replace(read_reply(table, pending, Reply.of(move)), source="order")

    def _late(self, table: LiveTable, pending: Pending, who: str, clock: int) -> Answer | None:
        """An overdue turn is played to its end, or each of its actions would wait out the deadline."""
        missed = self.late.get(who)
        if missed is None or not (
            clock == missed.clock or (missed.turn and table.state.round == missed.round)
        ):
            return None
        narration = "" if missed.told else _BY_BOT if missed.turn else _AS_USUAL
        self.late[who] = replace(missed, told=True)
        return replace(read_reply(table, pending, Reply(narration=narration)), source="bot")

    def _queued(self, table: LiveTable, pending: Pending, who: str, clock: int) -> Answer | None:
        turn, progress = self._turns.get(who), self.progress.get(who)
        if turn is None or not turn.moves:
            return None
        is_turn = pending.topic.turn and pending.question is not None
        if progress is None or progress.serial != turn.serial:
            progress = TurnProgress(turn.serial, table.state.round)
        if progress.over or progress.round != table.state.round:
            return None
        if not (is_turn or progress.step == clock or _is_foreseen(turn, progress, pending)):
            return None
        before = progress
        if is_turn and not pending.topic.continues:
            answer, progress = _next_move(table, pending, turn, replace(progress, step=clock))
        else:
            answer, progress = _follow_up(table, pending, turn, progress)
            progress = replace(progress, step=clock) if answer or turn.otherwise == "bot" else progress
        self.progress[who] = progress
        if answer is None and (turn.otherwise == "bot" or pending.question is None):
            answer = read_reply(table, pending, Reply())
        if answer is None:
            return None
        # What was written for the moves that have been given up goes with whatever is done in their place.
        given_up = moves_left(turn, before) if progress.trouble != before.trouble else []
        words = dict.fromkeys([*(move.narration for move in given_up), answer.narration])
        return replace(answer, source="order", narration=" ".join(filter(None, words)))


def moves_left(turn: QueuedTurn, progress: TurnProgress) -> list[Reply]:
    return (turn.fallback if progress.trouble else turn.moves)[progress.made :]


def _is_foreseen(turn: QueuedTurn, progress: TurnProgress, pending: Pending) -> bool:
    """An action can take several steps, and ask its question in a later one."""
    answers = takewhile(lambda move: move.topic, moves_left(turn, progress))
    return progress.step >= 0 and any(move.topic == pending.topic.key for move in answers)


def is_under_way(turn: QueuedTurn, progress: TurnProgress, round_now: int) -> bool:
    """Whether it has begun, and would answer if its combatant were asked again in this round."""
    is_current = progress.serial == turn.serial and progress.round == round_now and not progress.over
    return is_current and bool(moves_left(turn, progress) or turn.otherwise == "bot")


def why_not(question: Question, move: Reply, error: RoundkeeperError) -> str:
    """The error's own words would have ids in them, where the action or the target has gone."""
    return str(error) if option_of(question.offered(), move) else "That is not on offer."


def fitted(question: Question, move: Reply) -> Reply:
    """A square that was chosen before the dice were known, as near as they allow."""
    option, wanted = option_of(question.offered(), move), move.square
    if not (move.topic and wanted and option and option.destinations and option.destinations.squares):
        return move
    squares = option.destinations.squares
    nearest = min(squares, key=lambda one: (one[0] - wanted[0]) ** 2 + (one[1] - wanted[1]) ** 2)
    return replace(move, square=nearest)


def _trouble(state: State, question: Question, move: Reply, error: RoundkeeperError) -> str:
    names = {one.id: one.name for one in state.combatants() if not one.hidden}
    return f"{move_words(question.offered(), move, names)} was not possible. {why_not(question, move, error)}"


def _has_arrived(state: State, question: Question, move: Reply) -> bool:
    """A move toward someone is not offered once it could get no nearer, as when they have come first."""
    kin = [one for one in question.offered() if one.action == move.action and one.kind == MOVE]
    is_about = any(one.id == move.target and one.standing() and not one.hidden for one in state.combatants())
    return is_about and any(not one.target for one in kin) and option_of(kin, move) is None


def _next_move(
    table: LiveTable, pending: Pending, turn: QueuedTurn, progress: TurnProgress
) -> tuple[Answer | None, TurnProgress]:
    assert pending.question is not None
    while left := moves_left(turn, progress):
        progress = replace(progress, made=progress.made + 1)
        if left[0].topic not in ("", pending.topic.key) or _has_arrived(
            table.state, pending.question, left[0]
        ):
            continue
        try:
            return read_reply(table, pending, left[0]), progress
        except RoundkeeperError as error:
            if not progress.trouble:
                trouble = _trouble(table.state, pending.question, left[0], error)
                progress = replace(progress, made=0, trouble=trouble)
    return None, replace(progress, step=progress.step if turn.otherwise == "bot" else -1)


def _follow_up(
    table: LiveTable, pending: Pending, turn: QueuedTurn, progress: TurnProgress
) -> tuple[Answer | None, TurnProgress]:
    """What a move leads to, such as where to run, takes the first of the next moves that is a legal answer.

    Those for a topic are passed over, but never a move of the turn itself.
    """
    if pending.question is None:
        return None, progress
    for made, move in enumerate(moves_left(turn, progress), progress.made + 1):
        if move.topic in ("", pending.topic.key):
            try:
                answer = read_reply(table, pending, fitted(pending.question, move))
            except RoundkeeperError:
                if move.topic:
                    continue
                break
            return answer, replace(progress, made=made)
    return None, progress
