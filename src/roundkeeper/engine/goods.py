"""What a game's characters own, for loot, shops and gifts. With nothing said, they own only names."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from roundkeeper.engine.state import Combatant


@dataclass(frozen=True)
class Ware:
    name: str
    kind: str = ""
    price: int = 0
    """0 if the catalogue has none."""
    summary: str = ""


@dataclass(frozen=True)
class Spoils:
    amounts: Mapping[str, int] = field(default_factory=dict)
    """By the keys of `Goods.counted`."""
    things: Sequence[str] = ()


def as_entries(names: Iterable[str]) -> list[dict[str, Any]]:
    """As a sheet lists things: each name once, with its `count` if there are several."""
    return [
        {"name": name} | ({"count": count} if count > 1 else {}) for name, count in Counter(names).items()
    ]


class Goods:
    """`encounter` is a validated one, and `sheet` one of its party."""

    counted: Mapping[str, str] = {}
    """The numbers on a sheet that loot adds to, by key, each with its label."""
    money = ""
    """The one of those that shops take and characters hand to each other."""

    def amount(self, encounter: Any, sheet: Any, key: str) -> int:
        """One of the `counted`."""
        return int(getattr(sheet, key))

    def worded(self, key: str, amount: int) -> str:
        """`1 Coin`, `12 Coins`."""
        label = self.counted[key]
        return f"{amount} {label.removesuffix('s') if amount == 1 else label}"

    def wares(self, encounter: Any) -> list[Ware]:
        """The catalogue: all that a sheet can hold by name."""
        return []

    def unlisted(self, encounter: Any, name: str) -> Ware | None:
        """One that a sheet can hold though `wares` does not list it, such as one by another name."""
        return None

    def held(self, encounter: Any, sheet: Any) -> list[str]:
        """The name of each of those that a character has, once for each copy."""
        return []

    def write_held(self, encounter: Any, sheet: Any, written: dict[str, Any], names: list[str]) -> None:
        """Change what is `written` of a sheet, so that it holds these instead."""
        raise NotImplementedError

    def spoils(self, state: Any, who: Combatant) -> Spoils:
        """What a beaten enemy leaves, beside what its sheet says that it `carries`."""
        return Spoils()
