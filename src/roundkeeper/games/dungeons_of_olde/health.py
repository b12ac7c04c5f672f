"""Damage, stunning blows, dying, first aid and healing."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import soak
from roundkeeper.engine.phases import find_room
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.catalogue import BLEEDING
from roundkeeper.games.dungeons_of_olde.checks import HARDINESS, better_stat, named_roll, passes, stat_roll
from roundkeeper.games.dungeons_of_olde.conditions import begin_effect, end_hindrance, lower
from roundkeeper.games.dungeons_of_olde.skills import HEALING
from roundkeeper.games.dungeons_of_olde.state import PRONE, Crisis, Fighter

EASY: Final = 6
MODERATE: Final = 9
_ON_ONESELF: Final = 3

SHAKING_OFF: Final = Topic("shake-off", "Resisting a condition", "D48", routine_by_post=True)
TENDING: Final = Topic("tending", "Healing", "D45")

_HURT: Final = Event("D29", "{0} takes {1} damage[[, and has {2} HP]].", detail="[[{3}]]")
_EBBS: Final = Event("D45", "{0} loses 1 HP to bleeding[[, and has {1}]].")
_FALLS: Final = Event("D44", "{0} is incapacitated, and dying.")
_DIES: Final = Event("D44", "{0} dies.")
_HEALED: Final = Event("D45", "{0} is healed[[ by {1}, to {2} HP]].")
_WAKES: Final = Event("D45", "{0} wakes, prone and with no AP until the Reset.")
_STABLE: Final = Event("D45", "{0} is stabilised.")
_AIDED: Final = Event("D45", "The first aid works.", success=True)
_NOT_AIDED: Final = Event("D45", "The first aid fails. It may be tried again.")
_STUNNING: Final = Event("D59", "That is a stunning blow to {0}.")
_STUNNING_UNSEEN: Final = Event("D59", _STUNNING.text, gm_only=True)


def status(who: Fighter) -> str:
    """D44."""
    if who.down:
        return "Dead" if who.dead else "Incapacitated"
    return "Bloodied" if who.is_bloodied() else "Bruised" if who.hp < who.sheet.hp else "Healthy"


def hurt(
    fight: Crisis, table: Table, source: Fighter | None, target: Fighter, damage: int, working: str = ""
) -> None:
    lost = soak(table, target, damage) if target.temporary else damage
    target.hp -= lost
    target.damage_taken += damage
    if source is not None:
        source.damage_dealt += damage
    table.say(_HURT, target, damage, target.hp, working)
    if target.hp <= 0:
        target.dying = target.dying or lost > 0
        match_hp(fight, table, target)
    elif 2 * lost > target.sheet.hp and fight.edition().stunning_blows:
        table.say(_STUNNING if target.public() else _STUNNING_UNSEEN, target)
        if not resists(fight, table, target, lost):
            begin_effect(table, target, fight.catalogue.effects["Stunned"], 0, lost)


def resists(fight: Crisis, table: Table, who: Fighter, challenge: int) -> bool:
    """With a Brawn or Nerve Check."""
    return passes(
        table, who, stat_roll(fight, who, better_stat(fight, who, HARDINESS)), challenge, SHAKING_OFF
    )


def bleed(fight: Crisis, table: Table, who: Fighter) -> None:
    """Dying counts as bleeding, so the two cost 1 HP together."""
    who.hp -= 1
    who.damage_taken += 1
    table.say(_EBBS, who, who.hp)
    match_hp(fight, table, who)


def restore(fight: Crisis, table: Table, who: Fighter, amount: int) -> None:
    gain = max(0, min(amount, who.sheet.hp - who.hp))
    who.hp += gain
    who.healing_received += gain
    table.say(_HEALED, who, gain, who.hp)
    match_hp(fight, table, who)


def heal_by_magic(fight: Crisis, table: Table, who: Fighter, amount: int) -> None:
    restore(fight, table, who, amount)
    stabilise(table, who)


def stabilise(table: Table, who: Fighter) -> None:
    if who.dying:
        who.dying = False
        table.say(_STABLE, who)
    end_hindrance(table, who, BLEEDING)


def is_bleeding(who: Fighter) -> bool:
    return who.dying or bool(who.hindrances & BLEEDING)


def tending_challenge(healer: Fighter, patient: Fighter) -> int:
    """For first aid, and for binding wounds (D46)."""
    return (MODERATE if patient.is_bloodied() else EASY) + (_ON_ONESELF if healer is patient else 0)


def tends(fight: Crisis, table: Table, healer: Fighter, patient: Fighter) -> bool:
    return passes(
        table, healer, named_roll(fight, healer, HEALING), tending_challenge(healer, patient), TENDING
    )


def give_first_aid(fight: Crisis, table: Table, healer: Fighter, patient: Fighter) -> None:
    if tends(fight, table, healer, patient):
        table.say(_AIDED)
        stabilise(table, patient)
    else:
        table.say(_NOT_AIDED)


def match_hp(fight: Crisis, table: Table, who: Fighter) -> None:
    """Make it wake, fall or die, as its HP now say."""
    if who.hp > 0:
        if who.down:
            who.at = find_room(fight, who)
            who.down = who.dead = who.dying = False
            table.say(_WAKES, who)
        return
    dead = who.hp <= -who.sheet.hp
    if not who.down:
        who.falls += 1
        who.down, who.dying, who.ap = True, True, 0
        lower(who, PRONE)
        if not dead:
            table.say(_FALLS, who)
    if dead and not who.dead:
        who.effects = []
        who.recount()
        table.say(_DIES, who)
    who.dead, who.dying = dead, who.dying and not dead
