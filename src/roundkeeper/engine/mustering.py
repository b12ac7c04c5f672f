"""Rolling the number and the health of enemies, where an encounter leaves them to dice.

Each entry has dice of its own, so that none that is hidden changes what players meet.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, TypeVar

from roundkeeper.engine.dice import Dice
from roundkeeper.engine.words import identity

if TYPE_CHECKING:
    from roundkeeper.engine.encounter_sheets import AnyEncounter, MemberSheet

Member = TypeVar("Member", bound="MemberSheet")
_COUNT = ("count",)


def _rolled(dice: Dice, generator: Random) -> int:
    faces = (
        (int(generator.random() * sides) + 1) * (1 if count > 0 else -1)
        for count, sides in dice.pools
        for _ in range(abs(count))
    )
    return sum(faces) + dice.bonus


def _with_luck(members: Sequence[Member], seed: str) -> Iterator[tuple[Member, Random]]:
    seen = Counter[str]()
    for member in members:
        entry = f"{identity(member.name)}/{member.hidden}"
        seen[entry] += 1
        yield member, Random(f"{seed}/{entry}/{seen[entry]}")


def roll_counts(members: Sequence[Member], seed: str) -> list[Member]:
    return [
        one.with_numbers({_COUNT: _rolled(one.unrolled()[_COUNT], luck)}) if _COUNT in one.unrolled() else one
        for one, luck in _with_luck(members, f"{seed}/count")
    ]


def roll_health(members: Sequence[Member], seed: str) -> list[Member]:
    """Once the counts are rolled. Each copy whose health is rolled becomes an entry of its own."""
    copies = []
    for one, luck in _with_luck(members, f"{seed}/health"):
        for _ in range(one.count if one.unrolled() else 1):
            numbers = {path: _rolled(dice, luck) for path, dice in one.unrolled().items()}
            copies.append(one.with_numbers(numbers | {_COUNT: 1}) if numbers else one)
    return copies


def has_dice(encounter: "AnyEncounter") -> bool:
    return any(enemy.unrolled() for enemy in encounter.enemies)


def with_counts(encounter: "AnyEncounter", seed: str) -> "AnyEncounter":
    """What a fight keeps: health stays as dice there, for the copies that the GM adds."""
    return encounter.model_copy(update={"enemies": roll_counts(encounter.enemies, seed)})


def mustered(encounter: "AnyEncounter", seed: str) -> "AnyEncounter":
    """With nothing left to roll."""
    return encounter.model_copy(update={"enemies": roll_health(roll_counts(encounter.enemies, seed), seed)})


def at_full_strength(encounter: "AnyEncounter") -> "AnyEncounter":
    """With every copy that could come."""
    enemies = [enemy.with_numbers({_COUNT: enemy.most_copies()}) for enemy in encounter.enemies]
    return encounter.model_copy(update={"enemies": enemies})
