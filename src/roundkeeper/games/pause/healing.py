"""Wounds heal between Pauses, one box at a time and the worst first."""

from roundkeeper.engine.campaign import Camp, ask_number
from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.health import LIGHT, MODERATE, normal_health, wound_name
from roundkeeper.games.pause.state import Fighter, Pause

_DAYS_FOR_NORMAL_BOX = 2
_DAYS_FOR_CRITICAL_BOXES = (7, 14, 30)

_DAYS = Topic("days", "Days", "P87")

_DAYS_PASS = Event("P86", "Time passes: {0:day|days}.")
_MENDS = Event("P87", "{0} heals {1}, and will be whole in {2:day|days}.", show={1: wound_name})
_WHOLE = Event("P87", "{0} heals {1}, and is whole.", show={1: wound_name})
_STILL_HURT = Event("P87", "{0} will be whole in {1:day|days}.")


def _worst_box(fighter: Fighter, damage: int) -> tuple[int, int]:
    """The half-boxes that are marked in the worst box, and the days that they take to heal."""
    past_normal = (damage - 1 - normal_health(fighter)) // 2
    days = _DAYS_FOR_NORMAL_BOX if past_normal < 0 else _DAYS_FOR_CRITICAL_BOXES[past_normal]
    return (LIGHT, (days + 1) // 2) if damage % 2 else (MODERATE, days)


def days_until_whole(fighter: Fighter, days_healed: int) -> int:
    damage, total = fighter.damage, 0
    while damage:
        marked, days = _worst_box(fighter, damage)
        damage, total = damage - marked, total + days
    return max(1, total - days_healed)


def pass_days(camp: Camp[Pause], table: Table, _: None) -> None:
    camp.days_passed = ask_number(table, _DAYS, "How many days pass?", "days", usual=1)
    table.say(_DAYS_PASS, camp.days_passed)
    for fighter in camp.party():
        member, wounds = camp.members[fighter.id], fighter.damage
        days = member.sheet.get("days_healed", 0) + camp.days_passed
        while fighter.damage and days >= (box := _worst_box(fighter, fighter.damage))[1]:
            fighter.damage, days = fighter.damage - box[0], days - box[1]
        member.write("wounds", fighter.damage, usual=0)
        member.write("days_healed", days if fighter.damage else 0, usual=0)
        if fighter.damage and fighter.damage == wounds:
            table.say(_STILL_HURT, fighter, days_until_whole(fighter, days))
        elif wounds:
            event = _MENDS if fighter.damage else _WHOLE
            table.say(event, fighter, wounds - fighter.damage, days_until_whole(fighter, days))
