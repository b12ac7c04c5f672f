"""Luck that is quick to begin: seeding a `Random` would take a twentieth of a short fight."""

from hashlib import blake2b
from typing import Final

from mypy_extensions import i64

_DRAWS: Final = 1 << 24
"""How many values a draw has, in its three bytes."""


class Tape:
    """An endless run of draws that follow from its name."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._bytes = b""
        self._read: i64 = 0

    def rewind(self) -> None:
        self._read = 0

    def die(self, sides: int) -> int:
        at = self._read
        self._read = at + 3
        if at + 3 > len(self._bytes):
            self._bytes += blake2b(f"{self._name}/{len(self._bytes)}".encode()).digest()
        drawn = self._bytes
        draw: i64 = (drawn[at] * 256 + drawn[at + 1]) * 256 + drawn[at + 2]
        return draw * sides // _DRAWS + 1

    def fraction(self) -> float:
        """From 0, and under 1. Scaled to a die, it is that die."""
        return (self.die(_DRAWS) - 1) / _DRAWS
