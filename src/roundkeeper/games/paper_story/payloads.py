"""What an Item, a Star Power Technique or an enemy's attack does beyond its Strikes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import damage, recovery, statuses
from roundkeeper.games.paper_story.checks import check, pool
from roundkeeper.games.paper_story.effects import apply_dose
from roundkeeper.games.paper_story.lines import run_away
from roundkeeper.games.paper_story.perks import REGAIN_FP, REGAIN_HP, RELISH, bonus, refresh
from roundkeeper.games.paper_story.personal_traits import can_eat, is_efficient, matching
from roundkeeper.games.paper_story.reactions import mend
from roundkeeper.games.paper_story.records import FOE, Dose, Gear, Payload, Perk, Technique
from roundkeeper.games.paper_story.rolls import Roll, topic_for
from roundkeeper.games.paper_story.state import HEALTH, Fighter, Story
from roundkeeper.games.paper_story.terms import AFFECTED, COUNTERING, GOOD_STATUSES, divide
from roundkeeper.games.paper_story.topics import DETAIL
from roundkeeper.games.paper_story.uses import Use

Perform = Callable[[Story, Table, Fighter, Technique, Fighter], None]
"""Has the first fighter use something on the second."""
Deed = Callable[[Story, Table, Use, list[Fighter]], None]

POISONS: Final = "poisons"
RENEWS: Final = "renews"
UNEATEN: Final = "uneaten"
"""The kind of what works as an Item does but is none, and so works on those who cannot eat."""
_HP_A_GRADE: Final = 5

_OTHER_EFFECT: Final = Topic("effect", "An effect left to the GM", "S77", judged=True)
_CHECK: Final = Topic("action-check", "Its check", "S80")
_OUTCOME: Final = Topic("outcome", "What an Item turns out to be", "S77")

_POWERS_UP: Final = Event("S78", "{0} powers up: {1}.")
_CANNOT_EAT: Final = Event("S69", "{0} cannot eat, and gets nothing from it.")
_FAILS: Final = Event("S80", "{0}'s {1} fails.")
_TURNS_OUT: Final = Event("S77", "{0} rolls {1}, and gets {2}.", sides=6)
_SWAPPED: Final = Event("S77", "{0}'s HP and FP change places[[: {1} HP and {2} FP]].")
_LIFTED: Final = Event("S69", "{0} gets aloft.", success=True)
_DISPELLED: Final = Event("S76", "{0} loses the {1}.")
_GROUNDED: Final = Event("S76", "{0} sinks to the ground.")
_BANISHED: Final = Event("S76", "{0} is sent away from the fight.", success=True)
_STAYS: Final = Event("S76", "{0} is too strong to be sent away.")
_PEEKS: Final = Event("S80", "{0} has {1} of {2} HP.")
_DISPELLED_STATUSES: Final = (*GOOD_STATUSES, AFFECTED, COUNTERING)


def roll_for_payload(story: Story, table: Table, user: Fighter, use: Use, payload: Payload) -> None:
    """For the few that take a check. Sets the use's result, or stops it."""
    use.grade = 1
    if user.is_player():
        skill = max(payload.skills, key=lambda name: pool(story, user, name))
        roll = Roll(skill, _CHECK)
        roll.banks = use.plan.currency != "SP"
        use.grade = check(story, table, user, roll).grade
    if use.grade < 1:
        use.stopped = True
        table.say(_FAILS, user, use.plan.name)


def apply_payload(story: Story, table: Table, use: Use, payload: Payload, perform: Perform) -> None:
    reached = []
    for hit in use.hits:
        who = story.fighters[hit.target]
        if not hit.landed or not who.in_line():
            continue
        if is_wasted_on(payload, who):
            table.say(_CANNOT_EAT, who)
            continue
        reached.append(who)
        if payload.if_aloft is not None and who.aloft:
            _go_on_to(story, table, who, payload.if_aloft, who, perform)
        if payload.outcomes:
            _turn_out(story, table, story.fighters[use.user], payload, who, perform)
        _affect(story, table, use, payload, who)
    for dose in payload.user_doses:
        statuses.give(story, table, story.fighters[use.user], dose, dose.level, dose.turns)
    for name in payload.does:
        if name in _DEEDS:
            _DEEDS[name](story, table, use, reached)
    if payload.text:
        leave_to_gm(table, _OTHER_EFFECT, f"{use.plan.name}: {payload.text}")


def _affect(story: Story, table: Table, use: Use, payload: Payload, who: Fighter) -> None:
    poisons = POISONS in payload.does
    if not poisons or any(matching(who, "Immune", (*dose.tags, dose.name)) for dose in payload.doses):
        _restore(story, table, use, who, payload)
    before = len(who.statuses)
    for dose in () if use.stopped else payload.doses:
        turns = min(dose.turns, use.grade) if payload.skills and dose.is_bad() else dose.turns
        if RENEWS in payload.does:
            _renew(who, dose)
        apply_dose(story, table, use, who, _relished(story, use, payload, who, dose), dose.level, turns)
    if poisons and len(who.statuses) > before:
        damage.deal(story, table, None, who, who.hp - divide(who.hp, 2), damage.UNPREVENTABLE)
    elif payload.power_up is not None and who.standing():
        power_up(table, who, payload.power_up)


def _renew(who: Fighter, dose: Dose) -> None:
    for status in who.statuses:
        if status.dose.about == dose.about:
            status.turns += 1


def is_restorative(payload: Payload) -> bool:
    """Whether it gives HP or FP, at once or by degrees."""
    gradual = any(perk.kind in (REGAIN_HP, REGAIN_FP) for dose in payload.doses for perk in dose.perks)
    return payload.hp > 0 or payload.fp > 0 or gradual


def is_wasted_on(payload: Payload, who: Fighter) -> bool:
    eaten = payload.item and UNEATEN not in payload.kinds
    return eaten and not can_eat(who) and (payload.cures or is_restorative(payload))


def _relish(story: Story, use: Use, payload: Payload, who: Fighter, amount: int) -> int:
    """Some get more out of a kind of Item, as its user or as its target."""
    if not payload.kinds:
        return amount
    user = story.fighters[use.user]
    share = max(bonus(story, who, RELISH, payload.kinds), bonus(story, user, RELISH, payload.kinds))
    return amount + divide(amount * share, 100)


def _relished(story: Story, use: Use, payload: Payload, who: Fighter, dose: Dose) -> Dose:
    if not dose.perks:
        return dose
    richer: list[Perk] = []
    for perk in dose.perks:
        gradual = perk.kind in (REGAIN_HP, REGAIN_FP)
        richer.append(
            replace(perk, amount=_relish(story, use, payload, who, perk.amount)) if gradual else perk
        )
    return replace(dose, perks=tuple(richer))


def _restore(story: Story, table: Table, use: Use, who: Fighter, payload: Payload) -> None:
    hp = _relish(story, use, payload, who, payload.hp)
    if payload.revives and who.knocked_out:
        recovery.revive(story, table, who, hp)
    elif hp:
        mend(story, table, story.fighters[use.user], use.plan, who, hp)
    if payload.fp:
        recovery.restore(table, who, _relish(story, use, payload, who, payload.fp))
    for status in statuses.ailments(who) if payload.cures else []:
        statuses.end(story, table, who, status)


def _turn_out(
    story: Story, table: Table, user: Fighter, payload: Payload, who: Fighter, perform: Perform
) -> None:
    dice = (len(payload.outcomes) - 1) // 5
    faces = table.roll(who, dice, 6, topic_for(story, who, _OUTCOME))
    outcome = payload.outcomes[sum(faces) - dice]
    table.say(_TURNS_OUT, who, faces, outcome.name)
    _go_on_to(story, table, user, outcome, who, perform)


def _go_on_to(
    story: Story, table: Table, user: Fighter, item: Technique, who: Fighter, perform: Perform
) -> None:
    """What harms goes to a foe of the user's choice."""
    if item.plan.aims == FOE:
        foes = story.foes(user)
        if not foes:
            return
        options = [Option("at", "Aim at", "S77", foe.id, foe.name) for foe in foes]
        who = story.fighters[table.ask(Choice(user, DETAIL, f"Who gets the {item.name}?", options)).target]
    if user.standing():
        perform(story, table, user, item, who)


def _drain(story: Story, table: Table, use: Use, reached: list[Fighter]) -> None:
    user, dealt = story.fighters[use.user], sum([hit.dealt for hit in use.hits])
    if dealt and user.standing():
        recovery.heal(table, user, dealt)


def _swap_points(story: Story, table: Table, use: Use, reached: list[Fighter]) -> None:
    for who in [who for who in reached if who.standing()]:
        if who.side != PARTY and not who.sheet.max_fp:
            leave_to_gm(
                table, _OTHER_EFFECT, f"{who.name} has no FP on its sheet. What does {use.plan.name} do?"
            )
            continue
        who.hp, who.fp = min(who.fp, who.sheet.max_hp), min(who.hp, who.sheet.max_fp)
        table.say(_SWAPPED, who, who.hp, who.fp)
        if not who.hp:
            damage.knock_out(story, table, who)


def _lift(story: Story, table: Table, use: Use, reached: list[Fighter]) -> None:
    for who in reached:
        if who.standing() and who.can_rise() and not who.aloft:
            who.aloft = True
            table.say(_LIFTED, who)


def _dispel(story: Story, table: Table, use: Use, reached: list[Fighter]) -> None:
    for who in reached:
        for status in who.statuses:  # Ending one makes a new list.
            if status.dose.name in _DISPELLED_STATUSES and not status.dose.is_bad():
                statuses.end(story, table, who, status)
        if who.power_up is not None:
            table.say(_DISPELLED, who, who.power_up.name)
            who.power_up = None
            refresh(who)
        if who.aloft and who.has("Fly"):
            who.aloft = False
            table.say(_GROUNDED, who)


def _share_grades(
    table: Table, user: Fighter, foes: list[Fighter], grades: int, each: int, prompt: str
) -> dict[str, int]:
    """The usual answer goes by the order of the line, since the user may not know who is weakest."""
    slots = [Slot(foe.id, foe.name, each) for foe in foes]
    option = Option("share", "Choose", "S76", allotment=Allotment(grades, slots, "S76"))
    usual = {
        foe.id: min(each, grades - place * each) for place, foe in enumerate(foes) if place * each < grades
    }
    return table.ask(Choice(user, DETAIL, prompt, [option], option.move(shares=usual))).shares


def _banish(story: Story, table: Table, use: Use, reached: list[Fighter]) -> None:
    foes, prompt = (
        [who for who in reached if who.standing()],
        f"Each Grade sends away {_HP_A_GRADE} HP of a foe.",
    )
    shares = (
        _share_grades(table, story.fighters[use.user], foes, use.grade, use.grade, prompt) if foes else {}
    )
    for who in [who for who in foes if shares.get(who.id)]:
        gone = who.hp <= _HP_A_GRADE * shares[who.id]
        table.say(_BANISHED if gone else _STAYS, who)
        if gone:
            run_away(story, who)


def _peek(story: Story, table: Table, use: Use, reached: list[Fighter]) -> None:
    user = story.fighters[use.user]
    foes = story.foes(user)
    shares = _share_grades(table, user, foes, use.grade, 1, "Whose HP do you learn?") if foes else {}
    for who in [who for who in foes if shares.get(who.id)]:
        story.show(who, HEALTH)
        table.say(_PEEKS, who, who.hp, who.sheet.max_hp)


_DEEDS: Final[dict[str, Deed]] = {
    "drains": _drain,
    "swaps": _swap_points,
    "lifts": _lift,
    "dispels": _dispel,
    "banishes": _banish,
    "peeks": _peek,
}


def power_up(table: Table, who: Fighter, gear: Gear) -> None:
    """Only one is active at a time."""
    wear_power_up(who, gear)
    table.say(_POWERS_UP, who, gear.name)


def wear_power_up(who: Fighter, gear: Gear) -> None:
    elements = [tag for technique in gear.techniques for tag in technique.plan.blow.tags]
    if is_efficient(who, ("Power-Ups", *elements)):
        gear = at_half_price(gear)
    who.power_up, who.power_up_hits = gear, 0
    refresh(who)


def at_half_price(gear: Gear) -> Gear:
    return replace(
        gear,
        perks=tuple([replace(perk, fp=divide(perk.fp, 2)) for perk in gear.perks]),
        techniques=tuple([replace(one, cost=divide(one.cost, 2)) for one in gear.techniques]),
    )
