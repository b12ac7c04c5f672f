"""What Personal Traits and equipment do of their own accord when an attack lands."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import damage, perks, recovery, statuses
from roundkeeper.games.paper_story import personal_traits as riders
from roundkeeper.games.paper_story.checks import check
from roundkeeper.games.paper_story.effects import afflict
from roundkeeper.games.paper_story.perks import bonus, refresh
from roundkeeper.games.paper_story.personal_traits import matching, weakness
from roundkeeper.games.paper_story.records import Blow, Dose, Perk, Plan, Quirk
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import CERTAIN, Fighter, Story
from roundkeeper.games.paper_story.terms import (
    AFFECTED,
    DAZED,
    DEFENSE,
    FLIPPED,
    PROVOKED,
    SECURE,
    STUNNED,
    WEAKENED,
    divide,
)
from roundkeeper.games.paper_story.topics import STEADY_ROLL
from roundkeeper.games.paper_story.uses import Hit, Use

_FLIPPED_TURNS: Final = 2
_LEAST_HURT: Final = 2
_BLUNT: Final = Blow()
_STATE: Final = Topic("state", "A Weakness that changes a State", "SC13", judged=True)

_RETURNS: Final = Event("S80", "{0} gets half of it back from {1}.")
_BACKFIRES: Final = Event("SC13", "The healing hurts {0}.")
_GROUNDED: Final = Event("SC13", "{0} falls to the ground.")
_CRUMBLES: Final = Event("SC13", "{0} crumbles.")
_LOSES: Final = Event("S78", "{0} loses the {1}.")


def after_strike(story: Story, table: Table, user: Fighter, plan: Plan, target: Fighter, dealt: int) -> None:
    """Call for each Strike that deals damage, if either of them has any perks."""
    if user is target:
        return
    if plan.payload is None and user.standing():
        hp, fp = bonus(story, user, perks.DRAIN_HP), bonus(story, user, perks.DRAIN_FP)
        if hp > 0:
            recovery.heal(table, user, hp)
        if fp > 0:
            recovery.restore(table, user, fp)
    piercing = bonus(story, target, perks.RETURN_DAMAGE) > 0
    if plan.touches and (piercing or bonus(story, target, perks.RETURN_BLUNT)):
        table.say(_RETURNS, user, target)
        damage.deal(story, table, target, user, divide(dealt, 2), damage.PIERCING if piercing else _BLUNT)
    if not target.standing():
        return
    if target.is_player() and target.fp < target.sheet.max_fp and bonus(story, target, perks.CONSOLATION_FP):
        grades = check(story, table, target, Roll("Steady", STEADY_ROLL)).grade
        if grades > 0:
            recovery.restore(table, target, min(grades, dealt))
    if bonus(story, target, perks.ENRAGED) and not target.level(PROVOKED):
        statuses.give(story, table, target, Dose(PROVOKED), dealt, dealt, user.id)


def feed_on(story: Story, table: Table, who: Fighter, immune: Quirk, hit: Hit) -> None:
    """What an Immune makes of the attack that it has stopped."""
    raw = max(1, sum(hit.raws))
    if riders.ABSORBS in immune.riders:
        excess = raw - (who.sheet.max_hp - who.hp)
        recovery.heal(table, who, raw)
        raw = excess
    elif immune.amount:
        recovery.heal(table, who, immune.amount)
    for dose in immune.doses if raw > 0 else ():
        statuses.give(story, table, who, dose, dose.level, dose.turns or raw)
    if riders.SOFTENS in immune.riders:
        level = who.level(WEAKENED, DEFENSE) + 1
        resists = [f"Resist {quirk.tag}" for quirk in who.quirks if quirk.name == "Resist"]
        for ability in (DEFENSE, *resists):
            statuses.give(story, table, who, Dose(WEAKENED, about=ability), level, raw)


def mend(story: Story, table: Table, user: Fighter, plan: Plan, who: Fighter, amount: int) -> None:
    """Healing by a Technique or an Item, which a Weakness may turn into damage."""
    weak = weakness(who, plan.blow) if who.quirks else None
    if weak is None or riders.HEALING_HURTS not in weak.riders:
        recovery.heal(table, who, amount)
    else:
        table.say(_BACKFIRES, who)
        damage.deal(story, table, user, who, amount, Blow(plan.blow.tags))


def take_charge(story: Story, table: Table, who: Fighter, plan: Plan, hit: Hit) -> None:
    """A Resist may store what it meets, as a Contact."""
    resist = matching(who, "Resist", plan.blow.tags)
    if resist is not None and riders.CHARGES in resist.riders and hit.raw_landed:
        contact = Quirk("Contact", resist.tag, 1, doses=(Dose(DAZED, tags=(resist.tag,)),))
        _charge(story, table, who, contact, hit.raw_landed)


def _charge(story: Story, table: Table, who: Fighter, contact: Quirk, turns: int) -> None:
    name = f"{contact.tag} Contact"
    gift = Perk(perks.TRAIT, quirks=(contact,), source=name)
    statuses.give(story, table, who, Dose(AFFECTED, about=name, perks=(gift,)), 1, turns)


def suffer_weakness(story: Story, table: Table, use: Use, who: Fighter, weak: Quirk, dealt: int) -> None:
    """Its riders, once for the whole attack."""
    user, plan = story.fighters[use.user], use.plan
    heals = plan.on_fallen and riders.HEALING_HURTS in weak.riders
    if plan.harmless and riders.ALWAYS_HURTS in weak.riders and not heals:
        dealt = damage.deal(story, table, user, who, _LEAST_HURT, damage.PIERCING)
    statuses.end_all(story, table, who, SECURE)
    turns = max(1, dealt)
    for dose in weak.doses:
        afflict(story, table, use, who, dose, _rider_level(weak, dose, turns), dose.turns or turns, use.user)
    if riders.FLIPS in weak.riders:
        statuses.give(story, table, who, Dose(FLIPPED), 1, _FLIPPED_TURNS)
        statuses.give(story, table, who, Dose(STUNNED), CERTAIN, _FLIPPED_TURNS)
    if weak.riders and who.standing():
        _rarer_riders(story, table, who, weak, dealt)


def _rider_level(weak: Quirk, dose: Dose, dealt: int) -> int:
    if riders.LEVEL_BY_DAMAGE in weak.riders:
        return dealt
    return divide(dealt, 2) if riders.LEVEL_BY_HALF in weak.riders else dose.level


def _rarer_riders(story: Story, table: Table, who: Fighter, weak: Quirk, dealt: int) -> None:
    if riders.LOSES_DEFENSE in weak.riders and dealt:
        level = max(1, damage.defense(story, who) + who.level(WEAKENED, DEFENSE))
        statuses.give(story, table, who, Dose(WEAKENED, about=DEFENSE), level, dealt)
    if riders.CHARGES in weak.riders:
        half = divide(max(1, dealt), 2)
        _charge(story, table, who, Quirk("Contact", weak.tag, half), half)
    if riders.GROUNDED in weak.riders and who.aloft:
        who.aloft = False
        table.say(_GROUNDED, who)
    if riders.CHANGES_STATE in weak.riders and dealt:
        state = who.quirk("State")
        named = f" ({state.tag})" if state is not None and state.tag else ""
        leave_to_gm(table, _STATE, f"{weak.tag} has hurt {who.name}. Is it forced into its State{named}?")
    if riders.ENDS_IT in weak.riders:
        _end_its_source(story, table, who, weak)
    if riders.CRUMBLES in weak.riders:
        table.say(_CRUMBLES, who)
        who.felled_by_weakness = False
        damage.knock_out(story, table, who)


def _end_its_source(story: Story, table: Table, who: Fighter, weak: Quirk) -> None:
    for status in who.statuses:  # Ending one makes a new list.
        if any(weak in perk.quirks for perk in status.dose.perks):
            statuses.end(story, table, who, status)
    worn = who.power_up
    if worn is not None and any(weak in perk.quirks for perk in worn.perks):
        table.say(_LOSES, who, worn.name)
        who.power_up = None
        refresh(who)
