"""Playing several futures with the same luck, so that only the play or the line-up differs."""

from random import Random

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.bots.tape import Tape
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant, State


class Fate:
    """Each combatant's rolls of each kind, in order. They follow from the seed, whoever else is there.

    With one stream for everyone, a single roll more or less would hand all the later ones to somebody else.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._tapes: dict[str, dict[str, Tape]] = {}

    def rewind(self) -> None:
        for tapes in self._tapes.values():
            for tape in tapes.values():
                tape.rewind()

    def die(self, who: str, why: str, sides: int) -> int:
        tapes = self._tapes.get(who)
        if tapes is None:
            tapes = self._tapes[who] = {}
        tape = tapes.get(why)
        if tape is None:
            tape = tapes[why] = Tape(f"{self._seed}/{who}/{why}")
        return tape.die(sides)


class FatedTable(QuickTable):
    """The generator serves only the bots' whims."""

    def __init__(self, state: State, fate: Fate, generator: Random, party: Tactics, enemies: Tactics) -> None:
        super().__init__(state, generator, party, enemies)
        self._fate = fate
        fate.rewind()

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        return self._fate.die("" if who is None else who.id, why.key, sides)
