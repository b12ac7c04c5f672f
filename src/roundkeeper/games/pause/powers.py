"""What the known Domains do at each rank."""

from typing import Final

from roundkeeper.engine.words import slug
from roundkeeper.games.pause.health import HEAVY, LIGHT, MODERATE, wound_name
from roundkeeper.games.pause.state import DELAY, FEET_PER_SQUARE, HARM, HASTEN, HEAL, RULING, TRAVEL, Power

HIGHEST_RANK: Final = 5
CORRELATION: Final = "Correlation"
EXCHANGE: Final = "Exchange"
ABERRATION: Final = "Aberration"

_CORRELATION_HEALTH: Final = {2: LIGHT, 3: MODERATE, 4: MODERATE + LIGHT, 5: HEAVY}
_CORRELATION_PLACES: Final = {1: 1, 3: 2, 5: 3}


def usual_target_number(rank: int) -> int:
    return 4 + rank


def make_power(
    domain: str,
    rank: int,
    target_number: int,
    effect: str,
    amount: int = 0,
    reach: int = 1,
    text: str = "",
    name: str = "",
) -> Power:
    key = power_key(domain, rank, name or effect)
    return Power(key, domain, rank, target_number, effect, amount, reach, text, name)


def power_key(domain: str, rank: int, name: str) -> str:
    return f"{slug(domain)}-{rank}-{slug(name)}"


def known_powers() -> list[Power]:
    powers = []
    for rank in range(1, HIGHEST_RANK + 1):
        for effect, amounts in (
            (HEAL, _CORRELATION_HEALTH),
            (HARM, _CORRELATION_HEALTH),
            (HASTEN, _CORRELATION_PLACES),
            (DELAY, _CORRELATION_PLACES),
        ):
            if rank in amounts:
                powers.append(make_power(CORRELATION, rank, usual_target_number(rank), effect, amounts[rank]))
    for rank in range(1, HIGHEST_RANK + 1):
        powers.append(make_power(EXCHANGE, rank, 5 + rank, TRAVEL, reach=(15 + 15 * rank) // FEET_PER_SQUARE))
    return powers


def power_name(power: Power) -> str:
    """`Correlation 2 heal`. Exchange does one thing, and so needs no word for it."""
    plain = power.effect == RULING or (power.effect == TRAVEL and power.domain == EXCHANGE)
    return f"{power.domain} {power.rank} {power.name or ('' if plain else power.effect)}".strip()


def power_summary(power: Power) -> str:
    """What `power_name` leaves unsaid."""
    effect = f"{power.effect} " if power.name else ""
    if power.effect in (HEAL, HARM):
        return effect + wound_name(power.amount)
    if power.effect in (HASTEN, DELAY):
        return f"{effect}by {power.amount}"
    if power.effect == TRAVEL:
        return f"{effect}{power.reach * FEET_PER_SQUARE} ft"
    return power.text if power.effect == RULING else "a crit wound"
