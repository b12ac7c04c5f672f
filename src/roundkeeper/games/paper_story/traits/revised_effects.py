"""What edition 1.6.2 changes in the secondary effects and the slots, and the traits that it adds."""

from dataclasses import replace
from typing import Any, Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import terms
from roundkeeper.games.paper_story.actions import tries_to_flee
from roundkeeper.games.paper_story.edition import rule_of
from roundkeeper.games.paper_story.effects import duration, standard_effect
from roundkeeper.games.paper_story.lines import place_in
from roundkeeper.games.paper_story.personal_traits import matching
from roundkeeper.games.paper_story.records import ALLY, ANYONE, FOE, Dose, Perk, Plan, Quirk, Trait
from roundkeeper.games.paper_story.revised.minions import summon_by_tiers
from roundkeeper.games.paper_story.state import ROUNDS, Fighter, Story, Terrain
from roundkeeper.games.paper_story.statuses import give
from roundkeeper.games.paper_story.topics import DETAIL, FEAR
from roundkeeper.games.paper_story.trait_rule import (
    ANY_NUMBER,
    PICKED,
    SETTLED_FIRST,
    TIMED,
    UNNAMEABLE,
    TraitRule,
)
from roundkeeper.games.paper_story.traits.drawbacks import gm_allows
from roundkeeper.games.paper_story.traits.support import dismiss
from roundkeeper.games.paper_story.uses import Use

_LAID: Final = Event("S132", "{1} ({2}) covers {0}'s place for {3:full round|full rounds}.")
_WRONG_SIDE: Final = Event("S135", "{1} cannot do that to {0}.")


def _is_unwelcome(trait: Trait) -> bool:
    return any(quirk.name in terms.NEGATIVE_QUIRKS for quirk in trait.quirks)


def is_helpful(story: Story, effect: Trait) -> bool:
    return not _is_unwelcome(effect) if effect.quirks else rule_of(story, effect).helpful is True


def _within_skill(story: Story, table: Table, use: Use, targets: list[Fighter], kindly: str) -> list[Fighter]:
    """Without Variant, one Skill works only on allies, and Bully and Trickery only on enemies."""
    skill, camp = use.plan.secondary_skill, story.fighters[use.user].camp
    if _is_varied(use.plan) or skill not in (kindly, "Bully", "Trickery"):
        return targets
    for who in targets:
        if (who.camp == camp) != (skill == kindly):
            table.say(_WRONG_SIDE, who, skill)
    return [who for who in targets if (who.camp == camp) == (skill == kindly)]


def _is_varied(plan: Plan) -> bool:
    return any(trait.name == "Variant" and plan.secondary_skill in trait.words for trait in plan.traits)


def _dismiss(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    skill = "" if _is_varied(use.plan) else use.plan.secondary_skill
    good, bad = skill != "Heal", skill not in ("Bully", "Trickery")
    dismiss(story, table, use, _within_skill(story, table, use, targets, "Heal"), level, good, bad, good)


def _shape_bestow(plan: Plan, trait: Trait) -> Plan:
    bad = _is_unwelcome(trait)
    return replace(
        plan, hinders=plan.hinders or bad, aims=plan.aims if plan.aims != ANYONE else FOE if bad else ALLY
    )


def _at_level(quirk: Quirk, level: int) -> Quirk:
    doses = tuple([replace(dose, level=level) for dose in quirk.doses])
    return replace(
        quirk, amount=level if quirk.amount and quirk.name != "Latent" else quirk.amount, doses=doses
    )


def _bestow(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    quirks = tuple([_at_level(quirk, level) for quirk in trait.quirks])
    dose = Dose(
        terms.AFFECTED, about=trait.words[0], perks=(Perk("trait", quirks=quirks, source=use.plan.name),)
    )
    for who in _within_skill(story, table, use, targets, "Cheer"):
        give(story, table, who, dose, 1, duration(use, trait))


def _fear(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    for who in [who for who in targets if who.standing()]:
        choice = "stay"
        if matching(who, "Immune", ("Fear",)) is None:
            options = [
                Option("stay", "Be Stunned", "S126"),
                Option("cower", "Have Attack Weakened", "S126"),
                Option("run", "Try to flee", "S126"),
            ]
            choice = table.ask(Choice(who, FEAR, f"{who.name} is frightened.", options)).action
        if choice != "run" or not tries_to_flee(story, table, who, False):
            dose = Dose(terms.WEAKENED, about=terms.ATTACK) if choice == "cower" else Dose(terms.STUNNED)
            standard_effect(story, table, use, trait, [who], level, replace(dose, tags=("Fear",)))


def _takes_a_share(story: Story, table: Table, use: Use, effect: Trait) -> bool:
    user = story.fighters[use.user]
    options = [
        Option("share", "Take it", "S128", aliases=["yes"]),
        Option("decline", "Leave it", "S128", aliases=["no"]),
    ]
    usual = Move("share" if is_helpful(story, effect) else "decline")
    return (
        table.ask(
            Choice(user, DETAIL, f"Does {user.name} share in the {effect.name}?", options, usual)
        ).action
        == "share"
    )


def _terrain(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    kind, rounds = story.library.terrains[trait.words[0]], duration(use, trait)
    for who in [who for who in targets if who.in_line()]:
        spot = place_in(story.line(who), who)
        story.terrains.append(Terrain(kind, level, rounds, who.group, spot, 0, story.stage == ROUNDS, True))
        table.say(_LAID, who, kind.name, level, rounds)


def _minion(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    summon_by_tiers(story, table, use, trait.copies, level)


def _drip_feed(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, drip=plan.drip + 2 * trait.copies)


CHANGED: Final[dict[str, dict[str, Any]]] = {
    "Alternative": {"name": "Alt-Cost", "aliases": ("Alternative",)},
    "Hearty": {"text": "Restores 2 HP a Grade, up to 2X.", "per_grade": 2},
    "Boost": {"skills": ("Cheer", "Heal", "Magic")},
    "Tutor": {"skills": ("Knowhow", "Magic")},
    "Dismiss": {"secondary": _dismiss},
    "Fear": {
        "text": "The target tries to flee, or is Stunned or has its Attack Weakened for X turns.",
        "secondary": _fear,
    },
    "Shared": {"text": "The user may also take any of the secondary effects.", "shares": _takes_a_share},
    "Shorten": {"leaves": 1},
    "Terrain": {"text": "Lays a Terrain at the target's place for X full rounds.", "secondary": _terrain},
    "Cooldown": {"text": "Unusable for the next X turns on which it could have been used."},
    "Minion": {
        "text": "Summons minions of one Tier, with a Tier to spend for each Grade, up to X.",
        "gives": "{0} Tier{s} of minions",
        "designs": "tiers",
        "secondary": _minion,
    },
    "Split": {
        "fp": 2,
        "text": "The traits and Strikes in each of its slots have targets of their own.",
        "takes": "parts",
        "aliases": ("Split Slot",),
        "roles": (UNNAMEABLE,),
        "with_secondary": False,
        "redirects": None,
    },
    "Coin Toss": {"priced": "Coin Toss, by copies", "equal_slots": True},
    "Roulette": {"priced": "Roulette, by pairs", "equal_slots": True},
}

ADDED: Final[tuple[TraitRule, ...]] = (
    TraitRule(
        "Bestow",
        2,
        "Gives a Personal Trait for X turns, with numbers of up to X.",
        cap=ANY_NUMBER,
        roles=(TIMED,),
        takes="quirk",
        default="Hover",
        skills=("Knowhow", "Magic"),
        more_skills=lambda trait: ("Bully", "Trickery") if _is_unwelcome(trait) else ("Cheer",),
        helpful=None,
        gives="{2} for {1}",
        shape=_shape_bestow,
        secondary=_bestow,
    ),
    TraitRule(
        "Versatile",
        3,
        "Has X slots. On each use one of them may join the Technique, at its own cost.",
        cap=ANY_NUMBER,
        roles=(PICKED, SETTLED_FIRST, UNNAMEABLE),
        aliases=("Versatile Slot",),
        takes="options",
    ),
    TraitRule(
        "Drip-Feed",
        -1,
        "Its healing, FP and Status levels come in shares over 2X turns.",
        cap=5,
        with_secondary=True,
        shape=_drip_feed,
    ),
    TraitRule(
        "Limitation",
        -2,
        "A restriction that no other trait expresses. The GM says when it is met.",
        roles=(SETTLED_FIRST,),
        priced="limitation",
        takes="text",
        permits=gm_allows,
    ),
)
