"""The bots' rough guess at what a Technique is worth, made once as a file loads."""

from math import exp

from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.plans import is_effect
from roundkeeper.games.paper_story.power import least_result
from roundkeeper.games.paper_story.records import MELEE, Payload, Plan, Sheet
from roundkeeper.games.paper_story.secondary import least_secondary
from roundkeeper.games.paper_story.terms import (
    AFFECTED,
    CHARMED,
    HUSTLED,
    LINGERING,
    STAT_OF,
    least_successes,
)
from roundkeeper.games.paper_story.trait_rule import IDLES, SUMMONS
from roundkeeper.games.paper_story.uses import Use

_GRADES = 7
_A_TURN_OF = {CHARMED: 14, HUSTLED: 14, LINGERING: 8, AFFECTED: 10}
_A_TURN_OF_MINIONS = 15
_A_TURN_OF_ANY_OTHER = 6
_TURNS_THAT_MATTER = 3


def _chance_of(sheet: Sheet, skill: str, grade: int) -> float:
    """Of reaching a Grade: a logistic curve about the usual number of Successes."""
    if grade <= 0:
        return 1.0
    dice, nudges = sheet.skills.get(skill, 0), sheet.stats.get(STAT_OF[skill], 0)
    usual = 0.6 * dice + min(0.5 * nudges, 0.7 * dice) if dice else 0.55
    return 1 / (1 + exp(min(50, (least_successes(grade) - 0.5 - usual) / 0.55)))


def _status(name: str, turns: int) -> int:
    return _A_TURN_OF.get(name, _A_TURN_OF_ANY_OTHER) * min(turns, _TURNS_THAT_MATTER)


def payload_worth(payload: Payload) -> int:
    statuses = sum(_status(dose.name, dose.turns) for dose in payload.doses)
    return (
        10 * sum(payload.strikes)
        + statuses // (2 if payload.strikes else 1)
        + 40 * (payload.power_up is not None)
    )


def _damage(edition: StoryEdition, sheet: Sheet, plan: Plan, grade: int) -> int:
    power = max(0, sheet.power + plan.power)
    patterns = [edition[trait.name].strikes for trait in plan.traits]
    pattern = next((one for one in patterns if one is not None), None)
    raws = pattern(Use(grade=grade), power, 0) if pattern else edition.strikes(plan, grade, power, 0, 0, True)
    return sum(max(int(plan.blow.floored), raw) for place, raw in enumerate(raws) if place not in plan.omits)


def worth_of(edition: StoryEdition, sheet: Sheet, plan: Plan) -> int:
    worth, connects = 0.0, 1.0
    if not plan.harmless:
        least = least_result(plan)
        reach = [
            _chance_of(sheet, plan.primary_skill, least + step - plan.primary_shift)
            for step in range(_GRADES)
        ]
        for step, (chance, more) in enumerate(zip(reach, [*reach[1:], 0.0], strict=True)):
            worth += 10 * (chance - more) * _damage(edition, sheet, plan, least + step)
        connects = reach[0]
        worth += connects * (5 * plan.blow.piercing + (plan.reach != MELEE))
    for trait in plan.traits:
        rule = edition[trait.name]
        if is_effect(rule):
            lands = _chance_of(
                sheet, plan.secondary_skill, least_secondary(edition, plan) - plan.secondary_shift
            )
            turns = max(1, trait.copies + plan.lengthen)
            if SUMMONS in rule.roles:
                worth += connects * lands * _A_TURN_OF_MINIONS * min(turns, _TURNS_THAT_MATTER)
            else:
                worth += connects * lands * _status(rule.inflicts, turns if rule.inflicts else 1)
    worth += connects * sum(worth_of(edition, sheet, part) for part in plan.parts)
    for trait in plan.traits:
        worth *= edition[trait.name].worth
    worth *= 0.6 if plan.plummets else 1.0
    return round(worth / (1 + edition.count(plan.traits, IDLES)))
