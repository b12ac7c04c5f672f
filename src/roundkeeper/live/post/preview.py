"""What a combatant will be able to do when its turn comes, for the player who wants to queue it."""

from random import Random

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.options import Move, Option
from roundkeeper.engine.questions import Question
from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM, Viewer
from roundkeeper.live.post.commands import PostCommands

_MOST_STEPS = 2000
_MOST_ROUNDS = 4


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


def next_turn_options(fight: PostCommands, who: str, viewer: Viewer = GM) -> list[Option]:
    """The options of its next turn if nothing changes before then; none if no turn is in sight.

    It looks ahead on a copy without the viewer's secrets, and with dice that are not the fight's.
    """
    who = fight.held_by(who, viewer).id
    for question in fight.questions(viewer):
        if question.who == who and question.turn:
            return question.options
    state = fight.state()
    for other in state.combatants():
        other.removed = not viewer.sees(other)
        if not viewer.knows(other):
            other.mask()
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
