"""From a Primary result to each Strike's Raw Damage."""

from dataclasses import replace

from roundkeeper.games.paper_story.perks import ATTACK_UP, POWER_UP, bonus, fitted, modifiers
from roundkeeper.games.paper_story.records import Plan
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import ATTACK
from roundkeeper.games.paper_story.uses import Use


def power_of(story: Story, user: Fighter, plan: Plan) -> int:
    wielded = max(fitted(story, user, POWER_UP, plan), default=0) if user.perks else 0
    return max(0, user.sheet.power + bonus(story, user, POWER_UP) + wielded + plan.power)


def attack_modifiers(story: Story, user: Fighter, use: Use, target: Fighter | None) -> tuple[int, int]:
    """The sum of the user's Attack modifiers, and of the positive ones alone."""
    own, boost = user.sheet.attack, user.boost(ATTACK)
    total, positive = own + use.attack + boost, max(0, own) + max(0, use.attack) + max(0, boost)
    if user.perks or story.terrains:
        tags = use.plan.blow.tags
        for amount in modifiers(story, user, ATTACK_UP, tags, target) + fitted(
            story, user, ATTACK_UP, use.plan, tags
        ):
            total, positive = total + amount, positive + max(0, amount)
    return total, positive


def top_result(plan: Plan) -> int:
    """The Primary result past which only Scaling adds anything."""
    return len(plan.strikes) - 1 if len(plan.strikes) > 1 else 1


def least_result(plan: Plan) -> int:
    return top_result(plan) if plan.commits_primary else int(plan.open_ended and not plan.auto)


def ordinary_strikes(
    plan: Plan, grade: int, power: int, attack: int, positive: int, alone: bool
) -> list[int]:
    """A Single-Strike (S34), whose `positive` Attack counts twice on one target, or a Multi-Strike (S35)."""
    power += max(0, min(plan.scaling, grade - top_result(plan)))
    if len(plan.strikes) > 1:
        return [
            _share(plan.strikes, place, 2 * power) + attack
            for place in range(min(grade + 1, len(plan.strikes)))
        ]
    if grade < 1:
        return [power + attack]
    return [max(1, 2 * power) + attack + positive] if alone else [2 * power + attack]


def with_minimum(plan: Plan) -> Plan:
    """A player's attack deals at least 1 (S37)."""
    return replace(plan, blow=replace(plan.blow, floored=True)) if plan.payload is None else plan


def fall_off(raw: int, steps: int) -> int:
    return max(1, raw - steps)


def _share(strikes: tuple[int, ...], place: int, total: int) -> int:
    """One Strike of the split as designed, with any change in Power since then shared out evenly."""
    change = total - sum(base for base in strikes)
    return max(0, strikes[place] + change // len(strikes) + int(place < change % len(strikes)))
