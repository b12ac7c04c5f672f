"""Playing several futures with the same luck, so that only the play or the line-up differs."""

from hashlib import blake2b
from random import Random
from typing import Final

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant, State

_DRAWS: Final = 1 << 24
"""How many values a draw has, in its three bytes."""


class _Tape:
    def __init__(self, name: str) -> None:
        self._name = name
        self._bytes = b""
        self.read = 0

    def draw(self) -> int:
        at = self.read
        self.read = at + 3
        if at + 3 > len(self._bytes):
            self._bytes += blake2b(f"{self._name}/{len(self._bytes)}".encode()).digest()
        return self._bytes[at] << 16 | self._bytes[at + 1] << 8 | self._bytes[at + 2]


class Fate:
    """Each combatant's rolls of each kind, in order. They follow from the seed, whoever else is there.

    With one stream for everyone, a single roll more or less would hand all the later ones to somebody else.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._tapes: dict[str, dict[str, _Tape]] = {}

    def rewind(self) -> None:
        for tapes in self._tapes.values():
            for tape in tapes.values():
                tape.read = 0

    def die(self, who: str, why: str, sides: int) -> int:
        tapes = self._tapes.get(who)
        if tapes is None:
            tapes = self._tapes[who] = {}
        tape = tapes.get(why)
        if tape is None:
            tape = tapes[why] = _Tape(f"{self._seed}/{who}/{why}")
        return tape.draw() * sides // _DRAWS + 1


class FatedTable(QuickTable):
    """The generator serves only the bots' whims."""

    def __init__(self, state: State, fate: Fate, generator: Random, party: Tactics, enemies: Tactics) -> None:
        super().__init__(state, generator, party, enemies)
        self._fate = fate
        fate.rewind()

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        return self._fate.die("" if who is None else who.id, why.key, sides)
