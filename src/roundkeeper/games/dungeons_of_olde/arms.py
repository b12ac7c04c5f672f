"""What a character's weapon, shield and skills make of the Attack, Defense and damage rolls."""

from typing import Final

from roundkeeper.engine.squares import Square, apart
from roundkeeper.games.dungeons_of_olde.catalogue import (
    ATTACK,
    BRAWN,
    DAMAGE,
    DEFENSE,
    FINESSE,
    FIST,
    GUARD,
    Use,
)
from roundkeeper.games.dungeons_of_olde.checks import (
    arms_bonus,
    can_try,
    check_adjustment,
    has_shield,
    shield_shortfall,
    stat_roll,
)
from roundkeeper.games.dungeons_of_olde.dice import Roll, damage_explodes, effect_roll, fixed
from roundkeeper.games.dungeons_of_olde.edition import Act
from roundkeeper.games.dungeons_of_olde.health import EASY
from roundkeeper.games.dungeons_of_olde.paths import sight_between
from roundkeeper.games.dungeons_of_olde.skills import DODGE, FENCING, JOURNEYMAN, SHIELDS
from roundkeeper.games.dungeons_of_olde.state import PRONE, Crisis, Fighter

_A_NOTCH: Final = 3
"""What cover, range and lying prone each cost, step by step."""
_BRACED_CROSSBOW: Final = 2
_BANE: Final = 2
_BRAWN_FOR_IMPROVISING: Final = 5


def _is_wielded(who: Fighter, use: Use) -> bool:
    """Not so a punch by someone who holds a bow."""
    return use.base_range > 0 or len(who.weapon.blows) > 0


def shortfall(who: Fighter, use: Use) -> int:
    """It is held in two hands if that helps and there is no shield (D30, D35)."""
    two_handed = use.two_handed_minimum > 0 and not who.sheet.shield.name
    return who.short_of(use.two_handed_minimum if two_handed else use.minimum)


def blow(fight: Crisis, who: Fighter) -> Use:
    """How it strikes hand to hand: in the category that gives the better Check, or else with a fist."""
    blows = who.weapon.blows
    best = blows[0] if blows else FIST
    for index in range(1, len(blows)):
        if _knack(fight, who, blows[index]) > _knack(fight, who, best):
            best = blows[index]
    return best


def _knack(fight: Crisis, who: Fighter, use: Use) -> int:
    skill = arms_bonus(fight, who, use.skill) - shortfall(who, use)
    return who.modified(use.stat) + check_adjustment(fight, who, use.stat) + skill


def can_shoot(fight: Crisis, who: Fighter, use: Use) -> bool:
    has_ammunition = use.thrown or who.ammunition > 0 or not fight.settings.count_ammunition
    return has_ammunition and can_try(fight, who, use.skill)


def shot(fight: Crisis, who: Fighter) -> Use | None:
    """How it attacks at range, if it can."""
    use = who.weapon.shot
    return use if use is not None and can_shoot(fight, who, use) else None


def usual_use(fight: Crisis, who: Fighter) -> Use:
    """What can be both swung and thrown is thrown only when that is asked for."""
    use = None if who.weapon.blows else shot(fight, who)
    return blow(fight, who) if use is None else use


def shield_skill(fight: Crisis, who: Fighter) -> int:
    bonus = arms_bonus(fight, who, SHIELDS)
    return max(bonus, arms_bonus(fight, who, FENCING)) if who.sheet.shield.fencing else bonus


def can_block(fight: Crisis, who: Fighter) -> bool:
    return has_shield(who) and shield_skill(fight, who) >= JOURNEYMAN


def style_bonus(fight: Crisis, style: Act) -> int:
    return fight.settings.aimed_shot_bonus if style.house_bonus else style.attack


def weapon_bonus(fight: Crisis, who: Fighter, use: Use) -> int:
    """What all its attacks with this weapon take."""
    bonus = who.track(ATTACK) + arms_bonus(fight, who, use.skill) - shortfall(who, use)
    if _is_wielded(who, use):
        bonus += who.weapon.attack
    if has_shield(who):
        edition = fight.edition()
        bonus -= 0 if edition.heavy_shields_drag else shield_shortfall(who)
        bonus += min(0, shield_skill(fight, who))
    if who.posture == PRONE:
        bonus += _BRACED_CROSSBOW if use.reset_brawn else -_A_NOTCH
    return bonus


def range_penalty(use: Use, gap: int, target: Fighter) -> int:
    """D42."""
    if not use.base_range:
        return 0
    penalty, bound = _A_NOTCH if gap == 1 and not target.is_helpless() else 0, use.base_range
    while gap > bound:
        penalty, bound = penalty + _A_NOTCH, 2 * bound
    return penalty


def sight_penalty(fight: Crisis, who: Fighter, origin: Square, target: Fighter) -> int:
    """D41."""
    return _A_NOTCH * sight_between(fight, origin, target.at, who.span, target.span)


def penalty_from(fight: Crisis, who: Fighter, origin: Square, use: Use, target: Fighter) -> int:
    gap = apart(origin, target.at, who.span, target.span)
    return sight_penalty(fight, who, origin, target) + range_penalty(use, gap, target)


def bane_bonus(who: Fighter, use: Use, target: Fighter) -> int:
    bane = who.weapon.bane
    return _BANE if bane and bane == target.sheet.kind and _is_wielded(who, use) else 0


def attack_roll(fight: Crisis, who: Fighter, use: Use, adjustment: int = 0) -> Roll:
    """D28."""
    return stat_roll(fight, who, use.stat, weapon_bonus(fight, who, use) + adjustment)


def posture_bonus(who: Fighter, ranged: bool) -> int:
    """To its Defense (D48)."""
    return 0 if who.posture != PRONE else _A_NOTCH if ranged else -_A_NOTCH


def defense_bonus(fight: Crisis, who: Fighter, ranged: bool) -> int:
    bonus = who.track(DEFENSE) + (0 if ranged else who.track(GUARD)) + posture_bonus(who, ranged)
    shielded = has_shield(who)
    if shielded:
        bonus += who.sheet.shield.rating
    if fight.edition().skill_in_defense:
        skills = who.sheet.skills
        best = max(skills.get(usual_use(fight, who).skill, 0), skills.get(DODGE, 0))
        bonus += max(best, shield_skill(fight, who)) if shielded else best
    return bonus


def defense_roll(fight: Crisis, who: Fighter, ranged: bool, adjustment: int = 0) -> Roll:
    if who.is_helpless():
        return fixed(EASY)
    return stat_roll(fight, who, FINESSE, adjustment + defense_bonus(fight, who, ranged))


def damage_roll(fight: Crisis, who: Fighter, use: Use) -> Roll:
    """Before `damage_from` makes damage of it."""
    explodes, dice = damage_explodes(fight), use.damage
    return effect_roll(fight, who, BRAWN, 0, explodes) if dice is None else Roll(dice, 0, explodes)


def damage_from(fight: Crisis, who: Fighter, use: Use, rolled: int) -> int:
    """A fist's is halved before any adjustment (D29, D35)."""
    weapon, damage = who.weapon, (rolled + 1) // 2 if use.damage is None else rolled
    if weapon.improvised and fight.edition().improvised_bonus:
        damage += who.modified(BRAWN) // _BRAWN_FOR_IMPROVISING
    return damage + who.track(DAMAGE) - shortfall(who, use) + (weapon.damage if _is_wielded(who, use) else 0)
