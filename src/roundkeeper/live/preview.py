"""What a combatant will be able to do when its turn comes, for the player who wants to queue it."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Destinations, Option
from roundkeeper.engine.questions import Question
from roundkeeper.engine.squares import Square
from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM, SquareBoard, Viewer
from roundkeeper.live.fog import clear_of_fog
from roundkeeper.live.snapshot import Snapshot

MOST_STEPS = 2000
MOST_ROUNDS = 4
_STEPS_BACK = (0, 5, 10, 20, 40)


class _Found(Exception):
    def __init__(self, options: list[Option]) -> None:
        self.options = options


def idle_move(question: Question) -> Move:
    """A turn is let go by, with the last option that needs no details."""
    options = question.options() if question.topic.turn and question.who else []
    plain = [option for option in options if option.refusal is None and not option.takes_details()]
    return plain[-1].move() if plain else question.suggest()


class _Idle(Tactics):
    def __init__(self, who: str) -> None:
        self._who = who

    def answer(self, question: Question, state: State, generator: Random) -> Move:
        if question.topic.turn and question.who is not None and question.who.id == self._who:
            raise _Found(question.options())
        return idle_move(question)


def next_turn_options(fight: Snapshot, who: str, viewer: Viewer = GM) -> list[Option]:
    """What could be queued for its next turn; nothing if no turn is in sight.

    Much may change before then, so nothing is refused: amounts and squares are judged when it comes.
    An amount of 0 stands for the usual one.
    """
    options, board = _foreseen(fight, fight.held_by(who, viewer).id, viewer), fight.view(viewer).board
    floor = []
    if isinstance(board, SquareBoard):
        walls = {*board.walls, *board.fog}
        options = clear_of_fog(fight.game, fight.position.state, options)
        floor = [(x, y) for y in range(board.height) for x in range(board.width) if (x, y) not in walls]
    return [_loosened(option, options, floor) for option in options]


def _loosened(option: Option, options: list[Option], floor: list[Square]) -> Option:
    """A refused option does not say what details it takes, so it is guessed to take those of its kin."""
    kin = [option] if option.refusal is None else [one for one in options if one.kind == option.kind]
    amount = next((one.amount for one in [option, *kin] if one.amount), None)
    if amount is None and option.refusal is not None:
        amount = next((one.amount for one in options if one.amount), None)
    goes = not option.target and any(one.destinations for one in kin if one.action == option.action)
    return replace(
        option,
        refusal=None,
        amount=amount and replace(amount, low=0, high=LARGEST_NUMBER, default=0),
        destinations=Destinations(floor, option.rule, "That square is off the map.") if goes else None,
    )


def _foreseen(fight: Snapshot, who: str, viewer: Viewer) -> list[Option]:
    for question in fight.questions(viewer):
        if question.who == who and question.turn:
            return question.options
    turns = (_next_turn(fight, state, who, MOST_ROUNDS) for state in starting_points(fight, who, viewer))
    return next(filter(None, turns), [])


def starting_points(fight: Snapshot, who: str, viewer: Viewer) -> Iterator[State]:
    """Copies without the viewer's secrets to look ahead from, the present first."""
    now = fight.state()
    present = {one.id for one in now.combatants() if viewer.sees(one)}
    if now.outcome or not any(one.id == who and one.standing() for one in now.combatants()):
        return
    # Left to itself it may fall before its turn, as to poison. An earlier turn's options are then the guide.
    for back in _STEPS_BACK:
        clock = fight.position.step.clock - back
        step = bisect_left(range(fight.steps), clock, key=lambda step: fight.past.step(step).clock)
        # The first step at a clock comes before any secret edit.
        state = fight.state(None if viewer.gm and not back else step)
        for other in state.combatants():
            other.removed = other.id not in present
            if not viewer.knows(other):
                other.mask()
                other.temporary = 0
        yield state


def has_turn_left(fight: Snapshot, state: State, who: str) -> bool:
    """Whether it would act again in the round of this state, which is used up in finding out."""
    return bool(_next_turn(fight, state, who, 0))


def _next_turn(fight: Snapshot, state: State, who: str, rounds: int) -> list[Option]:
    """The dice are not the fight's."""
    idle, last_round = _Idle(who), state.round + rounds
    table = QuickTable(state, Random(0), idle, idle)
    try:
        for _ in range(MOST_STEPS):
            if state.outcome or state.round > last_round:
                break
            fight.game.step(state, table)
    except _Found as found:
        return found.options if state.round <= last_round else []
    return []
