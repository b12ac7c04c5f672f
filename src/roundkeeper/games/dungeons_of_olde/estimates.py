"""A bot's rough arithmetic: how dangerous someone is, and what a blow would do to them."""

from typing import Final

from roundkeeper.engine.advice import chance, health_guess, knows, mean, past_armor
from roundkeeper.games.dungeons_of_olde.arms import (
    bane_bonus,
    defense_bonus,
    posture_bonus,
    shortfall,
    weapon_bonus,
)
from roundkeeper.games.dungeons_of_olde.catalogue import (
    ATTACK,
    BRAWN,
    DAMAGE,
    DEFENSE,
    FINESSE,
    FIST,
    NO_STAT,
    PROTECTION,
    Deed,
    Formula,
    Use,
    Weapon,
)
from roundkeeper.games.dungeons_of_olde.checks import arms_bonus, check_adjustment
from roundkeeper.games.dungeons_of_olde.dice import damage_explodes
from roundkeeper.games.dungeons_of_olde.edition import OldeEdition
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

# What it takes an enemy's unknown numbers to be.
_USUAL_HP: Final = 14.0
USUAL_FINESSE: Final = 6
_USUAL_DEFENSE: Final = 8.0
_USUAL_ARMOR: Final = 1.5
_USUAL_THREAT: Final = 6.0
_TELLING: Final = 0.04
"""How much each point of damage that it has been seen to deal adds to that."""

_HELPLESS: Final = 3.7
"""The Finesse whose Check averages CR 6."""
_EXPLOSIONS: Final = 0.7
"""What they add to a die."""
_OVERKILL: Final = 5.5
"""The damage that is wasted in felling someone."""
_LEAST_HARM: Final = 0.02
"""No armor is so thick that it stops trying."""


def formula_mean(who: Fighter, formula: Formula) -> float:
    return mean(formula.dice) + (0.0 if formula.stat == NO_STAT else effect_mean(who.modified(formula.stat)))


def effect_mean(stat: int) -> float:
    return 0.5 * float(stat + 1) + _EXPLOSIONS


def _die_mean(who: Fighter, use: Use) -> float:
    dice = use.damage
    return 0.5 * effect_mean(who.modified(BRAWN)) if dice is None else mean(dice)


def threat(me: Fighter, who: Fighter) -> float:
    """The damage that it deals in a turn."""
    if not knows(me, who):
        return _USUAL_THREAT + _TELLING * float(who.damage_dealt)
    weapon = who.weapon
    use = weapon.blows[0] if weapon.blows else weapon.shot or FIST
    blow = (_die_mean(who, use) + float(weapon.damage)) * float(who.modified(use.stat) + 2)
    if who.sheet.spells:  # A caster is taken to have a harmful one.
        power = max(who.sheet.savvy, who.sheet.nerve)
        blow = max(blow, 0.7 * effect_mean(power) * float(power + 2))
    return 0.04 * max(1.0, blow) * effect_mean(who.modified(FINESSE))


def worth_of_hp(me: Fighter, who: Fighter) -> float:
    """How much of its side's strength goes with each HP that it loses."""
    return threat(me, who) / (_hp(me, who) + _OVERKILL)


def _hp(me: Fighter, who: Fighter) -> float:
    return float(max(1, who.hp + who.temporary)) if knows(me, who) else health_guess(who, _USUAL_HP)


class Arm:
    """A weapon or a harmful spell, in one character's hands."""

    def __init__(self, edition: OldeEdition, use: Use, stat: int, aim: int, die: float, extra: int) -> None:
        self.edition = edition
        self.use = use
        self.stat = stat
        self.aim = aim
        """Its Stat and all that is added to the roll."""
        self.die = die
        self.extra = extra
        self.reach = use.reach
        self.ranged = use.base_range > 0
        self.spell: Deed | None = None


def arm_with(fight: Crisis, me: Fighter, weapon: Weapon, use: Use) -> Arm:
    stat, short = me.modified(use.stat), shortfall(me, use)
    aim = stat + check_adjustment(fight, me, use.stat)
    if weapon is me.weapon:
        aim += weapon_bonus(fight, me, use)
    else:
        aim += me.track(ATTACK) + arms_bonus(fight, me, use.skill) - short + weapon.attack
    die = _die_mean(me, use) + (_EXPLOSIONS if damage_explodes(fight) and use.damage is not None else 0.0)
    return Arm(fight.edition(), use, stat, aim, die, me.track(DAMAGE) + weapon.damage - short)


def arm_with_spell(fight: Crisis, me: Fighter, deed: Deed) -> Arm:
    stat, damage = me.modified(deed.stat()), deed.damage
    aim = stat + check_adjustment(fight, me, deed.stat()) + (me.track(ATTACK) if deed.is_attack else 0)
    arm = Arm(
        fight.edition(),
        FIST,
        stat,
        aim,
        0.0 if damage is None else formula_mean(me, damage),
        me.track(DAMAGE),
    )
    arm.spell, arm.reach, arm.ranged = deed, deed.reach, True
    return arm


def deed_chance(arm: Arm, deed: Deed) -> float:
    """That its casting Check succeeds."""
    return chance(float(arm.aim + 2 - deed.challenge), 0.6 * float(arm.stat)) if deed.challenge else 1.0


class Blow:
    """An arm against one foe, as far as the attacker may know that foe."""

    def __init__(self, fight: Crisis, me: Fighter, arm: Arm, foe: Fighter, penalty: int) -> None:
        self.arm = arm
        self.hp = _hp(me, foe)
        self.helm = False
        finesse, bane = USUAL_FINESSE, 0
        if foe.public():
            finesse, bane = foe.modified(FINESSE), bane_bonus(me, arm.use, foe)
            defense = float(finesse + defense_bonus(fight, foe, arm.ranged))
            self.armor, self.helm = float(foe.sheet.armor.rating), foe.sheet.helm
            self.extra = arm.extra + bane - foe.track(PROTECTION)
        else:
            defense = _USUAL_DEFENSE + float(foe.until_reset[DEFENSE] + posture_bonus(foe, arm.ranged))
            self.armor, self.extra = _USUAL_ARMOR, arm.extra
        if foe.is_helpless():
            finesse, defense = 2, _HELPLESS
        self.lead = float(arm.aim + bane - penalty) - defense
        self.spread = 0.5 * float(arm.stat + finesse)

    def lands(self) -> float:
        spell = self.arm.spell
        hits = chance(self.lead, self.spread) if spell is None or spell.is_attack else 1.0
        return hits if spell is None else hits * deed_chance(self.arm, spell)

    def harm(self, attack: int, damage: int) -> float:
        """On average, with so much more on each roll."""
        die, spell, extra = self.arm.die, self.arm.spell, float(self.extra + damage)
        bare, blunted = self._felt(past_armor(die, -extra)), self._felt(past_armor(die, self.armor - extra))
        if spell is not None:
            return self.lands() * (bare if spell.ignores_armor else blunted)
        lead, spread = self.lead + float(attack), self.spread
        harm = _LEAST_HARM + chance(lead, spread) * blunted
        if not self.arm.edition.criticals:
            piercing = self.arm.edition.piercing[1 if self.helm else 0]
            return harm + chance(lead - float(piercing), spread) * (bare - blunted)
        # D58, with its rows gathered into the middle one.
        if self.arm.use.stat == BRAWN:
            critical = self._felt(past_armor(3.0 * die + 2.0, self.armor - extra))
        else:
            critical = self._felt(past_armor(1.5 * die, -extra))
        return harm + chance(lead - 6.0, spread) * (critical - blunted)

    def _felt(self, damage: float) -> float:
        """What goes beyond felling it counts for little."""
        most = self.hp + _OVERKILL
        return damage if damage < most else most


def reset_cost(me: Fighter, use: Use) -> int:
    """In AP, between one shot and the next (D42)."""
    return 0 if not use.reset_brawn else 3 if me.short_of(use.reset_brawn) else 1
