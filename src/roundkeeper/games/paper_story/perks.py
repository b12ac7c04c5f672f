"""The one vocabulary of effects that Gear, Badges, Power-Ups, lasting Items and Terrain are written in."""

from typing import Final

from roundkeeper.games.paper_story.records import Perk, Quirk
from roundkeeper.games.paper_story.state import Fighter, Story, Terrain
from roundkeeper.games.paper_story.terms import CURSED, divide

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
HURT_DODGED: Final = "hurt-dodged"
HURT_FAILED: Final = "hurt-failed"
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
    """Gather what its sheet, equipment, Power-Up and Statuses give it or take away. Call when one changes."""
    worn = [*who.sheet.gear, *([] if who.power_up is None else [who.power_up])]
    perks = [perk for gear in worn for perk in gear.perks]
    perks += [perk for status in who.statuses for perk in status.dose.perks]
    quirks = [*who.sheet.quirks, *[quirk for perk in perks for quirk in perk.quirks]]
    could_fly = who.has("Fly")
    who.perks = tuple(perks)
    who.quirks = tuple([quirk for quirk in quirks if who.status(CURSED, quirk.name) is None])
    # Whoever gains Fly takes to the air with it.
    who.aloft = who.can_rise() and (who.aloft or (who.has("Fly") and not could_fly and not who.knocked_out))


def is_modified(story: Story, who: Fighter) -> bool:
    """Whether anything could make its numbers differ from its sheet's. Most often nothing does."""
    return len(who.statuses) + len(who.perks) + len(story.terrains) > 0


def applies(perk: Perk, who: Fighter) -> bool:
    return _holds_for(perk, who) and _is_meant_for(perk, who)


def _holds_for(perk: Perk, who: Fighter) -> bool:
    return not ((perk.when == "low-hp" and who.hp > LOW_HP) or (perk.when == "grounded" and who.aloft))


def _is_meant_for(perk: Perk, who: Fighter) -> bool:
    return (not perk.only or _has_any(who, perk.only)) and not _has_any(who, perk.unless)


def _has_any(who: Fighter, quirks: tuple[Quirk, ...]) -> bool:
    for wanted in quirks:
        own = who.quirk(wanted.name, wanted.tag)
        # An Immune that heals is asked for by writing one.
        if own is not None and not (wanted.name == "Immune" and wanted.amount and not own.amount):
            return True
    return False


def _is_about(perk: Perk, about: tuple[str, ...]) -> bool:
    return not perk.on or any(name in about for name in perk.on)


def _is_drawback(kind: str, amount: int) -> bool:
    return amount > 0 if kind in (HARDER, HURT_DODGED, HURT_FAILED) else amount < 0


def _scaled(perk: Perk, terrain: Terrain) -> int:
    amount = perk.amount * (1 if perk.flat else terrain.level) + (terrain.age if perk.rising else 0)
    return divide(amount, 2) if perk.half else amount


def terrains_at(story: Story, who: Fighter) -> list[Terrain]:
    """One that covers just its place overrides a like one that covers everyone."""
    members = story.group(who.group).members if who.in_line() else []
    underfoot = [
        terrain
        for terrain in story.terrains
        if terrain.group == who.group and members[terrain.spot : terrain.spot + 1] == [who.id]
    ]
    for place in range(len(underfoot) - 1, 0, -1):
        top = underfoot[place] if place < len(underfoot) else None
        if top is not None and top.overlays:
            underfoot[:place] = [one for one in underfoot[:place] if not one.kind.is_like(top.kind)]
    overhead = [
        terrain
        for terrain in story.terrains
        if not terrain.group and not any(terrain.kind.is_like(other.kind) for other in underfoot)
    ]
    return overhead + underfoot


def terrain_effects(
    story: Story, who: Fighter, kind: str, target: Fighter | None = None
) -> list[tuple[Perk, int]]:
    """Those of one kind where a fighter is, and where its target is, each with its amount just now."""
    found = []
    for terrain in terrains_at(story, who):
        for perk in terrain.kind.perks:
            if perk.kind == kind and perk.aimed != "into" and applies(perk, who):
                found.append((perk, _scaled(perk, terrain)))
    if target is not None:
        for terrain in terrains_at(story, target):
            for perk in terrain.kind.perks:
                inward = perk.aimed != "from" if perk.aimed else _is_drawback(kind, perk.amount)
                if perk.kind == kind and inward and _holds_for(perk, target) and _is_meant_for(perk, who):
                    found.append((perk, _scaled(perk, terrain)))
    return found


def _terrain_bonus(
    story: Story, who: Fighter, kind: str, about: tuple[str, ...], target: Fighter | None
) -> int:
    """Terrains never add up, and a drawback outranks a benefit."""
    amounts = [amount for perk, amount in terrain_effects(story, who, kind, target) if _is_about(perk, about)]
    drawbacks = [amount for amount in amounts if _is_drawback(kind, amount)]
    return max(drawbacks or amounts, key=abs) if amounts else 0


def modifiers(
    story: Story, who: Fighter, kind: str, about: tuple[str, ...] = (), target: Fighter | None = None
) -> list[int]:
    """The effects of one kind on a fighter. `about` names the check, Stat or elements."""
    amounts = [_terrain_bonus(story, who, kind, about, target)] if story.terrains else []
    for perk in who.perks:
        if perk.kind == kind and _is_about(perk, about) and applies(perk, who):
            amounts.append(perk.amount)
    return amounts


def bonus(
    story: Story, who: Fighter, kind: str, about: tuple[str, ...] = (), target: Fighter | None = None
) -> int:
    if not (who.perks or story.terrains):
        return 0
    return sum(amount for amount in modifiers(story, who, kind, about, target))


def in_force(story: Story, who: Fighter, kind: str) -> list[tuple[Perk, int]]:
    """Each effect of one kind on a fighter, with its amount just now."""
    own = [(perk, perk.amount) for perk in who.perks if perk.kind == kind and applies(perk, who)]
    return own + terrain_effects(story, who, kind)
