"""The keys that take a whole throw of real dice in one tap."""

from typing import NamedTuple

from roundkeeper.engine.words import capital
from roundkeeper.live.prompts import OpenQuestion


class Key(NamedTuple):
    label: str
    dice: str
    """The reply, as it could be typed."""
    note: str = ""


def throw_keys(roll: OpenQuestion) -> list[Key]:
    if roll.signs:
        return [Key(capital(result), result, sign) for result, sign in roll.signs.items()]
    if roll.count > 1:
        return [Key(str(total), str(total)) for total in roll.sums]
    return [_lone_die(total, roll.sides) for total in roll.sums]


def _lone_die(total: int, sides: int) -> Key:
    """An exploding die's total tells its faces. One that ends on the highest face has more to come."""
    highest, last = divmod(total, sides)
    faces = [sides] * highest + [last] * (last > 0)
    return Key(f"{total}" if last else f"{total}+", " ".join(map(str, faces)))
