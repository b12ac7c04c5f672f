"""Ready-made enemies. They fit the book's guidelines (P66, P67), but the figures are ours (P72, P73)."""

from typing import Final

from roundkeeper.games.pause.health import LIGHT, MODERATE
from roundkeeper.games.pause.powers import CORRELATION, EXCHANGE
from roundkeeper.games.pause.state import Sheet


def _profile(
    traits: str, time: int, tn: int, rank: int, damage: int, correlation: int, exchange: int
) -> Sheet:
    strength, agility, health, knowledge, sociability, perception = (int(score) for score in traits.split())
    domains = {name: owned for name, owned in ((CORRELATION, correlation), (EXCHANGE, exchange)) if owned}
    return Sheet(
        strength,
        agility,
        health,
        knowledge,
        sociability,
        perception,
        starting_time=time,
        target_number=tn,
        melee_damage=damage,
        domains=domains,
        aberration_rank=rank,
    )


PROFILES: Final = {
    "lesser": _profile("2 2 2 1 1 2", time=3, tn=5, rank=1, damage=LIGHT, correlation=0, exchange=0),
    "normal": _profile("4 2 3 2 1 3", time=4, tn=6, rank=2, damage=LIGHT, correlation=2, exchange=0),
    "greater": _profile("5 3 4 3 1 4", time=5, tn=7, rank=3, damage=MODERATE, correlation=3, exchange=1),
    "corrupted": _profile("4 4 5 5 3 4", time=6, tn=8, rank=4, damage=MODERATE, correlation=5, exchange=2),
}
