"""The Secondary Check, and the effects that hang on it."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import Roll, attempt, settle
from roundkeeper.games.paper_story.edition import StoryEdition, edition_of
from roundkeeper.games.paper_story.effects import apply_dose, elements_of, plain_dose, standard_effect
from roundkeeper.games.paper_story.exceptional import spend_earnings
from roundkeeper.games.paper_story.lines import reach_refusal
from roundkeeper.games.paper_story.opposition import against_targets
from roundkeeper.games.paper_story.plans import flatten, is_effect
from roundkeeper.games.paper_story.power import least_result
from roundkeeper.games.paper_story.records import Plan, Trait
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.topics import DETAIL, SECONDARY
from roundkeeper.games.paper_story.trait_rule import TraitRule, named_in
from roundkeeper.games.paper_story.uses import UNROLLED, Use

_TAKES_EFFECT: Final = Event("S39", "{1} takes effect.", success=True)
_NO_EFFECT: Final = Event("S39", "{1} has no{2} effect.")


def handicap(plan: Plan, name: str) -> int:
    """The extra Grades that Lacking asks for one trait."""
    grades = 0
    for trait in plan.traits:
        if trait.name == "Lacking":
            grades += sum(inner.copies for inner in trait.slots[0] if inner.name == name)
    return grades


def top_secondary(edition: StoryEdition, plan: Plan) -> int:
    """The Secondary result at which every effect that has a limit has reached it."""
    tops = [
        edition[trait.name].levels * trait.copies + handicap(plan, trait.name)
        for trait in plan.traits
        if is_effect(edition[trait.name])
    ]
    return max(1, max(tops, default=1) - plan.empower)


def least_secondary(edition: StoryEdition, plan: Plan) -> int:
    return top_secondary(edition, plan) if plan.commits_secondary else 1


def lacking_in(story: Story, use: Use, secondary: bool) -> list[str]:
    """The traits that one of the two checks fell short of. Secondary effects are weakened instead."""
    edition, plan = edition_of(story), use.plan
    spare = use.second - 1 if secondary else use.grade - least_result(plan)
    return [
        name
        for trait in plan.traits
        if trait.name == "Lacking"
        for name in named_in(trait)
        if not is_effect(edition[name])
        and (plan.harmless or edition[name].with_secondary) == secondary
        and spare < handicap(plan, name)
    ]


def roll_secondary(story: Story, table: Table, user: Fighter, use: Use) -> None:
    if use.second != UNROLLED:
        return
    plan = use.plan
    need = least_secondary(edition_of(story), plan)
    roll = against_targets(
        story, user, use, Roll(plan.secondary_skill, SECONDARY, need, -plan.secondary_shift)
    )
    roll.takes_magic = not plan.copies("Flowery")
    if user.is_player() or user.minion_grade:
        attempt(story, table, user, roll)
        use.second = roll.grade if roll.passed else 0
        spend_earnings(table, user, use, roll, 0)
        settle(table, user, roll)
    else:  # An enemy that was handed a Counter: its actions simply work.
        use.second = need


def _reached(story: Story, use: Use) -> list[Fighter]:
    people = []
    for hit in use.hits:
        who = story.fighters[hit.target]
        if hit.landed and hit.takes_effects and (who.standing() or (use.plan.on_fallen and who.in_line())):
            people.append(who)
    return people


def _also_on_user(plan: Plan) -> bool:
    return plan.copies("Shared") + plan.copies("Blowback") > 0


def apply_secondary(story: Story, table: Table, user: Fighter, use: Use) -> None:
    plan, edition = use.plan, edition_of(story)
    anyone = _reached(story, use) or _also_on_user(plan) or plan.copies("Split") or plan.copies("Minion")
    if plan.has_secondary and anyone:
        roll_secondary(story, table, user, use)
        if use.second < least_secondary(edition, plan):
            table.say(_NO_EFFECT, user, plan.name, "" if plan.harmless else " further")
        else:
            if plan.harmless:
                table.say(_TAKES_EFFECT, user, plan.name)
            _apply_effects(story, table, user, use)
    for dose in use.extra_doses:
        for who in _reached(story, use):
            apply_dose(story, table, use, who, dose, 1, 1)


def _apply_effects(story: Story, table: Table, user: Fighter, use: Use) -> None:
    edition = edition_of(story)
    lost = lacking_in(story, use, secondary=True) if use.plan.copies("Lacking") else None
    if lost:
        kept = tuple([trait for trait in use.plan.traits if trait.name not in lost])
        was_area, use.plan = use.plan.area, flatten(edition, kept, use.plan)
        if was_area and not use.plan.area:
            use.hits = [hit for hit in use.hits if hit.target == use.aim]
    for trait in use.plan.traits:
        rule = edition[trait.name]
        grades = use.second - handicap(use.plan, trait.name) if is_effect(rule) else 0
        if grades < 1:
            continue
        targets = _recipients(story, table, user, use, trait, rule)
        level = rule.level(trait, grades + use.plan.empower)
        if rule.secondary is not None:
            rule.secondary(story, table, use, trait, targets, level)
        else:
            dose = plain_dose(
                rule.inflicts, trait.words[0] if trait.words else "", elements_of(use.plan.traits)
            )
            standard_effect(story, table, use, trait, targets, level, dose)
        if rule.inflicts:
            use.extra_level = use.extra_turns = 0


def _recipients(
    story: Story, table: Table, user: Fighter, use: Use, trait: Trait, rule: TraitRule
) -> list[Fighter]:
    targets = _reached(story, use)
    for split in use.plan.traits:
        if split.name == "Split" and trait.name in named_in(split):
            targets = [user] if split.words else _ask_recipient(story, table, user, use, trait, rule, targets)
    if _also_on_user(use.plan) and user.standing() and not any(who is user for who in targets):
        targets.append(user)
    return targets


def _ask_recipient(
    story: Story, table: Table, user: Fighter, use: Use, trait: Trait, rule: TraitRule, targets: list[Fighter]
) -> list[Fighter]:
    gently = replace(use.plan, harmless=True, hinders=False)
    others = [
        who
        for who in story.everyone()
        if who.standing() and who is not user and reach_refusal(story, user, gently, who) is None
    ]
    options = [
        Option("same", "The same targets", "S42"),
        Option("to", "Give it to", "S42", user.id, user.name),
    ]
    options += [Option("to", "Give it to", "S42", who.id, who.name) for who in others]
    usual = options[1 if rule.helpful else 0].move()
    move = table.ask(Choice(user, DETAIL, f"Who gets the {trait.name}?", options, usual))
    return [story.fighters[move.target]] if move.target else targets
