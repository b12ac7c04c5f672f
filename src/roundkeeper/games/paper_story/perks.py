"""The one vocabulary of effects that Gear, Badges, Power-Ups, lasting Items and Terrain are written in."""

from typing import Final

from roundkeeper.games.paper_story.records import Perk, Quirk
from roundkeeper.games.paper_story.state import Fighter, Story, Terrain

ATTACK_UP: Final = "attack"
POWER_UP: Final = "power"
DEFENSE_UP: Final = "defense"
STAT_UP: Final = "stat"
DICE: Final = "dice"
HARDER: Final = "harder"
STATUS_UP: Final = "statuses"
REGAIN_HP: Final = "regain-hp"
REGAIN_FP: Final = "regain-fp"
HURT: Final = "hurt"
HALVE: Final = "halve-damage"
DISCOUNT: Final = "discount"
ADD_ON: Final = "add-on"
FREE_SWAP: Final = "free-swap"
ALERT: Final = "no-first-strike"
DODGE_THEN_BLOCK: Final = "dodge-then-block"
VICTORY_HP: Final = "victory-hp"
VICTORY_FP: Final = "victory-fp"
VICTORY_COINS: Final = "victory-coins"

LOW_HP: Final = 5


def refresh(who: Fighter) -> None:
    """Gather what its sheet, equipment, Power-Up and lasting Items give it. Call when one changes."""
    worn = [*who.sheet.gear, *([] if who.power_up is None else [who.power_up])]
    perks = [perk for gear in worn for perk in gear.perks]
    perks += [perk for status in who.statuses for perk in status.dose.perks]
    who.perks = tuple(perks)
    who.quirks = (*who.sheet.quirks, *[quirk for perk in perks for quirk in perk.quirks])
    if not (who.has("Fly") or who.has("Elevation")):
        who.aloft = False


def applies(perk: Perk, who: Fighter) -> bool:
    return not (
        (perk.when == "low-hp" and who.hp > LOW_HP)
        or (perk.when == "grounded" and who.aloft)
        or (perk.only and not _has_any(who, perk.only))
        or (perk.unless and _has_any(who, perk.unless))
    )


def _has_any(who: Fighter, quirks: tuple[Quirk, ...]) -> bool:
    return any(who.quirk(quirk.name, quirk.tag) is not None for quirk in quirks)


def _scaled(perk: Perk, terrain: Terrain) -> int:
    return perk.amount * (1 if perk.flat else terrain.level) + (terrain.age if perk.rising else 0)


def terrains_at(story: Story, who: Fighter) -> list[Terrain]:
    members = story.group(who.group).members if who.in_line() else []
    return [
        terrain
        for terrain in story.terrains
        if not terrain.group
        or (terrain.group == who.group and members[terrain.spot : terrain.spot + 1] == [who.id])
    ]


def _fits(perk: Perk, who: Fighter, kind: str, about: tuple[str, ...]) -> bool:
    if perk.kind != kind:
        return False
    return (not perk.on or any(name in about for name in perk.on)) and applies(perk, who)


def terrain_bonus(story: Story, who: Fighter, kind: str, about: tuple[str, ...] = ()) -> int:
    """Where Terrains overlap, a drawback outranks a benefit."""
    amounts = [
        _scaled(perk, terrain)
        for terrain in terrains_at(story, who)
        for perk in terrain.kind.perks
        if _fits(perk, who, kind, about)
    ]
    if not amounts:
        return 0
    worst, best = (max(amounts), min(amounts)) if kind == HARDER else (min(amounts), max(amounts))
    return worst if (worst > 0) == (kind == HARDER) else best


def bonus(story: Story, who: Fighter, kind: str, about: tuple[str, ...] = ()) -> int:
    """The sum of the effects of one kind on a fighter. `about` names the check, Stat or elements."""
    total = terrain_bonus(story, who, kind, about) if story.terrains else 0
    for perk in who.perks:
        if _fits(perk, who, kind, about):
            total += perk.amount
    return total


def in_force(story: Story, who: Fighter, kind: str) -> list[tuple[Perk, int]]:
    """Each effect of one kind on a fighter, with its amount just now."""
    found = [(perk, perk.amount) for perk in who.perks]
    for terrain in terrains_at(story, who):
        for perk in terrain.kind.perks:
            found.append((perk, _scaled(perk, terrain)))
    return [(perk, amount) for perk, amount in found if perk.kind == kind and applies(perk, who)]
