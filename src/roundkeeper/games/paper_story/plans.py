"""The flattening of a Technique's traits into a plan."""

from dataclasses import replace

from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.records import ALLY, ANYONE, FOE, Blow, Plan, Trait
from roundkeeper.games.paper_story.trait_rule import TraitRule


def is_effect(rule: TraitRule) -> bool:
    """Whether the trait is a secondary effect."""
    return bool(rule.inflicts) or rule.secondary is not None


def flatten(edition: StoryEdition, traits: tuple[Trait, ...], base: Plan) -> Plan:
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
