"""Between fights: binding wounds (D46) and the healing that each day brings (D47)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.checks import HARDINESS, better_stat, named_roll, ranks, stat_roll
from roundkeeper.games.dungeons_of_olde.health import EASY, MODERATE, TENDING, restore, tends
from roundkeeper.games.dungeons_of_olde.skills import HEALING
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

RESTING: Final = {"In comfort": 6, "In fair conditions": 9, "In poor conditions": 12, "With no rest": 15}
_HARD: Final = 12

_RECUPERATING: Final = Topic("recuperation", "Recuperation", "D47")

_BINDS: Final = Event("D46", "{0} binds {1}'s wounds.")
_BINDS_WELL: Final = Event("D46", "It helps.", success=True)
_BINDS_BADLY: Final = Event("D46", "It does no good.")
_CARES: Final = Event("D47", "{0} cares for {1}: {2} against CR {3} gives {4:+}.")
_RESTS: Final = Event("D47", "{0} recuperates: {1} against CR {2}.")


def best_healer(fight: Crisis, helpers: list[Fighter], patient: Fighter) -> Fighter | None:
    """Of the conscious. A patient tends itself only if nobody else can."""
    able = [who for who in helpers if who.standing()]
    others = [who for who in able if who is not patient]

    def skill(who: Fighter) -> int:
        roll = named_roll(fight, who, HEALING)
        return roll.top() + roll.bonus

    return max(others or able, key=skill, default=None)


def unbound_wounds(who: Fighter) -> int:
    """What the last fight took, if that can still be bound."""
    return 0 if who.dead else max(0, min(who.bindable_to, who.sheet.hp) - who.hp)


def bind_wounds(fight: Crisis, table: Table, healer: Fighter, patient: Fighter) -> None:
    table.say(_BINDS, healer, patient)
    if tends(fight, table, healer, patient):
        table.say(_BINDS_WELL)
        restore(fight, table, patient, min(unbound_wounds(patient), 2 if patient.is_bloodied() else 1))
    else:
        table.say(_BINDS_BADLY)
    patient.bindable_to = patient.hp


def recuperate(fight: Crisis, table: Table, patient: Fighter, carer: Fighter | None, challenge: int) -> None:
    """One day's."""
    care = 0
    if carer is not None and carer is not patient:
        needed = _HARD if patient.down else MODERATE if patient.is_bloodied() else EASY
        total = named_roll(fight, carer, HEALING).total(table, carer, TENDING)
        care = max(0, ranks(total - needed))
        table.say(_CARES, carer, patient, total, needed, care)
    roll = stat_roll(fight, patient, better_stat(fight, patient, HARDINESS), care)
    total = roll.total(table, patient, _RECUPERATING)
    table.say(_RESTS, patient, total, challenge)
    if total >= challenge:
        restore(fight, table, patient, ranks(total - challenge))
