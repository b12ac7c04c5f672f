"""Traits for how a Technique gets to its target."""

from dataclasses import replace
from typing import Final

from roundkeeper.games.paper_story.records import AERIAL, RANGED, REACH, SAME_HEIGHT, Plan, Trait
from roundkeeper.games.paper_story.trait_rule import (
    APPROACH,
    PLUMMETS,
    TARGET,
    WIELDED,
    TraitRule,
    indirect,
    tagged,
)


def ranged(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, reach=RANGED, touches=False)


def _aerial(plan: Plan, trait: Trait) -> Plan:
    return replace(tagged(plan, ("Aerial",)), reach=AERIAL, power=plan.power + int(plan.plummets))


def _reach(plan: Plan, trait: Trait) -> Plan:
    return plan if plan.reach in (RANGED, AERIAL) else replace(plan, reach=REACH)


def _selective(plan: Plan, trait: Trait) -> Plan:
    return plan if plan.reach in (RANGED, AERIAL) else replace(plan, reach=SAME_HEIGHT)


def _tool(plan: Plan, trait: Trait) -> Plan:
    return ranged(plan, trait) if "Ranged" in trait.words else indirect(plan, trait)


def _tool_skills(trait: Trait) -> tuple[str, ...]:
    return ("Aim",) if "Ranged" in trait.words else ()


def _homing(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, homing=True)


RULES: Final[tuple[TraitRule, ...]] = (
    TraitRule(
        "Aerial",
        2,
        "Hits anyone, from above. A flier may Plummet with it.",
        families=(APPROACH,),
        primary_skills=("Coordination", "Athletics"),
        roles=(PLUMMETS,),
        shape=_aerial,
    ),
    TraitRule(
        "Ranged",
        2,
        "Any target, with no contact.",
        families=(APPROACH,),
        primary_skills=("Aim",),
        shape=ranged,
    ),
    TraitRule("Reach", 1, "An unscreened target at any height.", families=(APPROACH,), shape=_reach),
    TraitRule("Selective", 1, "Any one foe at the user's height.", families=(TARGET,), shape=_selective),
    TraitRule("Indirect", 2, "Sets off no Contact.", priced="indirect", shape=indirect),
    TraitRule("Homing", 1, "Beats Dodge and Secure, but not Block.", shape=_homing),
    TraitRule(
        "Tool",
        1,
        "Needs its equipment, and gives Indirect or Ranged.",
        takes="choice",
        choices=("Indirect", "Ranged"),
        default="Indirect",
        roles=(WIELDED,),
        more_primary_skills=_tool_skills,
        shape=_tool,
    ),
)
