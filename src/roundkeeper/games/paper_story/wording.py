"""Techniques, Items and traits put into words."""

from typing import Final

from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story.edition import StoryEdition, edition_of
from roundkeeper.games.paper_story.plans import flatten, is_effect
from roundkeeper.games.paper_story.power import least_result, top_result
from roundkeeper.games.paper_story.records import (
    ENDLESS,
    FOE,
    MELEE,
    Dose,
    Payload,
    Placing,
    Plan,
    Technique,
    Trait,
)
from roundkeeper.games.paper_story.secondary import handicap, least_secondary, top_secondary
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import dose_name
from roundkeeper.games.paper_story.strikes import raw_damage
from roundkeeper.games.paper_story.terms import AFFECTED, grade_name
from roundkeeper.games.paper_story.trait_rule import COOLS, FALLS_OFF, SEVERAL
from roundkeeper.games.paper_story.uses import Hit, Use

_SHOWN_OF_ENDLESS: Final = 4


def dose_text(dose: Dose) -> str:
    lasting = f"for {counted(dose.turns, 'turn')}"
    return (
        f"lasts {counted(dose.turns, 'turn')}"
        if dose.name == AFFECTED
        else f"{dose_name(dose)} ({dose.level}) {lasting}"
    )


def trait_text(trait: Trait) -> str:
    """As it was written."""
    slots = [[trait_text(inner) for inner in slot] for slot in trait.slots]
    for index, placing in enumerate(trait.placings):
        slots[index] += _placing_words(placing)
    slotted = " | ".join([", ".join(slot) for slot in slots])
    inside = ", ".join([part for part in (slotted, *trait.words, *map(dose_text, trait.doses)) if part])
    return trait.name + (f" ({inside})" if inside else "") + (f" x{trait.copies}" if trait.copies > 1 else "")


def _placing_words(placing: Placing) -> list[str]:
    return [*[f"Strike {place + 1}" for place in placing.strikes], *(["first"] if placing.first else [])]


def payload_text(story: Story, who: Fighter, plan: Plan, payload: Payload) -> str:
    manner = [*(["Piercing"] if plan.blow.piercing else []), *plan.blow.tags]
    strikes = "+".join([str(max(0, raw)) for raw in raw_damage(story, who, Use(who.id, plan))])
    parts = [" ".join([strikes, *manner, "damage"])] if strikes else []
    parts += ["revives"] if payload.revives else []
    parts += [f"+{amount} {unit}" for amount, unit in ((payload.hp, "HP"), (payload.fp, "FP")) if amount]
    parts += ["cures"] if payload.cures else []
    parts += [dose_text(dose) for dose in payload.doses]
    parts += [] if payload.power_up is None else [f"Power-Up: {payload.power_up.name}"]
    parts += ["several targets"] if plan.area else []
    if plan.aims == FOE and not payload.item and plan.reach != MELEE and not plan.area:
        parts.append(plan.reach)
    cooldown = edition_of(story).count(plan.traits, COOLS)
    parts += [f"cooldown {cooldown}"] if cooldown else []
    return ", ".join([*parts, *[words for words in (payload.note, payload.text) if words]])


def primary_ladder(story: Story, who: Fighter, plan: Plan) -> list[tuple[str, str]]:
    """The damage at each Grade of the Primary Check, before the target's defences."""
    if plan.harmless:
        return []
    edition, least = edition_of(story), least_result(plan)
    lacking = [
        trait
        for trait in plan.traits
        if handicap(edition, plan, trait.name) and not is_effect(edition[trait.name])
    ]
    scaling = _SHOWN_OF_ENDLESS - 1 if plan.scaling == ENDLESS else plan.scaling
    top = least + _SHOWN_OF_ENDLESS - 1 if plan.open_ended else top_result(plan) + scaling
    top = max([top, *[least + handicap(edition, plan, trait.name) for trait in lacking]])
    rungs = []
    for grade in range(max(least, plan.primary_shift), max(top, plan.primary_shift) + 1):
        short = [trait for trait in lacking if grade - least < handicap(edition, plan, trait.name)]
        now = (
            flatten(edition, tuple([one for one in plan.traits if one not in short]), plan) if short else plan
        )
        several = now.area or edition.count(now.traits, SEVERAL) > 0
        raws = raw_damage(
            story, who, Use(who.id, now, hits=[Hit(), Hit()] if several else [Hit()], grade=grade)
        )
        rolled = grade - plan.primary_shift
        texts = [_damage_text(edition, now, raws, grade)]
        for part in now.parts:
            hits = [Hit(), Hit()] if part.area or edition.count(part.traits, SEVERAL) else [Hit()]
            raws = raw_damage(story, who, Use(who.id, part, hits=hits, grade=grade + part.primary_shift))
            texts.append(_damage_text(edition, part, raws, grade))
        rungs.append(
            (grade_name(rolled) if rolled else "Auto", " and ".join([one for one in texts if one]) or "0")
        )
    return rungs


def _damage_text(edition: StoryEdition, plan: Plan, raws: list[int], grade: int) -> str:
    rules = [edition[trait.name] for trait in plan.traits]
    steps = max([edition.count((trait,), FALLS_OFF) for trait in plan.traits], default=0) if raws else 0
    least = int(plan.blow.floored)
    each = [
        [edition.fall_off(raw, step) if step else max(least, raw) for raw in raws]
        for step in range(steps + 1)
    ]
    text = "/".join(["+".join([str(raw) for raw in strikes]) for strikes in each])
    reached = [rule.reaches(grade) for rule in rules if rule.reaches is not None]
    return f"{text} to {counted(reached[0], 'target')}" if reached and text else text


def secondary_ladder(story: Story, plan: Plan) -> list[tuple[str, str]]:
    """The effects at each Grade of the Secondary Check, with those of any Split slots."""
    edition = edition_of(story)
    ladders = [
        ladder for ladder in [_effects_by_grade(edition, one) for one in (plan, *plan.parts)] if ladder
    ]
    rungs = []
    for grade in sorted({grade for ladder in ladders for grade in ladder}):
        texts = [ladder[min(grade, max(ladder))] for ladder in ladders if grade >= min(ladder)]
        rungs.append((grade_name(grade), ", ".join([text for text in texts if text])))
    return rungs


def _effects_by_grade(edition: StoryEdition, plan: Plan) -> dict[int, str]:
    effects = [trait for trait in plan.traits if is_effect(edition[trait.name])]
    endless = any(not edition[trait.name].levels for trait in effects)
    top = max(top_secondary(edition, plan), _SHOWN_OF_ENDLESS if endless else 1)
    rungs = {}
    for result in range(least_secondary(edition, plan), top + 1) if effects else range(0):
        parts = []
        for trait in effects:
            rule, grades = edition[trait.name], result - handicap(edition, plan, trait.name)
            level, turns = rule.level(trait, grades + plan.empower), max(1, trait.copies + plan.lengthen)
            about = trait.words[0] if trait.words else ""
            if grades > 0:
                gives = rule.gives.format(level, counted(turns, "turn"), about, s="" if level == 1 else "s")
                gives += f" with numbers of {level}" * any(one.amount or one.doses for one in trait.quirks)
                parts.append(dose_text(Dose(rule.inflicts, level, turns, about)) if rule.inflicts else gives)
        gradually = f", in {plan.drip} shares" if plan.drip and parts else ""
        rungs[result - plan.secondary_shift] = ", ".join(parts) + gradually
    return rungs


def summary(story: Story, who: Fighter, technique: Technique) -> str:
    """One line for a button."""
    plan = technique.plan
    if plan.payload is not None:
        named = f"{plan.name}: " if plan.name != technique.name else ""
        return named + payload_text(story, who, plan, plan.payload)
    rungs = ", ".join([f"{grade} {text}" for grade, text in primary_ladder(story, who, plan)[:3]])
    effects = [f"up to {text}" for _, text in secondary_ladder(story, plan)[-1:]]
    return "; ".join([*([f"damage: {rungs}"] if rungs else []), *effects])
