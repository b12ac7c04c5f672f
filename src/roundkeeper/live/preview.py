"""What a combatant will be able to do when its turn comes, for the player who wants to queue it."""

from bisect import bisect_left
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

_MOST_STEPS = 2000
_MOST_ROUNDS = 4
_STEPS_BACK = (0, 5, 10, 20, 40)


class _Found(Exception):
    def __init__(self, options: list[Option]) -> None:
        self.options = options


class _Idle(Tactics):
    """Everyone lets their turn go by, with the last option that needs no details."""

    def __init__(self, who: str) -> None:
        self._who = who

    def answer(self, question: Question, state: State, generator: Random) -> Move:
        if not question.topic.turn or question.who is None:
            return question.suggest()
        options = question.options()
        if question.who.id == self._who:
            raise _Found(options)
        plain = [option for option in options if option.refusal is None and not option.takes_details()]
        return plain[-1].move() if plain else question.suggest()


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
    """Look ahead on a copy without the viewer's secrets, and with dice that are not the fight's."""
    for question in fight.questions(viewer):
        if question.who == who and question.turn:
            return question.options
    now = fight.state()
    present = {one.id for one in now.combatants() if viewer.sees(one)}
    if now.outcome or not any(one.id == who and one.standing() for one in now.combatants()):
        return []
    # Left to itself it may fall before its turn, as to poison. An earlier turn's options are then the guide.
    for back in _STEPS_BACK:
        clock = fight.position.step.clock - back
        step = bisect_left(range(fight.steps), clock, key=lambda step: fight.past.step(step).clock)
        state = fight.state(step)
        for other in state.combatants():
            other.removed = other.id not in present
            if not viewer.knows(other):
                other.mask()
                other.temporary = 0
        if options := _next_turn(fight, state, who):
            return options
    return []


def _next_turn(fight: Snapshot, state: State, who: str) -> list[Option]:
    idle, last_round = _Idle(who), state.round + _MOST_ROUNDS
    table = QuickTable(state, Random(0), idle, idle)
    try:
        for _ in range(_MOST_STEPS):
            if state.outcome or state.round > last_round:
                break
            fight.game.step(state, table)
    except _Found as found:
        return found.options
    return []
