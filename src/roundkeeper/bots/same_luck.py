"""Playing several futures with the same luck, so that what differs between them is the move."""

from random import Random

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant, State


class _Tape:
    def __init__(self) -> None:
        self.draws: list[float] = []
        self.read = 0


class Fate:
    """Each combatant's rolls of each kind, in order.

    With one stream for everyone, a single roll more or less would hand all the later ones to somebody else.
    """

    def __init__(self, generator: Random) -> None:
        self.generator = generator
        self._tapes: dict[str, dict[str, _Tape]] = {}

    def rewind(self) -> None:
        for tapes in self._tapes.values():
            for tape in tapes.values():
                tape.read = 0

    def draw(self, who: str, why: str) -> float:
        tapes = self._tapes.get(who)
        if tapes is None:
            tapes = self._tapes[who] = {}
        tape = tapes.get(why)
        if tape is None:
            tape = tapes[why] = _Tape()
        if tape.read == len(tape.draws):
            tape.draws.append(self.generator.random())
        tape.read += 1
        return tape.draws[tape.read - 1]


class FatedTable(QuickTable):
    def __init__(self, state: State, fate: Fate, tactics: Tactics) -> None:
        super().__init__(state, fate.generator, tactics, tactics)
        self._fate = fate
        fate.rewind()

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        return int(self._fate.draw("" if who is None else who.id, why.key) * sides) + 1
