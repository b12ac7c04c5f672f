"""Traits that give a Status, and those that change how much of one."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import terms
from roundkeeper.games.paper_story.edition import rule_of
from roundkeeper.games.paper_story.effects import apply_dose, standard_effect
from roundkeeper.games.paper_story.lines import reach_refusal, run_away
from roundkeeper.games.paper_story.personal_traits import matching
from roundkeeper.games.paper_story.records import Dose, Plan, Trait
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.topics import DETAIL, FEAR
from roundkeeper.games.paper_story.trait_rule import (
    ANY_NUMBER,
    BMT,
    RETIMES,
    TEACHES,
    UNNAMEABLE,
    USUALLY_BARE,
    TraitRule,
    always,
    named_in,
)
from roundkeeper.games.paper_story.uses import Use

_BOOST_SKILLS: Final[dict[str, tuple[str, ...]]] = {
    "Attack": ("Athletics", "Coordination"),
    "Defense": ("Guard",),
    "Dodge": ("Trickery",),
}
_TUTORED_ENEMY: Final = Topic("tutored", "A Tutored enemy", "S67", judged=True)
_RUNS: Final = Event("S42", "{0} runs from the fight.")


def _row(name: str, fp: int, status: str, skills: tuple[str, ...], levels: int = 1) -> TraitRule:
    text = f"{status} for X turns, at a level of up to {'2X' if levels == 2 else 'X'}."
    helpful = status in terms.GOOD_STATUSES
    return TraitRule(
        name, fp, text, cap=ANY_NUMBER, skills=skills, inflicts=status, levels=levels, helpful=helpful
    )


def _fear(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    for who in targets:
        if who.is_player() and who.standing() and matching(who, "Immune", ("Fear",)) is None:
            options = [Option("stay", "Stay, and be Stunned", "S42"), Option("run", "Leave the fight", "S42")]
            if table.ask(Choice(who, FEAR, f"{who.name} is frightened.", options)).action == "run":
                table.say(_RUNS, who)
                run_away(story, who)
        standard_effect(story, table, use, trait, [who], level, Dose(terms.STUNNED, tags=("Fear",)))


def _provoke(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    user = story.fighters[use.user]
    marks = [who for who in (user, *story.allies(user)) if who.standing()]
    if targets and marks:
        options = [Option("at", "Provoke at", "S42", who.id, who.name) for who in marks]
        mark = table.ask(Choice(user, DETAIL, "Whom must they attack?", options)).target
        standard_effect(story, table, use, trait, targets, level, Dose(terms.PROVOKED), mark)


def _secure(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    for who in targets:
        apply_dose(story, table, use, who, Dose(terms.SECURE), 1, max(1, 1 + use.plan.lengthen))


def _tutor(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    lesson = Dose(terms.TUTORED, taught=trait.slots[0], burdens=trait.slots[1])
    standard_effect(story, table, use, trait, targets, level, lesson)
    for who in targets:
        if who.side != PARTY and who.level(terms.TUTORED):
            taught = ", ".join(named_in(trait))
            leave_to_gm(table, _TUTORED_ENEMY, f"{who.name} is Tutored in {taught}. What does that do to it?")


def _boost_skills(trait: Trait) -> tuple[str, ...]:
    ability = trait.words[0]
    return _BOOST_SKILLS.get(ability, (ability,) if ability in terms.STAT_OF else ())


def _tutor_skills(trait: Trait) -> tuple[str, ...]:
    """Cheer needs a gift to teach, and Bully allows none."""
    return ("Cheer",) if trait.slots[0] else ("Bully",)


def _split(
    story: Story, table: Table, use: Use, split: Trait, effect: Trait, targets: list[Fighter]
) -> list[Fighter]:
    user = story.fighters[use.user]
    if effect.name not in named_in(split):
        return targets
    if split.words:
        return [user]
    gently = replace(use.plan, harmless=True, hinders=False)
    others = [
        who
        for who in story.everyone()
        if who.standing() and who is not user and reach_refusal(story, user, gently, who) is None
    ]
    options = [Option("same", "The same targets", "S42")]
    options += [Option("to", "Give it to", "S42", who.id, who.name) for who in (user, *others)]
    usual = options[1 if rule_of(story, effect).helpful else 0].move()
    move = table.ask(Choice(user, DETAIL, f"Who gets the {effect.name}?", options, usual))
    return [story.fighters[move.target]] if move.target else targets


def _empower(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, empower=plan.empower + trait.copies)


def _lengthen(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, lengthen=plan.lengthen + trait.copies)


def _shorten(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, lengthen=plan.lengthen - trait.copies)


def _modifier(name: str, fp: int, text: str) -> TraitRule:
    return TraitRule(name, fp, text, cap=ANY_NUMBER, with_secondary=True)


RULES: Final[tuple[TraitRule, ...]] = (
    replace(
        _row("Boost", 2, terms.BOOSTED, ("Cheer", "Magic")),
        takes="ability",
        default="Attack",
        more_skills=_boost_skills,
    ),
    replace(_row("Weaken", 2, terms.WEAKENED, BMT), takes="ability", default="Attack"),
    replace(_row("Disarm", 1, terms.DISARMED, BMT), takes="tag", default="Melee"),
    _row("Charm", 2, terms.CHARMED, ("Magic", "Persuade", "Trickery")),
    _row("Confuse", 1, terms.CONFUSED, BMT),
    _row("Daze", 1, terms.DAZED, BMT),
    _row("Disorient", 2, terms.DISORIENTED, BMT),
    replace(_row("Hustle", 6, terms.HUSTLED, ("Athletics", "Cheer", "Magic")), cap=5),
    _row("Lingering", 1, terms.LINGERING, ("Bully", "Magic")),
    _row("Stun", 2, terms.STUNNED, BMT, levels=2),
    replace(_row("Fear", 1, terms.STUNNED, ("Bully", "Trickery")), secondary=_fear),
    replace(_row("Provoke", 1, terms.PROVOKED, (*BMT, "Persuade"), levels=2), secondary=_provoke),
    replace(
        _row("Secure", 4, terms.SECURE, ("Guard", "Magic", "Trickery")),
        text="Secure for 1 turn, after the other effects.",
        cap=1,
        order=3,
        secondary=_secure,
    ),
    replace(
        _row("Tutor", 1, terms.TUTORED, ("Magic",)),
        more_skills=_tutor_skills,
        roles=(TEACHES, UNNAMEABLE),
        text="X of its traits go dormant, and are taught to the target.",
        takes="traits",
        helpful=None,
        secondary=_tutor,
    ),
    replace(_modifier("Empower", 2, "+X Grades on a Secondary Check that succeeded."), shape=_empower),
    replace(_modifier("Lengthen", 1, "Its effects last X turns longer."), roles=(RETIMES,), shape=_lengthen),
    replace(_modifier("Shorten", -1, "Its effects last X turns less."), roles=(RETIMES,), shape=_shorten),
    TraitRule("Shared", 1, "The user also gets the secondary effects.", with_secondary=True, shares=always),
    TraitRule(
        "Split",
        1,
        "Secondary effects may go to another target, or the user.",
        takes="split",
        roles=(USUALLY_BARE,),
        with_secondary=True,
        redirects=_split,
    ),
)
