"""Solid Hits, and the few floors that are left (S90 to S92)."""

from dataclasses import replace

from roundkeeper.games.paper_story.power import ordinary_strikes
from roundkeeper.games.paper_story.records import Plan
from roundkeeper.games.paper_story.terms import divide


def solid_strikes(plan: Plan, grade: int, power: int, attack: int, positive: int, alone: bool) -> list[int]:
    raws = ordinary_strikes(plan, grade, power, attack, positive, False)
    if grade > 0 and len(plan.strikes) < 2 and (alone or plan.solid):
        raws[0] = max(1, raws[0] + max(0, attack))
    return raws


def fall_off(raw: int, steps: int) -> int:
    """What began with something never falls to nothing (S109)."""
    return max(1, raw - steps) if raw > 0 else 0


def touching(plan: Plan) -> Plan:
    """An attack that would set off Contact meets Immune (Contact) (S157)."""
    touches = plan.touches and not plan.harmless and not plan.delay
    return replace(plan, blow=replace(plan.blow, touching=True)) if touches else plan


def to_stay_aloft(lost: int) -> int:
    """A Grade for every 2 damage (S158)."""
    return max(1, divide(lost, 2))
