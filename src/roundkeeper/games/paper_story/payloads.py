"""What an Item or an enemy's attack does beyond its Strikes."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import recovery, statuses
from roundkeeper.games.paper_story.effects import apply_dose
from roundkeeper.games.paper_story.perks import REGAIN_FP, REGAIN_HP, refresh
from roundkeeper.games.paper_story.personal_traits import can_eat
from roundkeeper.games.paper_story.records import Gear, Payload
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import divide
from roundkeeper.games.paper_story.uses import Use

_OTHER_EFFECT: Final = Topic("effect", "An effect left to the GM", "S77", judged=True)
_POWERS_UP: Final = Event("S78", "{0} powers up: {1}.")
_CANNOT_EAT: Final = Event("S69", "{0} cannot eat, and gets nothing from it.")


def apply_payload(story: Story, table: Table, use: Use, payload: Payload) -> None:
    for hit in use.hits:
        who = story.fighters[hit.target]
        if not hit.landed or not who.in_line():
            continue
        if is_wasted_on(payload, who):
            table.say(_CANNOT_EAT, who)
            continue
        _restore(story, table, who, payload)
        for dose in () if use.stopped else payload.doses:
            apply_dose(story, table, use, who, dose, dose.level, dose.turns)
        if payload.power_up is not None and who.standing():
            power_up(table, who, payload.power_up)
    if payload.text:
        leave_to_gm(table, _OTHER_EFFECT, f"{use.plan.name}: {payload.text}")


def is_restorative(payload: Payload) -> bool:
    """Whether it gives HP or FP, at once or by degrees."""
    gradual = any(perk.kind in (REGAIN_HP, REGAIN_FP) for dose in payload.doses for perk in dose.perks)
    return payload.hp > 0 or payload.fp > 0 or gradual


def is_wasted_on(payload: Payload, who: Fighter) -> bool:
    return payload.item and not can_eat(who) and (payload.cures or is_restorative(payload))


def _restore(story: Story, table: Table, who: Fighter, payload: Payload) -> None:
    if payload.revives and who.knocked_out:
        recovery.revive(story, table, who, payload.hp)
    elif payload.hp:
        recovery.heal(table, who, payload.hp)
    if payload.fp:
        recovery.restore(table, who, payload.fp)
    for status in statuses.ailments(who) if payload.cures else []:
        statuses.end(story, table, who, status)


def power_up(table: Table, who: Fighter, gear: Gear) -> None:
    """Only one is active at a time."""
    wear_power_up(who, gear)
    table.say(_POWERS_UP, who, gear.name)


def wear_power_up(who: Fighter, gear: Gear) -> None:
    if who.has("Efficient"):
        gear = replace(
            gear,
            perks=tuple([replace(perk, fp=divide(perk.fp, 2)) for perk in gear.perks]),
            techniques=tuple([replace(one, cost=divide(one.cost, 2)) for one in gear.techniques]),
        )
    who.power_up, who.power_up_hits = gear, 0
    refresh(who)
