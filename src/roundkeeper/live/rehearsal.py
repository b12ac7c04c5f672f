"""Playing a drafted turn on a copy, so that each move is chosen from a question like the live one."""

from dataclasses import dataclass, replace
from random import Random

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.table import Check
from roundkeeper.engine.views import Viewer
from roundkeeper.live.commands.pace import MOST_MOVES
from roundkeeper.live.fog import clear_of_fog
from roundkeeper.live.preview import MOST_ROUNDS, MOST_STEPS, idle_move, starting_points
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.stand_ins import fitted, why_not
from roundkeeper.live.wording import move_words, option_of

_MOST_MIDDLING = 40
"""So many dice at most, lest a rule that rolls until something comes up should never end."""


@dataclass(frozen=True)
class Drafted:
    words: str
    doubt: str = ""
    """Why it could not be played as things stand."""


@dataclass(frozen=True)
class Rehearsal:
    moves: list[Drafted]
    in_sight: bool
    """Whether the combatant has a turn coming at all."""
    question: OpenQuestion | None = None
    """What would be asked next, unless the turn would be over."""
    state: State | None = None
    """Before the step that asks it."""
    suggestion: Reply | None = None
    """What a bot would answer, knowing no more than the viewer. Any answer takes the same `topic`."""
    ending: Option | None = None
    """If the turn would end by itself: what ends it for certain, should there be more to spend by then."""


class _Curtain(Exception):
    """The moves have run out, or the round has."""


class _Stage(QuickTable):
    """One combatant follows its draft and its standing orders, and everyone else lets their turn go by."""

    def __init__(self, fight: Snapshot, state: State, who: str, moves: list[Reply], viewer: Viewer) -> None:
        super().__init__(state, Random(0), Tactics(), Tactics())
        self.fight, self.who, self.moves, self.left = fight, who, moves, list(moves)
        self.names = {one.id: one.name for one in fight.everyone if viewer.sees(one)}
        self.drafted: list[Drafted] = []
        self.round: int | None = None
        """The one in which its turn came."""
        self.question: OpenQuestion | None = None
        self.suggestion: Reply | None = None
        self.turn_options: list[Option] = []
        self.ending: Option | None = None
        self.is_acting = False
        """The present step began with one of its moves."""
        self.middling = 0

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        """What it will have to spend is reckoned from middling dice."""
        if self.round is not None or who is None or who.id != self.who or self.middling >= _MOST_MIDDLING:
            return super().die(who, sides, why)
        self.middling += 1
        return (sides + 1 + self.middling % 2) // 2

    def check(self, who: Combatant, check: Check, why: Topic) -> int:
        return 0 if why.discovers else super().check(who, check, why)

    def ask(self, question: Question) -> Move:
        if self.round not in (None, self.state.round):
            raise _Curtain
        if question.who is None or question.who.id != self.who:
            return idle_move(question)
        if decided := self.fight.controls.decide(question, self.state, Random(0)):
            return decided[0]
        if not (question.topic.turn or self.is_acting):
            return question.suggest()
        self.round, self.is_acting = self.state.round, True
        return self._next_move(question, question.who)

    def _next_move(self, question: Question, who: Combatant) -> Move:
        topic = question.topic
        follows = topic.continues or not topic.turn
        options = clear_of_fog(self.fight.game, self.state, question.offered())
        if not follows:
            self.turn_options, self.ending = options, option_of(options, Reply.of(idle_move(question)))
        while self.left:
            move = self.left[0]
            if follows and move.topic != topic.key:
                return question.suggest()
            words = move_words(options, self.left.pop(0), self.names)
            if move.topic not in ("", topic.key):
                self.drafted.append(Drafted(words))
                continue
            try:
                wanted = fitted(question, move) if follows else move
                option = question.option(wanted.action, wanted.target)
                made = option.move(wanted.amount, wanted.square, wanted.shares, wanted.text)
            except RoundkeeperError as error:
                self.drafted.append(Drafted(words, why_not(question, move, error)))
            else:
                self.drafted.append(Drafted(words))
                return made
        about = topic.key, topic.label, topic.rule, question.prompt()
        self.question = OpenQuestion("", who.id, who.name, *about, topic.turn, options)
        self.suggestion = replace(Reply.of(question.suggest()), topic=topic.key if follows else "")
        raise _Curtain

    def play(self) -> Rehearsal:
        state, last_round = self.state, self.state.round + MOST_ROUNDS
        side = next((one.side for one in state.combatants() if one.id == self.who), "")
        # No foe may fall to dice that are not the fight's, and so drop out of the later moves' targets.
        shields = {one.id: one.temporary for one in state.combatants() if one.side != side}
        _set_temporary(state, dict.fromkeys(shields, LARGEST_NUMBER))
        before = state
        try:
            for _ in range(MOST_STEPS):
                if state.outcome or state.round > (last_round if self.round is None else self.round):
                    break
                before, self.is_acting = clone(state), False
                self.fight.game.step(state, self)
        except _Curtain:
            _set_temporary(before, shields)
        for move in self.left:
            is_idle = self.round is None or self._ends(move)
            words = move_words(self.turn_options, move, self.names)
            self.drafted.append(Drafted(words, "" if is_idle else "The turn would be over by then."))
        ending = None if self.question or any(map(self._ends, self.moves[-1:])) else self.ending
        return Rehearsal(self.drafted, self.round is not None, self.question, before, self.suggestion, ending)

    def _ends(self, move: Reply) -> bool:
        return self.ending is not None and move.action == self.ending.action


def _set_temporary(state: State, amounts: dict[str, int]) -> None:
    for one in state.combatants():
        one.temporary = amounts.get(one.id, one.temporary)


def rehearse(fight: Snapshot, who: str, viewer: Viewer, moves: list[Reply]) -> Rehearsal:
    """As if nobody did anything first. It knows none of the viewer's secrets, nor the fight's dice."""
    if len(moves) > MOST_MOVES:
        raise Malformed(f"A queued turn has at most {MOST_MOVES} moves.")
    who, found = fight.held_by(who, viewer).id, Rehearsal([], in_sight=False)
    for state in () if fight.is_scene else starting_points(fight, who, viewer):
        found = _Stage(fight, state, who, moves, viewer).play()
        if found.in_sight:
            break
    return found if len(moves) < MOST_MOVES else replace(found, question=None, ending=None)
