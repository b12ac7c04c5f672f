"""The editions of the trait list, and the flattening of a Technique's traits into a plan."""

from dataclasses import replace
from typing import Any, Final

from roundkeeper.games.paper_story.records import ALLY, ANYONE, FOE, Blow, Plan, Trait
from roundkeeper.games.paper_story.state import Story
from roundkeeper.games.paper_story.traits import (
    ailments,
    approach,
    chance,
    control,
    drawbacks,
    force,
    support,
    targets,
)
from roundkeeper.games.paper_story.traits.rule import Edition, TraitRule

FIRST_EDITION: Final = "1.6.1"
_RULES: Final[list[TraitRule]] = [
    *approach.RULES,
    *targets.RULES,
    *force.RULES,
    *chance.RULES,
    *ailments.RULES,
    *support.RULES,
    *control.RULES,
    *drawbacks.RULES,
]
EDITIONS: Final[dict[str, Edition]] = {FIRST_EDITION: {rule.name: rule for rule in _RULES}}


def revise(
    base: Edition,
    changed: dict[str, dict[str, Any]],
    added: tuple[TraitRule, ...] = (),
    removed: tuple[str, ...] = (),
) -> Edition:
    """An edition as its differences from another: `revise(old, {"Strong": {"fp": 3}})`."""
    edition = {name: rule for name, rule in base.items() if name not in removed}
    for name, fields in changed.items():
        edition[name] = replace(edition[name], **fields)
    return edition | {rule.name: rule for rule in added}


def rule_of(story: Story, trait: Trait) -> TraitRule:
    return EDITIONS[story.settings.edition][trait.name]


def is_effect(rule: TraitRule) -> bool:
    """Whether the trait is a secondary effect."""
    return bool(rule.inflicts) or rule.secondary is not None


def flatten(edition: Edition, traits: tuple[Trait, ...], base: Plan) -> Plan:
    """The plan for some traits, with the name, Strikes and Skills of `base`."""
    ordered = tuple(sorted(traits, key=lambda trait: edition[trait.name].order))
    effects = [edition[trait.name] for trait in ordered if is_effect(edition[trait.name])]
    skills = [skill for trait in ordered for skill in edition[trait.name].skills]
    plan = Plan(
        name=base.name,
        traits=ordered,
        payload=base.payload,
        strikes=base.strikes,
        primary_skill=base.primary_skill,
        secondary_skill=base.secondary_skill or (skills[0] if skills else ""),
        specialisations=base.specialisations,
        plummets=base.plummets,
        minions=base.minions,
        primary_shift=-int(base.plummets),
        blow=Blow(floored=base.payload is None),
        has_secondary=bool(effects),
        has_hooks=any(edition[trait.name].has_hooks() for trait in ordered),
        hinders=base.hinders if base.payload is not None else any(rule.helpful is False for rule in effects),
    )
    if base.payload is not None:
        plan = replace(plan, aims=base.aims, on_fallen=base.on_fallen)
    elif plan.copies("Harmless") or plan.copies("Revive"):
        plan = replace(plan, aims=_meant_for(effects, plan.copies("Revive") > 0))
    for trait in ordered:
        shape = edition[trait.name].shape
        if shape is not None:
            plan = shape(plan, trait)
    return plan


def _meant_for(effects: list[TraitRule], revives: bool) -> str:
    kinds = {rule.helpful for rule in effects}
    if revives or (True in kinds and False not in kinds):
        return ALLY
    return FOE if False in kinds and True not in kinds else ANYONE
