"""The flattening of a Technique's traits into a plan."""

from dataclasses import replace

from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.records import ALLY, ANYONE, FOE, Placing, Plan, Trait
from roundkeeper.games.paper_story.trait_rule import APPROACH, NO_STRIKES, REVIVES, TARGET, TraitRule


def is_effect(rule: TraitRule) -> bool:
    """Whether the trait is a secondary effect."""
    return bool(rule.inflicts) or rule.secondary is not None


def is_aiming(rule: TraitRule) -> bool:
    return APPROACH in rule.families or TARGET in rule.families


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
        source=base.source,
        power=sum([edition[trait.name].power * trait.copies for trait in ordered]),
        primary_shift=-int(base.plummets),
        has_secondary=bool(effects),
        has_hooks=any(edition[trait.name].has_hooks() for trait in ordered),
        hinders=base.hinders if base.payload is not None else any(rule.helpful is False for rule in effects),
    )
    revives = edition.count(ordered, REVIVES) > 0
    if base.payload is not None:
        plan = replace(plan, aims=base.aims, on_fallen=base.on_fallen)
    elif revives or edition.count(ordered, NO_STRIKES):
        plan = replace(plan, aims=_meant_for(effects, revives))
    for trait in ordered:
        shape = edition[trait.name].shape
        if shape is not None:
            plan = shape(plan, trait)
    plan = edition.finish_plan(plan)
    for trait in ordered:
        for index, placing in enumerate(trait.placings):
            part = _part(edition, plan, trait.slots[index], placing)
            plan = replace(plan, parts=(*plan.parts, part), omits=plan.omits + placing.strikes)
    return plan


def _meant_for(effects: list[TraitRule], revives: bool) -> str:
    kinds = {rule.helpful for rule in effects}
    if revives or (True in kinds and False not in kinds):
        return ALLY
    return FOE if False in kinds and True not in kinds else ANYONE


def _part(edition: StoryEdition, main: Plan, slot: tuple[Trait, ...], placing: Placing) -> Plan:
    """It aims as the main part does unless it says otherwise, and has only the Strikes given to it."""
    traits = list(slot)
    if not any(is_aiming(edition[trait.name]) for trait in slot):
        traits += [
            one for one in main.traits if is_aiming(edition[one.name]) and not is_effect(edition[one.name])
        ]
    if not placing.strikes:
        traits = [trait for trait in traits if not edition[trait.name].needs_strikes] + [Trait("Harmless")]
    part = flatten(edition, tuple(traits), replace(main, plummets=False))
    others = [place for place in range(max(1, len(main.strikes))) if place not in placing.strikes]
    return replace(
        part,
        power=part.power + main.power,
        scaling=max(part.scaling, main.scaling),
        early=placing.first,
        omits=tuple(others),
    )


def side_by_side(edition: StoryEdition, own: list[Trait], added: list[Trait]) -> list[Trait]:
    return own + added


def within_caps(edition: StoryEdition, own: list[Trait], added: list[Trait]) -> list[Trait]:
    """Added copies join the Technique's own up to their cap (S105), and negative ones take some away."""
    traits = list(own)
    for new in added:
        rule = edition[new.name]
        alike = [at for at, old in enumerate(traits) if replace(old, copies=new.copies) == new]
        if rule.takes == "elements":
            traits = _with_elements(traits, new)
        elif alike:
            old = traits[alike[0]]
            traits[alike[0]] = replace(old, copies=min(max(old.copies, rule.cap), old.copies + new.copies))
        else:
            held = sum([old.copies for old in traits if old.name == new.name])
            traits.append(replace(new, copies=min(new.copies, rule.cap - held)))
    return [trait for trait in traits if trait.copies > 0]


def _with_elements(traits: list[Trait], change: Trait) -> list[Trait]:
    words = [word for trait in traits if trait.name == change.name for word in trait.words]
    words = [word for word in words if word not in change.words] + list(
        change.words if change.copies > 0 else ()
    )
    return [*[one for one in traits if one.name != change.name], Trait(change.name, len(words), tuple(words))]
