"""Playing a drafted turn on a copy, so that each move is chosen from a question like the live one."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option, Slot
from roundkeeper.engine.questions import Question
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.views import Viewer
from roundkeeper.live.fog import clear_of_fog
from roundkeeper.live.pretence import Curtain, Pretence, Sequels, idle_move, made, sequels
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import MOST_MOVES, Reply, Wish
from roundkeeper.live.routes import Routes, routes_among
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.stand_ins import why_not
from roundkeeper.live.wishes import outcomes, unfilled
from roundkeeper.live.wording import move_words, option_of

_MOST_ROUNDS = 4
_STEPS_BACK = (0, 5, 10, 20, 40)


@dataclass(frozen=True)
class Drafted:
    words: str
    doubt: str = ""
    """Why it could not be played as things stand."""
    outcomes: list[str] = field(default_factory=list)
    """What its wishes come to with each roll."""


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
    """What a bot would answer, knowing no more than the viewer."""
    ending: Option | None = None
    """If the turn would end by itself: what ends it for certain, should there be more to spend by then."""
    turn_options: list[Option] = field(default_factory=list)
    """All that the turn has offered so far, each as it was last offered."""
    is_rolled: bool = False
    """The question hangs on dice, so it may be another on the day, or not be asked."""
    more_slots: list[Slot] = field(default_factory=list)
    """If the last move is one of wishes, those that could be wished for next."""
    routes: Routes = field(default_factory=dict)
    """Of the question's options."""

    @property
    def follows(self) -> str:
        """The `topic` that any answer takes."""
        return self.suggestion.topic if self.suggestion else ""


class _Stage(Pretence):
    """One combatant follows its draft and its standing orders."""

    def __init__(
        self, fight: Snapshot, state: State, who: str, moves: list[Reply], viewer: Viewer, turns_only: bool
    ) -> None:
        super().__init__(fight, state, who, state.round + _MOST_ROUNDS)
        self.moves, self.left, self.turns_only = moves, list(moves), turns_only
        self.names = {one.id: one.name for one in fight.everyone if viewer.sees(one)}
        self.drafted: list[Drafted] = []
        self.before = state
        self.has_come = False
        self.question: OpenQuestion | None = None
        self.suggestion: Reply | None = None
        self.routes: Routes = {}
        self.turn_options: dict[tuple[str, str], Option] = {}
        self.ending: Option | None = None
        self.more_slots: list[Slot] = []
        self.sequels: Sequels | None = None
        """Of the move that is being carried out."""

    def step(self) -> None:
        self.before = clone(self.state)
        super().step()

    def ask(self, question: Question) -> Move:
        if self.state.round > self.last_round:
            raise Curtain
        if question.topic.turn:
            self.sequels = None
        if question.who is None or not self.is_own(question):
            return idle_move(question)
        if unasked := self.unasked(question):
            return unasked
        if not (question.topic.turn or self.sequels):
            return question.suggest()
        self.has_come, self.last_round = True, self.state.round
        move = self._next_move(question, question.who)
        if question.topic.turn:
            self.sequels = sequels(self.fight, self.before, self.who, move, self.left)
            self.load_dice(self.sequels.luck)
        return move

    def _next_move(self, question: Question, who: Combatant) -> Move:
        topic = question.topic
        follows = topic.continues or not topic.turn
        offered = self.sequels.widened(topic.key, question.offered()) if self.sequels else question.offered()
        options = clear_of_fog(self.fight.game, self.state, offered)
        if not follows:
            self.turn_options |= {(one.action, one.target): one for one in options}
            self.ending = option_of(options, Reply.of(idle_move(question)))
        while self.left and not (follows and self.left[0].topic != topic.key):
            if played := self._try(question, options, self.left.pop(0)):
                return played
        if follows and (self.left or self.turns_only):
            return question.suggest()
        about = topic.key, topic.label, topic.rule, question.prompt()
        self.question = OpenQuestion("", who.id, who.name, *about, topic.turn, options)
        self.routes = routes_among(question, options)
        self.suggestion = replace(_as_wished(question.suggest()), topic=topic.key if follows else "")
        raise Curtain

    def _try(self, question: Question, options: list[Option], move: Reply) -> Move | None:
        told, shown = Drafted(move_words(options, move, self.names)), option_of(options, move)
        if shown and shown.allotment and move.wishes:
            told = replace(told, outcomes=outcomes(move.wishes, shown.allotment))
            self.more_slots = [] if self.left else unfilled(move.wishes, shown.allotment)
        played = None
        if move.topic in ("", question.topic.key):
            try:
                played = made(question, move)
            except RoundkeeperError as error:
                if not (shown and shown not in question.offered()):
                    told = replace(told, doubt=why_not(question, move, error))
                elif move.wishes:  # They are all for what only another roll offers.
                    played = question.suggest()
        self.drafted.append(told)
        return played

    def rehearsal(self) -> Rehearsal:
        state = self.state
        side = next((one.side for one in state.combatants() if one.id == self.who), "")
        # No foe may fall to dice that are not the fight's, and so drop out of the later moves' targets.
        shields = {one.id: one.temporary for one in state.combatants() if one.side != side}
        _set_temporary(state, dict.fromkeys(shields, LARGEST_NUMBER))
        self.play()
        _set_temporary(self.before, shields)
        options = list(self.turn_options.values())
        for move in self.left:
            is_idle = not self.has_come or move.topic or self._ends(move)
            words = move_words(options, move, self.names)
            self.drafted.append(Drafted(words, "" if is_idle else "The turn would be over by then."))
        ending = None if self.question or any(map(self._ends, self.moves[-1:])) else self.ending
        found = Rehearsal(self.drafted, self.has_come, self.question, self.before, self.suggestion, ending)
        is_rolled = bool(self.question and self.sequels and self.thrown)
        return replace(
            found, turn_options=options, is_rolled=is_rolled, more_slots=self.more_slots, routes=self.routes
        )

    def _ends(self, move: Reply) -> bool:
        return self.ending is not None and move.action == self.ending.action


def _as_wished(move: Move) -> Reply:
    return replace(Reply.of(move), shares={}, wishes=[Wish(*one) for one in move.shares.items() if one[1]])


def _set_temporary(state: State, amounts: dict[str, int]) -> None:
    for one in state.combatants():
        one.temporary = amounts.get(one.id, one.temporary)


def _starting_points(fight: Snapshot, who: str, viewer: Viewer) -> Iterator[State]:
    """Copies without the viewer's secrets to look ahead from, the present first."""
    now = fight.state()
    present = {one.id for one in now.combatants() if viewer.sees(one)}
    if now.outcome or fight.is_scene or not any(one.id == who and one.standing() for one in now.combatants()):
        return
    # Left to itself it may fall before its turn, as to poison. An earlier turn's options are then the guide.
    for back in _STEPS_BACK:
        clock = fight.position.step.clock - back
        step = bisect_left(range(fight.steps), clock, key=lambda step: fight.past.step(step).clock)
        # The first step at a clock comes before any secret edit.
        state = fight.state(None if viewer.gm and not back else step)
        for other in state.combatants():
            other.removed = other.id not in present
        yield viewer.mask(state)


def rehearse(
    fight: Snapshot, who: str, viewer: Viewer, moves: list[Reply], turns_only: bool = False
) -> Rehearsal:
    """As if nobody did anything first. It knows none of the viewer's secrets, nor the fight's dice.

    With `turns_only` it goes past whatever the last move leads to.
    """
    if len(moves) > MOST_MOVES:
        raise Malformed(f"A queued turn has at most {MOST_MOVES} moves.")
    who, found = fight.held_by(who, viewer).id, Rehearsal([], in_sight=False)
    for state in _starting_points(fight, who, viewer):
        found = _Stage(fight, state, who, moves, viewer, turns_only).rehearsal()
        if found.in_sight:
            break
    return found if len(moves) < MOST_MOVES else replace(found, question=None, ending=None)
