"""Ways to answer any game's questions."""

from random import Random
from typing import TypeVar

from mypy_extensions import mypyc_attr

from roundkeeper.engine.gm import SOMETHING_ELSE
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question
from roundkeeper.engine.state import PARTY, State

T = TypeVar("T")


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactics:
    """The game's own sound default. Subclasses draw any luck that they need from `generator` alone."""

    def answer(self, question: Question, state: State, generator: Random) -> Move:
        return question.suggest()


class StyledTactics(Tactics):
    def __init__(self, party: str, enemies: str) -> None:
        self._party = party
        self._enemies = enemies

    def answer(self, question: Question, state: State, generator: Random) -> Move:
        who = question.who
        return question.suggest_as(self._party if who is not None and who.side == PARTY else self._enemies)


class RandomTactics(Tactics):
    def answer(self, question: Question, state: State, generator: Random) -> Move:
        return random_move(question.options(), generator)


def random_move(options: list[Option], generator: Random) -> Move:
    """The kind of action first and then its details, so that a hundred squares do not swamp an attack."""
    by_kind: dict[str, list[Option]] = {}
    for option in options:
        if option.refusal is None and option.action != SOMETHING_ELSE:
            by_kind.setdefault(option.kind or option.action, []).append(option)
    return random_details(pick(pick(list(by_kind.values()), generator), generator), generator)


def pick(items: list[T], generator: Random) -> T:
    return items[int(generator.random() * len(items))]


def random_details(option: Option, generator: Random) -> Move:
    amount = option.amount
    shares: dict[str, int] = {}
    if option.allotment is not None:
        left = option.allotment.points
        for slot in option.allotment.slots:
            shares[slot.key] = int(generator.random() * (min(left, slot.most) + 1))
            left -= shares[slot.key]
    return option.move(
        None if amount is None else amount.low + int(generator.random() * (amount.high - amount.low + 1)),
        None if option.destinations is None else pick(option.destinations.squares, generator),
        shares,
    )
