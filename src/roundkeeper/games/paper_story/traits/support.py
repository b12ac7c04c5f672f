"""Traits that heal, revive, cleanse and summon."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import slug, unused_id
from roundkeeper.games.paper_story import damage, recovery, statuses
from roundkeeper.games.paper_story.minions import summon_for_points
from roundkeeper.games.paper_story.perks import terrains_at
from roundkeeper.games.paper_story.personal_traits import is_healed_by
from roundkeeper.games.paper_story.reactions import mend
from roundkeeper.games.paper_story.records import NOBODY, Plan, Trait
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import STATUSES
from roundkeeper.games.paper_story.topics import DETAIL
from roundkeeper.games.paper_story.trait_rule import (
    ANY_NUMBER,
    BMT,
    GIVES_FP,
    HEALS,
    REVIVES,
    SUMMONS,
    TARGET,
    TIMED,
    TraitRule,
)
from roundkeeper.games.paper_story.uses import Use

_BEYOND_IT: Final = Event("S69", "{0} cannot be healed with {1}.")
_DISPELLED: Final = Event("S42", "The {0} Terrain loses {1:turn|turns}.")


def _reaches_the_fallen(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, on_fallen=True)


def _hearty(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    for who in targets:
        if not is_healed_by(who, use.plan.secondary_skill):
            table.say(_BEYOND_IT, who, use.plan.secondary_skill)
        elif who.id != use.user or use.plan.currency != "HP":
            mend(
                story, table, story.fighters[use.user], use.plan, who, _at_once(story, use, who, "HP", level)
            )
    use.extra_restored = 0


def _flowery(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    for who in targets:
        recovery.restore(table, who, _at_once(story, use, who, "FP", level))
    use.extra_restored = 0


def _at_once(story: Story, use: Use, who: Fighter, what: str, level: int) -> int:
    total = level + use.extra_restored
    return statuses.drip_feed(story, who, what, total, use.plan.drip) if use.plan.drip else total


def _revive(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    for who in targets:
        if who.knocked_out:
            recovery.revive(story, table, who, 1)


def _hurt_the_revived(story: Story, table: Table, use: Use, trait: Trait) -> None:
    """The Strikes passed over whoever was knocked out, and land now."""
    for hit in use.hits:
        if hit.landed and not hit.raw_landed:
            for raw in hit.raws:
                damage.deal(
                    story, table, story.fighters[use.user], story.fighters[hit.target], raw, use.plan.blow
                )


def _dismiss(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    skill = use.plan.secondary_skill
    dismiss(story, table, use, targets, level, skill != "Heal", skill not in ("Bully", "Trickery"), True)


def dismiss(
    story: Story,
    table: Table,
    use: Use,
    targets: list[Fighter],
    level: int,
    good: bool,
    bad: bool,
    power_ups: bool,
) -> None:
    """The last three say whether it can touch good Statuses, bad ones and a Power-Up."""
    user = story.fighters[use.user]
    for who in targets:
        held = [
            one for one in who.statuses if (bad if one.dose.is_bad() else good and one.dose.name in STATUSES)
        ]
        terrains = [terrain for terrain in terrains_at(story, who) if terrain.turns]
        names = [(statuses.dose_name(status.dose), statuses.status_name(status)) for status in held]
        names += [(one.kind.name, one.kind.name) for one in terrains]
        wanted = [status.dose.is_bad() == (who.camp == user.camp) for status in held] + [
            True for _ in terrains
        ]
        if who.power_up is not None and power_ups:
            names.append((who.power_up.name, who.power_up.name))
            wanted.append(who.camp != user.camp)
        for index in _pick(table, user, who, names, wanted, level):
            if index < len(held):
                statuses.shorten(story, table, who, held[index], level)
            elif index < len(held) + len(terrains):
                terrain = terrains[index - len(held)]
                table.say(_DISPELLED, terrain.kind.name, level)
                story.terrains = [
                    one for one in story.terrains if one is not terrain or terrain.turns > level
                ]
                terrain.turns -= level
            else:
                damage.hold_power_up(story, table, who, level)


def _pick(
    table: Table, user: Fighter, who: Fighter, names: list[tuple[str, str]], wanted: list[bool], most: int
) -> list[int]:
    """`names` are each thing's own and its label. A queued answer means the same after others have ended."""
    if not names:
        return []
    keys: list[str] = []
    for name, _ in names:
        keys.append(unused_id(slug(name), keys))
    slots = [Slot(key, names[index][1], 1) for index, key in enumerate(keys)]
    option = Option("dismiss", "Dismiss", "S42", allotment=Allotment(most, slots, "S42"))
    usual = option.move(
        shares=dict.fromkeys([key for index, key in enumerate(keys) if wanted[index]][:most], 1)
    )
    move = table.ask(Choice(user, DETAIL, f"Dismiss what from {who.name}?", [option], usual))
    return [index for index, key in enumerate(keys) if key in move.shares]


def _shape_minion(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, aims=NOBODY)


def _nobody_yet(story: Story, use: Use, trait: Trait) -> None:
    use.hits = []


def _minion(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    summon_for_points(story, table, use, trait.copies, level)


RULES: Final[tuple[TraitRule, ...]] = (
    TraitRule(
        "Hearty",
        1,
        "Restores up to 2X HP.",
        cap=ANY_NUMBER,
        skills=("Heal", "Magic"),
        helpful=True,
        levels=2,
        gives="+{0} HP",
        shape=_reaches_the_fallen,
        roles=(HEALS,),
        secondary=_hearty,
    ),
    TraitRule(
        "Flowery",
        2,
        "Restores up to X FP.",
        cap=ANY_NUMBER,
        skills=("Cheer", "Magic"),
        helpful=True,
        gives="+{0} FP",
        roles=(GIVES_FP,),
        secondary=_flowery,
    ),
    TraitRule(
        "Revive",
        10,
        "Ends a knockout, with 1 HP and the Technique's healing.",
        skills=("Heal", "Magic"),
        helpful=True,
        gives="revives",
        order=-1,
        shape=_reaches_the_fallen,
        roles=(REVIVES,),
        secondary=_revive,
        aftermath=_hurt_the_revived,
    ),
    TraitRule(
        "Dismiss",
        2,
        "Takes a turn a Grade off as many Statuses or Terrains.",
        skills=(*BMT, "Heal"),
        helpful=None,
        levels=0,
        gives="{0} turn{s} off up to {0} of its Statuses",
        order=-1,
        secondary=_dismiss,
    ),
    TraitRule(
        "Minion",
        3,
        "Summons up to X minions, built with 5 points a Grade.",
        cap=ANY_NUMBER,
        families=(TARGET,),
        clashes=("Counter", "Self"),
        skills=("Bully", "Cheer", "Magic", "Persuade"),
        helpful=True,
        gives="summons minions that score {0} Grade{s}",
        order=-2,
        shape=_shape_minion,
        targets=_nobody_yet,
        roles=(SUMMONS, TIMED),
        designs="points",
        secondary=_minion,
    ),
)
