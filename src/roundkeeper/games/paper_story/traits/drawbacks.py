"""Traits that make the user pay in some other way than FP."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import attempt, pool, settle
from roundkeeper.games.paper_story.damage import UNPREVENTABLE, deal
from roundkeeper.games.paper_story.lines import teammates
from roundkeeper.games.paper_story.opposition import against_targets
from roundkeeper.games.paper_story.records import Dose, Plan, Technique, Trait
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import give
from roundkeeper.games.paper_story.terms import COOLING, EXHAUSTED, divide
from roundkeeper.games.paper_story.topics import DETAIL, SECONDARY
from roundkeeper.games.paper_story.trait_rule import (
    ANY_NUMBER,
    COOLS,
    IDLES,
    LIMITS,
    MOVES_HP,
    PAYS,
    SETTLED_FIRST,
    SHIFTS_GRADES,
    UNNAMEABLE,
    USUALLY_BARE,
    TraitRule,
    always,
    named_in,
)
from roundkeeper.games.paper_story.uses import UNROLLED, Use

_CONDITION: Final = Topic("conditional", "Conditional traits", "S44", judged=True)
_SITUATION: Final = Topic("situational", "Situational Techniques", "S44", judged=True)
_NOT_NOW: Final = Event("S44", "The GM rules that {0} cannot use {1} now.")
_TEAM_FAILS: Final = Event("S44", "The team does not come together, and {0} fails.")
_BLOWBACK: Final = Event("S44", "{0} is caught in the Blowback.")


def _alternative(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, currency=trait.words[0])


def _blowback(story: Story, table: Table, use: Use, trait: Trait) -> None:
    blow_back(story, table, use, max([hit.raw_landed for hit in use.hits], default=0))


def blow_back(story: Story, table: Table, use: Use, raw: int) -> None:
    user = story.fighters[use.user]
    if raw > 0 and user.standing():
        table.say(_BLOWBACK, user)
        deal(story, table, None, user, divide(raw, 2), UNPREVENTABLE)


def _conditional(story: Story, table: Table, use: Use, trait: Trait) -> None:
    options = [Option("yes", "It applies", "S44"), Option("no", "It does not", "S44")]
    when = f" ({trait.words[0]})" if trait.words else ""
    prompt = f"Is the condition met for {', '.join(named_in(trait))} in {use.plan.name}{when}?"
    if table.ask(Choice(None, _CONDITION, prompt, options)).action == "no":
        use.dropped = (*use.dropped, *named_in(trait))


def gm_allows(table: Table, user: Fighter, technique: Technique, trait: Trait) -> bool:
    options = [Option("yes", "Allow", "S44"), Option("no", "Refuse", "S44")]
    prompt = f"Can {user.name} use {technique.name} now ({', '.join(trait.words) or trait.name})?"
    allowed = table.ask(Choice(None, _SITUATION, prompt, options)).action == "yes"
    if not allowed:
        table.say(_NOT_NOW, user, technique.name)
    return allowed


def _lacking(trait: Trait, name: str) -> int:
    return sum([inner.copies for inner in trait.slots[0] if inner.name == name])


def cool_down(story: Story, table: Table, use: Use, trait: Trait) -> None:
    give(story, table, story.fighters[use.user], Dose(COOLING, about=use.plan.name), 1, trait.copies)


def _delayed(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, delay=plan.delay + trait.copies)


def _exhaust(story: Story, table: Table, use: Use, trait: Trait) -> None:
    give(story, table, story.fighters[use.user], Dose(EXHAUSTED), 1, trait.copies)


def _penalty(story: Story, table: Table, use: Use, trait: Trait) -> None:
    for dose in trait.doses:
        give(story, table, story.fighters[use.user], dose, dose.level, dose.turns, use.aim)


def _side_effect(story: Story, table: Table, use: Use, trait: Trait) -> None:
    camp = story.fighters[use.user].camp
    for who in [story.fighters[hit.target] for hit in use.hits]:
        for dose in trait.doses if who.camp != camp else ():
            give(story, table, who, dose, dose.level, dose.turns)


def _shape_team(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, team=plan.team + trait.copies)


def _team(story: Story, table: Table, use: Use, trait: Trait) -> None:
    user, skill = story.fighters[use.user], use.plan.secondary_skill
    able = sorted(teammates(story, user), key=lambda ally: -pool(story, ally, skill))
    slots = [Slot(ally.id, ally.name, 1) for ally in able]
    option = Option("team", "Team up", "S44", allotment=Allotment(trait.copies, slots, "S44"))
    named = table.ask(
        Choice(user, DETAIL, "Who joins in? The most skilled fill any place left.", [option])
    ).shares
    team = [user, *sorted(able, key=lambda ally: ally.id not in named)[: trait.copies]]
    rolls = table.each(team, lambda who: attempt(story, table, who, _team_roll(story, who, use)))
    lender = max(rolls[1:], key=lambda roll: roll.grade, default=rolls[0])
    best = lender if lender.grade > rolls[0].grade else rolls[0]
    for index, roll in enumerate(rolls):
        roll.banks = roll.banks and (roll is best or roll is lender)
        settle(table, team[index], roll)
    if len(team) <= trait.copies or not all(roll.passed for roll in rolls):
        use.stopped = True
        table.say(_TEAM_FAILS, use.plan.name)
    use.lent, use.second = lender.grade + lender.harder, best.grade


def _team_roll(story: Story, who: Fighter, use: Use) -> Roll:
    roll = Roll(use.plan.secondary_skill, SECONDARY, 1, -use.plan.secondary_shift)
    roll.alone, roll.given = False, use.given_secondary if who.id == use.user else UNROLLED
    return against_targets(story, who, use, roll)


def _statuses(name: str, text: str, takes: str, default: str) -> TraitRule:
    return TraitRule(name, -2, text, cap=3, takes=takes, default=default)


RULES: Final[tuple[TraitRule, ...]] = (
    TraitRule(
        "Alternative",
        2,
        "Paid in HP, SP or 5 Coins for each FP, which it cannot then regain.",
        takes="choice",
        choices=("HP", "SP", "Coins"),
        default="HP",
        roles=(PAYS, SETTLED_FIRST, UNNAMEABLE),
        aliases=("Alt-Cost",),
        shape=_alternative,
    ),
    TraitRule(
        "Blowback",
        -4,
        "The user loses half the Raw Damage, and takes the secondary effects.",
        needs_strikes=True,
        roles=(MOVES_HP,),
        worth=60,
        shares=always,
        aftermath=_blowback,
    ),
    TraitRule(
        "Conditional",
        -1,
        "X positive traits work only when the GM says that their condition is met.",
        cap=ANY_NUMBER,
        takes="traits",
        roles=(LIMITS,),
        before=_conditional,
    ),
    TraitRule("Cooldown", -1, "Unusable for X turns afterwards.", cap=5, roles=(COOLS,), toll=cool_down),
    TraitRule("Delayed", -2, "Lands at the end of the round, X rounds on.", cap=5, worth=60, shape=_delayed),
    TraitRule(
        "Exhausting", -4, "No actions for X turns afterwards.", cap=ANY_NUMBER, roles=(IDLES,), toll=_exhaust
    ),
    TraitRule(
        "Lacking",
        -1,
        "One trait needs X more Grades.",
        cap=ANY_NUMBER,
        roles=(SHIFTS_GRADES,),
        priced="lacking",
        takes="traits",
        handicap=_lacking,
    ),
    replace(
        _statuses("Penalty", "The user then takes preset bad Statuses.", "bad statuses", "Disoriented"),
        worth=75,
        toll=_penalty,
    ),
    replace(
        _statuses(
            "Side-Effect", "Targeted enemies first gain preset Statuses.", "good statuses", "Boosted (Attack)"
        ),
        before=_side_effect,
    ),
    TraitRule(
        "Situational",
        -2,
        "Barred in one situation, or usable only in one. The GM says when.",
        priced="situational",
        takes="text",
        roles=(SETTLED_FIRST, USUALLY_BARE),
        permits=gm_allows,
    ),
    TraitRule(
        "Team",
        -2,
        "X allies roll the Secondary Check too, and one miss fails it.",
        cap=ANY_NUMBER,
        skills=("Coordination", "Cheer"),
        order=1,
        shape=_shape_team,
        before=_team,
    ),
)
