"""Traits for how hard a Technique hits, and how hard it is to bring off."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.records import ALLY, FOE, RANGED, Dose, Plan, Trait
from roundkeeper.games.paper_story.recovery import heal
from roundkeeper.games.paper_story.state import Story
from roundkeeper.games.paper_story.statuses import give
from roundkeeper.games.paper_story.terms import COUNTERING
from roundkeeper.games.paper_story.trait_rule import (
    ALWAYS_ROLLED,
    ANY_NUMBER,
    HELD,
    MOVES_HP,
    NO_STRIKES,
    SHIFTS_GRADES,
    STRIKES,
    UNNAMEABLE,
    USUALLY_BARE,
    TraitRule,
    open_ended,
    tagged,
)
from roundkeeper.games.paper_story.uses import Use

CHECKS: Final = ("Primary", "Secondary")
_NO_COUNTER: Final = Event("S42", "It takes at least Nice to set up a Counter.")


def _scaling(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, scaling=plan.scaling + 2 * trait.copies)


def _piercing(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, blow=replace(plan.blow, piercing=True))


def _element(plan: Plan, trait: Trait) -> Plan:
    return tagged(plan, trait.words)


def _harmless(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, harmless=True, touches=False)


def _repeat(use: Use, power: int, attack: int) -> list[int]:
    return [max(1, power + attack - fall) if fall else power + attack for fall in range(use.grade)]


def _simple(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, primary_shift=plan.primary_shift + trait.copies)


def _on_secondary(plan: Plan, trait: Trait) -> int:
    """How many of a trait's copies are on the Secondary Check."""
    if plan.copies("Harmless") or trait.words == ("Secondary",):
        return trait.copies
    return trait.words.count("Secondary")


def _unwieldy(plan: Plan, trait: Trait) -> Plan:
    second = _on_secondary(plan, trait)
    return replace(
        plan,
        primary_shift=plan.primary_shift - trait.copies + second,
        secondary_shift=plan.secondary_shift - second,
    )


def _commitment(plan: Plan, trait: Trait) -> Plan:
    second = trait.copies > 1 or _on_secondary(plan, trait) > 0
    return replace(
        plan,
        commits_primary=plan.commits_primary or trait.copies > 1 or not second,
        commits_secondary=plan.commits_secondary or second,
    )


def _drain(story: Story, table: Table, use: Use, trait: Trait) -> None:
    user = story.fighters[use.user]
    dealt = sum([hit.dealt for hit in use.hits if hit.target != use.user])
    if dealt and user.standing():
        heal(table, user, min(dealt, 2 * trait.copies))


def shape_counter(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, aims=ALLY if plan.aims == FOE else plan.aims, reach=RANGED)


def _set_counter(story: Story, table: Table, use: Use, trait: Trait) -> None:
    use.stopped = True
    if use.grade < 1:
        table.say(_NO_COUNTER)
        return
    for hit in use.hits:
        bearer = story.fighters[hit.target]
        if bearer.standing():
            bearer.statuses = [status for status in bearer.statuses if status.dose.name != COUNTERING]
            bearer.counter = Use(use.user, use.plan, grade=use.grade, dropped=use.dropped)
            give(story, table, bearer, Dose(COUNTERING), 1, max(1, use.grade + use.plan.lengthen))


RULES: Final[tuple[TraitRule, ...]] = (
    TraitRule("Strong", 2, "+X Power.", cap=ANY_NUMBER, needs_strikes=True, power=1),
    TraitRule("Weak", -2, "-X Power.", cap=ANY_NUMBER, priced="weak", needs_strikes=True, power=-1),
    TraitRule(
        "Scaling",
        3,
        "+1 Power for each Grade past the top result, up to +2X.",
        cap=ANY_NUMBER,
        clashes=("Repeat", "Sequential"),
        needs_strikes=True,
        shape=_scaling,
    ),
    TraitRule("Piercing", 3, "Ignores Defense and Immune, but not Resist or Block.", shape=_piercing),
    TraitRule("Element", 1, "Has X elements at once.", cap=ANY_NUMBER, takes="elements", shape=_element),
    TraitRule(
        "Repeat",
        3,
        "A Strike for each Grade, each 1 weaker than the last.",
        families=(STRIKES,),
        needs_strikes=True,
        shape=open_ended,
        strikes=_repeat,
    ),
    TraitRule(
        "Harmless",
        -3,
        "No Strikes, and no Primary Check.",
        families=(STRIKES,),
        takes="choice",
        choices=("Indirect",),
        default="Indirect",
        frees_indirect=True,
        roles=(NO_STRIKES, USUALLY_BARE),
        shape=_harmless,
    ),
    TraitRule(
        "Simple",
        2,
        "+X Grades on the Primary Check.",
        cap=ANY_NUMBER,
        roles=(SHIFTS_GRADES,),
        needs_strikes=True,
        shape=_simple,
    ),
    TraitRule(
        "Unwieldy",
        -2,
        "Needs X more Grades.",
        cap=ANY_NUMBER,
        takes="checks",
        choices=CHECKS,
        default="Primary",
        roles=(SHIFTS_GRADES, USUALLY_BARE),
        shape=_unwieldy,
    ),
    TraitRule(
        "Commitment",
        -2,
        "The check fails below its top result.",
        cap=2,
        takes="checks",
        choices=CHECKS,
        default="Primary",
        roles=(SHIFTS_GRADES, USUALLY_BARE),
        shape=_commitment,
    ),
    TraitRule(
        "Variant",
        1,
        "Changes the Skill of one check for each copy.",
        cap=2,
        roles=(UNNAMEABLE,),
        takes="skills",
    ),
    TraitRule(
        "Drain",
        1,
        "Heals the damage dealt, up to 2X.",
        cap=ANY_NUMBER,
        roles=(MOVES_HP,),
        needs_strikes=True,
        aftermath=_drain,
    ),
    TraitRule(
        "Counter",
        3,
        "The target holds the Technique for a turn a Grade, and it fires at whoever touches them.",
        roles=(HELD, ALWAYS_ROLLED),
        clashes=("Delayed",),
        primary_skills=("Athletics", "Steady"),
        order=1,
        shape=shape_counter,
        primary=_set_counter,
    ),
)
