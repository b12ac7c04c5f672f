"""The Secondary Check, and the effects that hang on it."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import recovery, statuses
from roundkeeper.games.paper_story.checks import attempt, settle
from roundkeeper.games.paper_story.edition import StoryEdition, edition_of
from roundkeeper.games.paper_story.effects import apply_dose, elements_of, plain_dose, standard_effect
from roundkeeper.games.paper_story.opposition import against_targets
from roundkeeper.games.paper_story.plans import flatten, is_effect
from roundkeeper.games.paper_story.power import least_result
from roundkeeper.games.paper_story.records import Extra, Plan, Trait
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.topics import SECONDARY
from roundkeeper.games.paper_story.trait_rule import GIVES_FP, SUMMONS, named_in
from roundkeeper.games.paper_story.uses import UNROLLED, Use

_TAKES_EFFECT: Final = Event("S39", "{1} takes effect.", success=True)
_NO_EFFECT: Final = Event("S39", "{1} has no{2} effect.")


def handicap(edition: StoryEdition, plan: Plan, name: str) -> int:
    """The extra Grades that one trait needs."""
    grades = 0
    for trait in plan.traits:
        hook = edition[trait.name].handicap if trait.slots else None
        if hook is not None:
            grades += hook(trait, name)
    return grades


def top_secondary(edition: StoryEdition, plan: Plan) -> int:
    """The Secondary result at which every effect that has a limit has reached it."""
    tops = [
        edition[trait.name].top_result(trait) + handicap(edition, plan, trait.name)
        for trait in plan.traits
        if is_effect(edition[trait.name])
    ]
    return max(1, max(tops, default=1) - plan.empower)


def least_secondary(edition: StoryEdition, plan: Plan) -> int:
    return top_secondary(edition, plan) if plan.commits_secondary else 1


def names_others(plan: Plan) -> bool:
    return any(len(trait.slots) > 0 for trait in plan.traits)


def fallen_short(story: Story, use: Use, secondary: bool) -> list[str]:
    """The traits that one of the two checks fell short of. Secondary effects are weakened instead."""
    edition, plan = edition_of(story), use.plan
    spare = use.second - 1 if secondary else use.grade - least_result(plan)
    return [
        name
        for trait in plan.traits
        if edition[trait.name].handicap is not None
        for name in named_in(trait)
        if not is_effect(edition[name])
        and (plan.harmless or edition[name].with_secondary) == secondary
        and spare < handicap(edition, plan, name)
    ]


def roll_secondary(story: Story, table: Table, user: Fighter, use: Use) -> None:
    if use.second != UNROLLED:
        return
    edition, plan = edition_of(story), use.plan
    need = least_secondary(edition, plan)
    roll = against_targets(
        story, user, use, Roll(plan.secondary_skill, SECONDARY, need, -plan.secondary_shift)
    )
    roll.takes_magic, roll.given = not edition.count(plan.traits, GIVES_FP), use.given_secondary
    if user.is_player() or user.minion_grade:
        harder = roll.harder
        attempt(story, table, user, roll)
        use.second = roll.grade if roll.passed else 0
        # Any other parts of the Technique share this roll, each with its own extra Grades needed.
        use.given_secondary = max(0, roll.grade + harder)
        if roll.earned:
            edition.spend_earnings(story, table, user, use, roll, 0)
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


def _finds_others(edition: StoryEdition, plan: Plan) -> bool:
    """Whether its effects can reach somebody although its Strikes reached nobody."""
    rules = [edition[trait.name] for trait in plan.traits]
    return any(
        rule.redirects is not None or rule.shares is not None or SUMMONS in rule.roles for rule in rules
    )


def apply_secondary(story: Story, table: Table, user: Fighter, use: Use) -> None:
    plan, edition = use.plan, edition_of(story)
    if plan.has_secondary and (_reached(story, use) or _finds_others(edition, plan)):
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
    for extra in use.extras:
        people = _reached(story, use) if extra.on_targets else []
        for who in _with_user(people, user) if extra.on_user else people:
            _apply_extra(story, table, use, extra, who)


def _apply_extra(story: Story, table: Table, use: Use, extra: Extra, who: Fighter) -> None:
    if extra.kind == "status":
        apply_dose(story, table, use, who, extra.dose, 1, 1)
    elif extra.kind == "end":
        named = statuses.dose_name(extra.dose)
        for status in [one for one in who.statuses if statuses.dose_name(one.dose) == named]:
            statuses.end(story, table, who, status)
    else:
        (recovery.heal if extra.kind == "HP" else recovery.restore)(table, who, 1)


def _apply_effects(story: Story, table: Table, user: Fighter, use: Use) -> None:
    edition = edition_of(story)
    lost = fallen_short(story, use, secondary=True) if names_others(use.plan) else None
    if lost:
        kept = tuple([trait for trait in use.plan.traits if trait.name not in lost])
        was_area, use.plan = use.plan.area, flatten(edition, kept, use.plan)
        if was_area and not use.plan.area:
            use.hits = [hit for hit in use.hits if hit.target == use.aim]
    for trait in use.plan.traits:
        rule = edition[trait.name]
        grades = use.second - handicap(edition, use.plan, trait.name) if is_effect(rule) else 0
        if grades < 1:
            continue
        targets = _recipients(story, table, user, use, trait)
        level = rule.level(trait, grades + use.plan.empower)
        if rule.secondary is not None:
            rule.secondary(story, table, use, trait, targets, level)
        else:
            about = trait.words[0] if trait.words else ""
            dose = plain_dose(rule.inflicts, about, elements_of(edition, use.plan.traits))
            standard_effect(story, table, use, trait, targets, level, dose)
        if rule.inflicts:
            use.extra_level = use.extra_turns = 0


def _recipients(story: Story, table: Table, user: Fighter, use: Use, effect: Trait) -> list[Fighter]:
    edition, targets, shared = edition_of(story), _reached(story, use), False
    for trait in use.plan.traits:
        rule = edition[trait.name]
        if rule.redirects is not None:
            targets = rule.redirects(story, table, use, trait, effect, targets)
        if rule.shares is not None and not shared:
            shared = rule.shares(story, table, use, effect)
    return _with_user(targets, user) if shared else targets


def _with_user(people: list[Fighter], user: Fighter) -> list[Fighter]:
    return [*people, user] if user.standing() and not any(who is user for who in people) else people
