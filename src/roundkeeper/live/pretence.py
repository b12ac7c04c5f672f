"""Playing on from a copy of the state with pretend dice, while everybody lets their turn go by."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.table import Check
from roundkeeper.live.controls import NO_BOT
from roundkeeper.live.records import Reply
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.stand_ins import fitted
from roundkeeper.live.wishes import shares_for

MIDDLING, HIGHEST = -2, -1
_LUCKS = range(12)
"""Each of these seeds ordinary dice."""
_MOST_LOADED = 40
"""So many dice at most, lest a rule that rolls until something comes up should never end."""
_MOST_STEPS = 2000


class Curtain(Exception):
    """Whatever was to be found out is known."""


def idle_move(question: Question) -> Move:
    """A turn is let go by, with the last option that needs no details."""
    options = question.options() if question.topic.turn and question.who else []
    plain = [option for option in options if option.refusal is None and not option.takes_details()]
    return plain[-1].move() if plain else question.suggest()


def made(question: Question, reply: Reply) -> Move:
    """A drafted answer, as it would be played."""
    wanted = fitted(question, reply)
    option = question.option(wanted.action, wanted.target)
    return option.move(wanted.amount, wanted.square, shares_for(option, wanted), wanted.text)


class Pretence(QuickTable):
    """It is about one combatant, whose dice fall as `luck` says. It uses up its state."""

    def __init__(self, fight: Snapshot, state: State, who: str, last_round: int) -> None:
        super().__init__(state, Random(0), Tactics(), Tactics())
        self.fight, self.who, self.last_round = fight, who, last_round
        self.load_dice(MIDDLING)

    def load_dice(self, luck: int) -> None:
        self.luck, self.thrown, self._dice = luck, 0, Random(luck)

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        if who is not None and who.id == self.who:
            self.thrown += 1
            if self.luck < 0 and self.thrown <= _MOST_LOADED:
                return sides if self.luck == HIGHEST else (sides + 1 + self.thrown % 2) // 2
        return self._dice.randint(1, sides)

    def check(self, who: Combatant, check: Check, why: Topic) -> int:
        return 0 if why.discovers else super().check(who, check, why)

    def is_own(self, question: Question) -> bool:
        return question.who is not None and question.who.id == self.who

    def unasked(self, question: Question) -> Move | None:
        """The answer to one of its own questions, unless its player could give one ahead."""
        if question.dice()[0]:
            return question.suggest()
        if self.fight.controls.bot(question.who) != NO_BOT:
            return None if question.topic.turn else question.suggest()
        decided = self.fight.controls.decide(question, self.state, Random(0))
        return decided[0] if decided else None

    def step(self) -> None:
        self.fight.game.step(self.state, self)

    def play(self) -> bool:
        """Gives whether it came to the curtain."""
        with suppress(Curtain):
            for _ in range(_MOST_STEPS):
                if self.state.outcome or self.state.round > self.last_round:
                    break
                self.step()
            return False
        return True


class _Wait(Pretence):
    def ask(self, question: Question) -> Move:
        if question.topic.turn and self.is_own(question):
            raise Curtain
        return idle_move(question)


def has_turn_left(fight: Snapshot, state: State, who: str) -> bool:
    """Whether it would act again in the round of this state, which is used up in finding out."""
    last_round = state.round
    return _Wait(fight, state, who, last_round).play() and state.round == last_round


class _Trial(Pretence):
    """One move, as far as the next turn, noting what its player is asked once the dice have fallen."""

    def __init__(
        self, fight: Snapshot, state: State, who: str, move: Move, then: list[Reply], luck: int
    ) -> None:
        super().__init__(fight, clone(state), who, state.round)
        self.move: Move | None = move
        self.then = list(then)
        self.asked: list[tuple[str, list[Option]]] = []
        self.load_dice(luck)
        self.play()

    def ask(self, question: Question) -> Move:
        if self.move is not None:
            move, self.move = self.move, None
            return move
        if question.topic.turn or self.state.round > self.last_round:
            raise Curtain
        if self.is_own(question):
            if unasked := self.unasked(question):
                return unasked
            if self.thrown:
                self.asked.append((question.topic.key, question.offered()))
            while self.then and self.then[0].topic == question.topic.key:
                with suppress(RoundkeeperError):
                    return made(question, self.then.pop(0))
        return question.suggest()

    def richness(self) -> tuple[int, int]:
        points = (one.allotment.points for _, options in self.asked for one in options if one.allotment)
        return sum(points), len(self.asked)


@dataclass(frozen=True)
class Sequels:
    """The questions that a move's roll may lead to, however it falls."""

    luck: int = MIDDLING
    """That with which it leads to most."""
    asked: tuple[tuple[str, list[Option]], ...] = ()
    """By topic, under every luck that was tried."""

    def widened(self, topic: str, options: list[Option]) -> list[Option]:
        """With the options and the slots that another roll would offer."""
        merged = {(one.action, one.target): one for one in options}
        for other in (one for key, some in self.asked if key == topic for one in some if not one.refusal):
            known = merged.get((other.action, other.target))
            if known is None or known.refusal:
                merged[other.action, other.target] = other
            elif known.allotment and other.allotment:
                keys = {slot.key for slot in known.allotment.slots}
                slots = known.allotment.slots + [one for one in other.allotment.slots if one.key not in keys]
                merged[other.action, other.target] = replace(
                    known, allotment=replace(known.allotment, slots=slots)
                )
        return list(merged.values())


def sequels(fight: Snapshot, state: State, who: str, move: Move, then: list[Reply]) -> Sequels:
    """`move` answers the turn question that opens this state's next step, and `then` is drafted after it."""
    trials = [_Trial(fight, state, who, move, then, MIDDLING)]
    trials += [_Trial(fight, state, who, move, then, luck) for luck in _LUCKS if trials[0].thrown]
    if trials[0].thrown and not any(trial.asked for trial in trials):
        trials.append(_Trial(fight, state, who, move, then, HIGHEST))
    asked = tuple(one for trial in trials for one in trial.asked)
    return Sequels(max(trials, key=_Trial.richness).luck, asked)


class Continuation(NamedTuple):
    """The question that only fills in a move."""

    topic: str
    options: list[Option]
    state: State
    """Before its step."""


class _Peek(Pretence):
    """It stops at the first die, so that it foretells nothing."""

    def __init__(self, fight: Snapshot, state: State, who: str, move: Move) -> None:
        super().__init__(fight, clone(state), who, state.round)
        self.move: Move | None = move
        self.found: Continuation | None = None

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        raise Curtain

    def ask(self, question: Question) -> Move:
        if self.move is not None:
            move, self.move = self.move, None
            return move
        if question.topic.continues and self.is_own(question) and not self.unasked(question):
            self.found = Continuation(question.topic.key, question.offered(), self.state)
        raise Curtain


def continuation(fight: Snapshot, state: State, who: str, move: Move) -> Continuation | None:
    """`move` answers the turn question that opens this state's next step."""
    peek = _Peek(fight, state, who, move)
    peek.play()
    return peek.found
