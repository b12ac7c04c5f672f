"""Where a live fight's dice and its bots' whims come from."""

from random import Random


class Luck:
    """Each roll derives from the secret seed and its place in the fight.

    So neither who answers first nor undoing an answer changes the dice.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def generator(self, place: str) -> Random:
        return Random(f"{self._seed}/{place}")


class SequentialLuck(Luck):
    """One stream for everything, as in a simulation. Bots then play a simulated fight over again, live."""

    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def generator(self, place: str) -> Random:
        return self._generator
