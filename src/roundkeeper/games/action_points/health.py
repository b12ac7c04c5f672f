"""Damage, healing, going down and dying."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import soak
from roundkeeper.engine.phases import find_room
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points.catalogue import Settings
from roundkeeper.games.action_points.dice import Roll
from roundkeeper.games.action_points.state import Battle, Fighter

_HEALING: Final = Topic("healing", "Healing", "A32")

_HURT: Final = Event("A30", "{0} takes {1} damage[[, and has {2} Health]].", detail="[[{3}]]")
_DOWN: Final = Event("A31", "{0} goes down.")
_DIES: Final = Event("A31", "{0} dies.")
_HEALED: Final = Event("A32", "{0} is healed[[ by {1}, to {2} Health]].")
_REVIVED: Final = Event("A32", "{0} stands again, with no AP until the next Reset.")


def is_fatal(settings: Settings, base_might: int, health: int) -> bool:
    death_at = settings.death_at
    return settings.mortal and health <= (-base_might if death_at is None else death_at)


def is_in_danger(fighter: Fighter) -> bool:
    """Whether it is down to two fifths of its Health. No rule turns on this; bots and screens do."""
    return 5 * fighter.health <= 2 * fighter.sheet.health


def hurt(
    fight: Battle, table: Table, source: Fighter | None, target: Fighter, damage: int, working: str = ""
) -> None:
    target.health -= soak(table, target, damage) if target.temporary else damage
    target.damage_taken += damage
    if source is not None:
        source.damage_dealt += damage
    table.say(_HURT, target, damage, target.health, working)
    if target.health <= 0:
        match_health(fight, table, target)


def roll_healing(fight: Battle, table: Table, healer: Fighter, target: Fighter, roll: Roll) -> None:
    missing = target.sheet.health - max(0, target.health)
    heal(fight, table, target, roll.between(table, healer, _HEALING, 0, missing))


def heal(fight: Battle, table: Table, target: Fighter, amount: int) -> None:
    lifted = max(0, target.health)
    target.health = min(target.sheet.health, lifted + amount)
    target.healing_received += target.health - lifted
    table.say(_HEALED, target, target.health - lifted, target.health)
    match_health(fight, table, target)


def match_health(fight: Battle, table: Table, fighter: Fighter) -> None:
    """Make it stand, go down or die, as its Health now says."""
    if fighter.health > 0:
        if fighter.down:
            fighter.at = find_room(fight, fighter)
            fighter.down = fighter.dead = False
            table.say(_REVIVED, fighter)
        return
    dead = is_fatal(fight.settings, fighter.sheet.might, fighter.health)
    if dead and not fighter.dead:
        fighter.effects = []
        fighter.recount()
        table.say(_DIES, fighter)
    elif not fighter.down:
        table.say(_DOWN, fighter)
    if not fighter.down:
        fighter.falls += 1
    fighter.down, fighter.dead, fighter.ap = True, dead, 0
