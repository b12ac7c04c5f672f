"""From a Primary result to each Strike's Raw Damage."""

from roundkeeper.games.paper_story.perks import ATTACK_UP, POWER_UP, bonus
from roundkeeper.games.paper_story.records import Plan
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import ATTACK
from roundkeeper.games.paper_story.uses import Use


def power_of(story: Story, user: Fighter, plan: Plan) -> int:
    return max(0, user.sheet.power + bonus(story, user, POWER_UP) + plan.power)


def attack_modifiers(story: Story, user: Fighter, use: Use) -> tuple[int, int]:
    """The sum of the user's Attack modifiers, and of the positive ones alone."""
    if not (user.statuses or user.perks or story.terrains):
        return user.sheet.attack + use.attack, max(0, user.sheet.attack) + use.attack
    parts = [
        user.sheet.attack,
        use.attack,
        user.boost(ATTACK),
        bonus(story, user, ATTACK_UP, use.plan.blow.tags),
    ]
    return sum(parts), sum([part for part in parts if part > 0])


def top_result(plan: Plan) -> int:
    """The Primary result past which only Scaling adds anything."""
    return len(plan.strikes) - 1 if len(plan.strikes) > 1 else 1


def least_result(plan: Plan) -> int:
    return top_result(plan) if plan.commits_primary else int(plan.open_ended)


def ordinary_strikes(plan: Plan, grade: int, power: int, attack: int, doubled: int) -> list[int]:
    """A Single-Strike or a Multi-Strike. `doubled` is the Attack that a full Single-Strike counts twice."""
    power += max(0, min(plan.scaling, grade - top_result(plan)))
    if len(plan.strikes) > 1:
        return [base + attack for base in _split(plan.strikes, 2 * power)[: grade + 1]]
    return [max(1, 2 * power) + attack + doubled] if grade > 0 else [power + attack]


def _split(strikes: tuple[int, ...], total: int) -> list[int]:
    """The split as designed, with any change in Power since then shared out evenly."""
    share, spare = divmod(total - sum(strikes), len(strikes))
    return [max(0, base + share + int(place < spare)) for place, base in enumerate(strikes)]
