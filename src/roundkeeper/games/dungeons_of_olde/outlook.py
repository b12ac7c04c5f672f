"""How a bot sizes up the fight: whom it is after, and what its AP and its Defense are worth."""

from math import sqrt
from typing import Final

from roundkeeper.engine.advice import A_STRIDE, Purse, Style, clearance, dares, handiness, pressure
from roundkeeper.engine.squares import Square, apart
from roundkeeper.games.dungeons_of_olde.arms import penalty_from, style_bonus, usual_use
from roundkeeper.games.dungeons_of_olde.budget import suits
from roundkeeper.games.dungeons_of_olde.catalogue import ENEMY, SILENCED
from roundkeeper.games.dungeons_of_olde.edition import Act
from roundkeeper.games.dungeons_of_olde.estimates import (
    Arm,
    Blow,
    arm_with,
    arm_with_spell,
    reset_cost,
    worth_of_hp,
)
from roundkeeper.games.dungeons_of_olde.movement import free_steps
from roundkeeper.games.dungeons_of_olde.paths import in_reach
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

_LATER: Final = 0.75
"""What a blow in a later Round is worth beside one now."""
_OPENING: Final = 0.028
"""The damage that each of a foe's AP gains from a point of Defense."""
_CASTING: Final = 2
_DETOUR: Final = 1
"""How many more steps it will ever pay for, to get at a better target."""
_A_WOUND: Final = 4
"""How much more damage its side must have taken than dealt, for it to stop waiting."""


def _main_arm(fight: Crisis, me: Fighter) -> Arm:
    """Its weapon, unless it can cast something stronger."""
    best = arm_with(fight, me, me.weapon, usual_use(fight, me))
    for key in me.sheet.spells:
        deed = fight.catalogue.deeds[key]
        is_open = deed.power <= me.power[deed.pool] and not (deed.spoken and me.hindrances & SILENCED)
        if deed.aim == ENEMY and deed.damage is not None and is_open:
            arm = arm_with_spell(fight, me, deed)
            if arm.die * float(arm.aim + 2) > (best.die + float(best.extra)) * float(best.aim + 2):
                best = arm
    return best


def foes_of(fight: Crisis, me: Fighter) -> list[Fighter]:
    return [one for one in fight.fighters.values() if one.standing() and one.side != me.side]


def pick_target(fight: Crisis, me: Fighter, arm: Arm, foes: list[Fighter]) -> Fighter:
    """The one whose side loses most by a blow, less the walk to it."""
    if len(foes) == 1:
        return foes[0]
    free, best, most = free_steps(fight, me), foes[0], 0.0
    furthest = max(free, clearance(me.at, me.span, foes) - arm.reach) + _DETOUR
    for foe in foes:
        steps = apart(me.at, foe.at, me.span, foe.span) - arm.reach
        if steps > furthest:
            continue
        appeal = handiness(steps, max(0, steps - free), me.ap) * worth_of_hp(me, foe)
        appeal *= Blow(fight, me, arm, foe, _penalty(fight, me, me.at, arm, foe)).harm(0, 0)
        if appeal > most:
            best, most = foe, appeal
    return best


def _penalty(fight: Crisis, me: Fighter, origin: Square, arm: Arm, foe: Fighter) -> int:
    return penalty_from(fight, me, origin, arm.use, foe) if arm.ranged else 0


def _guards_of(target: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Those near it, itself included, who are not known to shoot."""
    return [
        one for one in foes if apart(one.at, target.at, one.span, target.span) <= A_STRIDE and not shoots(one)
    ]


def is_pressed(fight: Crisis, me: Fighter, reach: int) -> bool:
    """Whether it has no time to wait: a foe is in reach, or its side is being shot down."""
    behind, is_under_fire = 0, False
    for one in fight.fighters.values():
        if one.side == me.side:
            behind += one.damage_taken
        elif one.standing() and in_reach(fight, me.at, one.at, reach, me.span, one.span):
            return True
        else:
            behind -= one.damage_taken
            is_under_fire = is_under_fire or (one.standing() and shoots(one) and one.ap > 0)
    return is_under_fire and behind >= _A_WOUND


def shoots(foe: Fighter) -> bool:
    """As far as anyone knows."""
    return foe.public() and not foe.weapon.blows


class Outlook:
    """How one character sees the fight, with its eye on one foe."""

    def __init__(
        self, fight: Crisis, me: Fighter, style: Style, foes: list[Fighter], target: Fighter | None
    ) -> None:
        self.fight = fight
        self.me = me
        self.style = style
        self.foes = foes
        arm = _main_arm(fight, me)
        foe = pick_target(fight, me, arm, foes) if target is None else target
        self.arm = arm
        self.foe = foe
        self.blow = Blow(fight, me, arm, foe, _penalty(fight, me, me.at, arm, foe))
        self.unit = worth_of_hp(me, foe)
        """What turns a share of a side's strength into damage to its foe."""
        danger = pressure(me, foes, foe)
        self.guard = (
            style.caution * _OPENING * danger * sqrt(worth_of_hp(me, me) / self.unit) if danger else 0.0
        )
        """What a point of its own Defense is worth until the Reset."""
        self.purse = Purse()
        self._price_blows()
        steps = apart(me.at, foe.at, me.span, foe.span) - arm.reach
        self.walk = max(0, steps - free_steps(fight, me)) if steps > 0 else 0
        """The AP that it would take to get at its foe."""
        self.holds_back = False
        if self.walk and not arm.ranged:
            everyone = list(fight.fighters.values())
            self.holds_back = not dares(fight, me, style, self.walk, _guards_of(foe, foes), everyone)

    def _price_blows(self) -> None:
        spell = self.arm.spell
        if spell is not None:
            self.purse.offer(spell.cost or _CASTING, self.blow.harm(0, 0))
            return
        resetting = reset_cost(self.me, self.arm.use)
        for act in self.arm.edition.attacks:
            if suits(act, self.arm.use) and not (act.only and self.me.began_with < act.cost):
                self.purse.offer(act.cost + resetting, self.gain(self.blow, act, act.defense))

    def later(self, cost: int) -> float:
        """What it could still do in this turn, after spending so many AP and then walking up."""
        return _LATER * self.purse.buys(self.me.ap - cost - self.walk)

    def gain(self, blow: Blow, act: Act, defense: int) -> float:
        return blow.harm(style_bonus(self.fight, act), act.damage) + self.guard * float(defense)

    def blow_with(self, arm: Arm, foe: Fighter) -> Blow:
        return Blow(self.fight, self.me, arm, foe, _penalty(self.fight, self.me, self.me.at, arm, foe))

    def clearance(self) -> int:
        return clearance(self.me.at, self.me.span, self.foes)
