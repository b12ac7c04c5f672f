"""The table for simulations: seeded dice, bots for everyone, and no events."""

from random import Random

from mypy_extensions import mypyc_attr

from roundkeeper.bots.tactics import Tactics
from roundkeeper.bots.tape import Tape
from roundkeeper.engine.arrivals import expected, play_step
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import PARTY, Combatant, State
from roundkeeper.engine.table import Person, Table


@mypyc_attr(allow_interpreted_subclasses=True)
class QuickTable(Table):
    def __init__(self, state: State, generator: Random, party: Tactics, enemies: Tactics) -> None:
        super().__init__(False)
        self.state = state
        self._generator = generator
        # Scaling random() is several times quicker than randint.
        self._random = generator.random
        self._party = party
        self._enemies = enemies
        self.judged: list[Topic] = []
        """Each time that an effect was the GM's to judge, and so was left out."""

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        return int(self._random() * sides) + 1

    def roll(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        return [self.die(who, sides, why) for _ in range(count)]

    def die_each(self, people: list[Person], sides: int, why: Topic) -> list[int]:
        return [self.die(person, sides, why) for person in people]

    def ask(self, question: Question) -> Move:
        who = question.who
        if who is None:
            if question.topic.judged:
                self.judged.append(question.topic)
            return question.suggest()
        tactics = self._party if who.side == PARTY else self._enemies
        return tactics.answer(question, self.state, self._generator)

    def play_out(self, game: AnyGame) -> None:
        """Run the fight to its outcome."""
        step, state = game.step, self.state
        while not state.outcome and (state.conditions or expected(state)):
            play_step(game, state, self)
        while not state.outcome:
            step(state, self)


class TapedTable(QuickTable):
    """The generator serves only the bots' whims."""

    def __init__(self, state: State, tape: Tape, generator: Random, party: Tactics, enemies: Tactics) -> None:
        super().__init__(state, generator, party, enemies)
        self._tape = tape

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        return self._tape.die(sides)
