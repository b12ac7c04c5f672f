"""The health track. Damage is counted in half-boxes."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import soak
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.state import Fighter, Pause

LIGHT: Final = 1
MODERATE: Final = 2
HEAVY: Final = 4
CRITICAL_BOXES: Final = 3
WOUND_WORDS: Final = {"light": "lgt", "moderate": "mod", "heavy": "hvy"}
WOUNDS: Final = {"hvy": HEAVY, "mod": MODERATE, "lgt": LIGHT}


def wound_name(half_boxes: int) -> str:
    """3 is `1 mod + 1 lgt`."""
    parts = []
    for name, size in WOUNDS.items():
        count, half_boxes = divmod(half_boxes, size)
        if count:
            parts.append(f"{count} {name}")
    return " + ".join(parts) or "no damage"


def _status_name(box: int) -> str:
    return f"on the -{box} box" if box else "out of critical status"


_WOUNDED: Final = Event("P17", "{0} takes {1}.", show={1: wound_name})
_CRIT_WOUND: Final = Event("P18", "{0} takes a crit wound.")
_STATUS: Final = Event("P21", "{0} is {1}.", show={1: _status_name})
_SECRET_STATUS: Final = Event("P69", "{0} is {1}.", show={1: _status_name}, gm_only=True)
_HEALED: Final = Event("P59", "{0} is healed[[ of {1}]].", show={1: wound_name})
_DIES: Final = Event("P16", "{0} dies.")
_DEFEATED: Final = Event("P69", "{0} is defeated[[{1}]].")
_DROPS_TIME: Final = Event("P33", "{0}'s {1} PT falls into External Time.")


def normal_health(fighter: Fighter) -> int:
    return 2 * (fighter.sheet.health + fighter.sheet.extra_boxes)


def full_health(fighter: Fighter) -> int:
    return normal_health(fighter) + 2 * CRITICAL_BOXES


def critical_box(pause: Pause, fighter: Fighter) -> int:
    """0 in normal status; 1, 2 or 3 on the -1, -2 or -3 box (P19)."""
    past_normal = fighter.damage - normal_health(fighter)
    if pause.settings.boxes_count_once_marked:
        past_normal -= 1
    return 0 if past_normal < 0 else min(past_normal // 2 + 1, CRITICAL_BOXES)


def wound(pause: Pause, table: Table, attacker: Fighter, target: Fighter, half_boxes: int) -> None:
    table.say(_WOUNDED, target, half_boxes)
    target.damage_seen += half_boxes
    _mark(pause, table, attacker, target, soak(table, target, half_boxes) if target.temporary else half_boxes)


def crit_wound(pause: Pause, table: Table, attacker: Fighter, target: Fighter) -> None:
    """Wipe out the normal boxes, or kill someone who is in critical status already (P18, P20)."""
    table.say(_CRIT_WOUND, target)
    target.crits_seen += 1
    marked_to = full_health(target) if critical_box(pause, target) else normal_health(target)
    _mark(pause, table, attacker, target, marked_to - target.damage)


def _mark(pause: Pause, table: Table, attacker: Fighter, target: Fighter, half_boxes: int) -> None:
    box_before = critical_box(pause, target)
    half_boxes = min(half_boxes, full_health(target) - target.damage)
    target.damage += half_boxes
    target.damage_taken += half_boxes
    attacker.damage_dealt += half_boxes
    box = critical_box(pause, target)
    if target.damage >= full_health(target):
        fall(pause, table, target)
    elif box != box_before:
        _tell_status(table, target, box)


def _tell_status(table: Table, fighter: Fighter, box: int) -> None:
    table.say(_STATUS if fighter.public() else _SECRET_STATUS, fighter, box)


def heal(pause: Pause, table: Table, target: Fighter, half_boxes: int) -> None:
    box_before = critical_box(pause, target)
    half_boxes = min(half_boxes, target.damage)
    target.damage -= half_boxes
    target.healing_received += half_boxes
    table.say(_HEALED, target, half_boxes)
    box = critical_box(pause, target)
    if box != box_before:
        target.lock_out_tests = 0
        _tell_status(table, target, box)


def fall(pause: Pause, table: Table, fighter: Fighter) -> None:
    """Die or be defeated. An Aberration is told when it will be back."""
    fighter.fallen = True
    fighter.locked_out = fighter.braced = False
    fighter.unlocks_in_round = fighter.places_to_shift = fighter.damage_seen = fighter.crits_seen = 0
    fighter.falls += 1
    rank = fighter.sheet.aberration_rank
    if rank:
        fighter.returns_in_round = max(1, pause.round + max(0, 6 - rank))
    if fighter.side == PARTY:
        table.say(_DIES, fighter)
    else:
        table.say(_DEFEATED, fighter, f" until round {fighter.returns_in_round}" if rank else "")
    drop_time(pause, table, fighter)


def drop_time(pause: Pause, table: Table, fighter: Fighter) -> None:
    dropped = fighter.personal_time + fighter.held_time
    if dropped:
        table.say(_DROPS_TIME, fighter, dropped)
    pause.external_time += dropped
    fighter.personal_time = fighter.held_time = 0
