"""Which weapon a bot wants in its hand."""

from typing import Final

from roundkeeper.engine.advice import Plan
from roundkeeper.engine.squares import apart
from roundkeeper.games.dungeons_of_olde import hands
from roundkeeper.games.dungeons_of_olde.arms import can_shoot
from roundkeeper.games.dungeons_of_olde.budget import may_take, price
from roundkeeper.games.dungeons_of_olde.catalogue import FIST, UNARMED, Weapon
from roundkeeper.games.dungeons_of_olde.editions import PICK_UP, SWAP
from roundkeeper.games.dungeons_of_olde.estimates import Arm, arm_with, reset_cost
from roundkeeper.games.dungeons_of_olde.outlook import Outlook

_AP_TO_COME: Final = 5.5
"""Over how many AP, beyond this turn's, a change of weapon must pay."""
_A_BLOW: Final = 2.0
_RELOADING: Final = 1.35
_A_STEP: Final = 0.11
"""What each AP of reloading adds to the AP of a blow, and what each step to the foe adds as a share."""
_ONE_THROW: Final = 0.5


def cost_of_throwing(view: Outlook) -> float:
    """It must then draw another weapon, and fight on with that."""
    spare = max([_rate_with(view, weapon) for weapon in [UNARMED, *view.me.spare_weapons]])
    return spare + _AP_TO_COME * max(0.0, _rate(view, view.arm) - spare)


def weigh_weapons(view: Outlook, plan: Plan) -> None:
    fight, me, swap = view.fight, view.me, view.arm.edition.acts[SWAP]
    # A shot that is ready and clear is not given up.
    is_aimed = view.arm.ranged and not me.unloaded and view.clearance() > 1
    if view.arm.spell is not None or is_aimed or not may_take(fight, me, swap):
        return
    rate, cost = _rate(view, view.arm), price(me, swap)
    ap = float(me.ap - cost) + _AP_TO_COME
    for weapon in me.spare_weapons:
        gain = (_rate_with(view, weapon) - rate) * ap - rate
        if gain > 0.0:
            plan.weigh(view.later(cost) + gain, SWAP, hands.spare_keys(me)[weapon.name])
    for thing in hands.at_hand(fight, me) if fight.dropped and hands.is_empty_handed(me) else []:
        gain = (_rate_with(view, thing.weapon) - rate) * ap
        if gain > 0.0:
            plan.weigh(view.later(cost) + gain, PICK_UP, thing.id)


def _rate_with(view: Outlook, weapon: Weapon) -> float:
    fight, me, shot = view.fight, view.me, weapon.shot
    if weapon.blows or shot is None or not can_shoot(fight, me, shot):
        return max([_rate(view, arm_with(fight, me, weapon, use)) for use in weapon.blows or (FIST,)])
    return _rate(view, arm_with(fight, me, weapon, shot))


def _rate(view: Outlook, arm: Arm) -> float:
    """The harm that it does for an AP, after the walk that it needs, or the reloading."""
    me, foe = view.me, view.foe
    harm = view.blow_with(arm, foe).harm(0, 0) / (_A_BLOW + _RELOADING * float(reset_cost(me, arm.use)))
    if arm.ranged:
        return harm * (_ONE_THROW if arm.use.thrown and not me.weapon.natural else 1.0)
    steps = apart(me.at, foe.at, me.span, foe.span) - arm.reach
    return harm / (1.0 + _A_STEP * float(max(0, steps - 1)))
