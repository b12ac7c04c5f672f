"""Weapons changing hands: swapped, picked up (D27), reset, thrown (D43), dropped and broken (D58)."""

from typing import Final

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.events import Event
from roundkeeper.engine.squares import Square
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import unused_id
from roundkeeper.games.dungeons_of_olde.budget import pay, pay_for_action, price
from roundkeeper.games.dungeons_of_olde.catalogue import UNARMED, Use, Weapon
from roundkeeper.games.dungeons_of_olde.edition import Act
from roundkeeper.games.dungeons_of_olde.editions import PICK_UP, RESET_BY_CRANK, RESET_BY_HAND, SWAP
from roundkeeper.games.dungeons_of_olde.paths import in_reach
from roundkeeper.games.dungeons_of_olde.state import Crisis, Dropped, Fighter

_SWAPS: Final = Event("D27", "{0} swaps to the {1} for {2} AP.")
_PICKS_UP: Final = Event("D27", "{0} picks up the {1} for {2} AP.")
_RESETS: Final = Event("D43", "{0} resets the {1} for {2} AP.")
_DROPS: Final = Event("D58", "{0} drops the {1}.")
_BREAKS: Final = Event("D58", "{0}'s {1} breaks.")


def is_empty_handed(who: Fighter) -> bool:
    return who.weapon.name == UNARMED.name


def spare_keys(who: Fighter) -> dict[str, str]:
    """What a swap calls each spare weapon, by its name."""
    return ids_for([weapon.name for weapon in who.spare_weapons])


def _take_in_hand(who: Fighter, weapon: Weapon) -> None:
    if not is_empty_handed(who):
        who.spare_weapons.append(who.weapon)
    who.weapon = weapon


def swap(fight: Crisis, table: Table, who: Fighter, wanted: str) -> None:
    cost, keys = pay_for_action(fight, who, fight.edition().acts[SWAP]), spare_keys(who)
    _take_in_hand(who, who.spare_weapons.pop([keys[one.name] for one in who.spare_weapons].index(wanted)))
    table.say(_SWAPS, who, who.weapon.name, cost)


def at_hand(fight: Crisis, who: Fighter) -> list[Dropped]:
    near = [thing for thing in fight.dropped if in_reach(fight, who.at, thing.at, 1, who.span)]
    # What has gone under fog is out of reach.
    return [thing for thing in near if fight.grid is None or fight.grid.is_floor(thing.at)]


def pick_up(fight: Crisis, table: Table, who: Fighter, wanted: str) -> None:
    cost = pay_for_action(fight, who, fight.edition().acts[PICK_UP])
    _take_in_hand(who, fight.dropped.pop([thing.id for thing in fight.dropped].index(wanted)).weapon)
    table.say(_PICKS_UP, who, who.weapon.name, cost)


def resetting(fight: Crisis, who: Fighter) -> Act | None:
    """What it takes to load the weapon in hand, if that needs it."""
    use = who.weapon.shot
    if use is None or not who.unloaded or who.weapon.name not in who.unloaded:
        return None
    return fight.edition().acts[RESET_BY_CRANK if who.short_of(use.reset_brawn) else RESET_BY_HAND]


def reset_crossbow(fight: Crisis, table: Table, who: Fighter, act: Act) -> None:
    cost = price(who, act)
    pay(fight, who, cost)
    who.unloaded.remove(who.weapon.name)
    fight.reloaded, fight.acted = True, act.key == RESET_BY_CRANK
    table.say(_RESETS, who, who.weapon.name, cost)


def let_go(fight: Crisis, who: Fighter, at: Square) -> None:
    fight.drops += 1
    fight.dropped.append(Dropped(unused_id(f"dropped-{fight.drops}", fight.fighters), who.weapon, at))
    who.weapon = UNARMED


def loose(fight: Crisis, who: Fighter, use: Use, target: Fighter) -> None:
    """What a shot leaves behind."""
    if use.thrown:
        if not who.weapon.natural:
            let_go(fight, who, target.at)
    elif fight.settings.count_ammunition:
        who.ammunition -= 1


def disarm(fight: Crisis, table: Table, who: Fighter) -> None:
    table.say(_DROPS, who, who.weapon.name)
    let_go(fight, who, who.at)


def break_weapon(table: Table, who: Fighter) -> None:
    table.say(_BREAKS, who, who.weapon.name)
    who.broken.append(who.weapon.name)
    who.weapon = UNARMED
