"""How a line-up differs from the file's."""

from typing import Literal, NamedTuple

Lever = Literal["number", "strength", "trim"]
Kind = Literal["number", "strength", "mixture"]

_MIXTURES = {
    (True, True): "More enemies, and tougher",
    (True, False): "More enemies, but weaker",
    (False, True): "Fewer enemies, but tougher",
    (False, False): "Fewer enemies, and weaker",
}


class Plan(NamedTuple):
    """Each is handed out one copy at a time, so that neighbouring plans differ little."""

    number: int = 0
    """Enemies added, or below 0 taken away."""
    strength: int = 0
    """Steps of strength, summed over the copies."""
    trim: int = 0
    """Points of the first key of the game's `strengthen`, which is the finest."""

    def moved(self, lever: Lever, to: int) -> "Plan":
        return self._replace(**{lever: to})

    def title(self, kind: Kind) -> str:
        more, tougher = self.number > 0, (self.strength or self.trim) > 0
        if self == Plan():
            return "As written"
        if not self.number:
            return "Tougher enemies" if tougher else "Weaker enemies"
        if kind == "number" or self == Plan(self.number):
            return "More enemies" if more else "Fewer enemies"
        return _MIXTURES[more, tougher]
