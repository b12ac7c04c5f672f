"""What a bot thinks its spells, its items and first aid are worth."""

from typing import Final

from roundkeeper.engine.advice import A_STRIDE, TURNS_AHEAD, Plan, chance, clearance, spends_boons
from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import apart
from roundkeeper.games.dungeons_of_olde.actions import POOL_KEYS
from roundkeeper.games.dungeons_of_olde.budget import may_take, price
from roundkeeper.games.dungeons_of_olde.catalogue import (
    AP,
    BLEEDING,
    DAMAGE,
    DAZED,
    DEFENSE,
    ENEMY,
    FREE_STEPS,
    FRIGHTENED,
    PROTECTION,
    REGENERATION,
    RESTRAINED,
    ROOTED,
    SAVVY,
    SELF,
    STUNNED,
    Deed,
    Effect,
)
from roundkeeper.games.dungeons_of_olde.editions import FIRST_AID, RECOVER
from roundkeeper.games.dungeons_of_olde.estimates import (
    Arm,
    arm_with_spell,
    deed_chance,
    effect_mean,
    formula_mean,
    threat,
    worth_of_hp,
)
from roundkeeper.games.dungeons_of_olde.health import MODERATE
from roundkeeper.games.dungeons_of_olde.magic import act_of, can_aim, drained, known_deeds
from roundkeeper.games.dungeons_of_olde.movement import MOVE, free_steps
from roundkeeper.games.dungeons_of_olde.outlook import Outlook
from roundkeeper.games.dungeons_of_olde.paths import in_reach, is_engaged, route
from roundkeeper.games.dungeons_of_olde.skills import HEALING, UNTRAINED
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

_POWER: Final = 0.2
_AN_ITEM: Final = 1.5
_A_STEP: Final = 0.25
_A_LIFE: Final = 36.0
"""What each is worth: a point of Mana or Divinity, an item, a step nearer to its foe, and a friend."""

# As shares of someone's threat. They are low because whoever is helped or cursed may soon fall anyway.
_A_POINT: Final = 0.08
_HELD: Final = 0.35
_ROOTED: Final = 0.2
_WAKING: Final = 0.65

_HEALING: Final = 0.32
"""What an HP restored is worth, beside one not lost."""


def weigh_deeds(view: Outlook, plan: Plan) -> None:
    fight, me = view.fight, view.me
    for deed in known_deeds(fight, me):
        if deed.power > me.power[deed.pool] or not _is_called_for(view, deed):
            continue
        act = act_of(fight, deed)
        if not may_take(fight, me, act):
            continue
        cost, arm = price(me, act), arm_with_spell(fight, me, deed)
        rest = view.later(cost) - _A_STEP * float(min(view.walk, cost))
        rest -= _POWER * float(deed.power) if deed.damage is None else 0.0
        rest -= 0.0 if deed.is_spell else _AN_ITEM * view.style.thrift
        for target in fight.fighters.values():
            if can_aim(me, deed, target) and _is_near(fight, me, target, deed.reach):
                gain = _gain(view, arm, deed, target)
                if gain > 0.0:
                    gain *= _spread(view, arm, deed) if deed.many else 1.0
                    _weigh(view, plan, gain + rest, deed.key, target, deed.reach, deed.aim == SELF)


def _is_called_for(view: Outlook, deed: Deed) -> bool:
    fight, me = view.fight, view.me
    if deed.ends or deed.aim == ENEMY:
        return True
    if deed.effect:
        return deed.is_spell or spends_boons(me, view.style, list(fight.fighters.values()))
    for ally in fight.fighters.values():  # noqa: SIM110 (`any` is slow uncompiled)
        if ally.is_bloodied() and ally.side == me.side:
            return True
    return False


def _is_near(fight: Crisis, me: Fighter, target: Fighter, reach: int) -> bool:
    return apart(me.at, target.at, me.span, target.span) <= reach + free_steps(fight, me)


def _weigh(view: Outlook, plan: Plan, worth: float, key: str, target: Fighter, reach: int, own: bool) -> None:
    """If Free Steps must come first, the rest is weighed again from there."""
    fight, me = view.fight, view.me
    if in_reach(fight, me.at, target.at, reach, me.span, target.span):
        plan.weigh(worth, key, "" if own else target.id)
    elif worth > plan.worth:
        free = free_steps(fight, me)
        path = route(fight, me, target.at, reach, free, target.span)
        if 0 < len(path) <= free:
            plan.weigh_walk(worth, MOVE, path[-1])


def _spread(view: Outlook, arm: Arm, deed: Deed) -> float:
    fight, me, count = view.fight, view.me, 0
    for other in fight.fighters.values():
        if other.standing() and can_aim(me, deed, other):
            count += int(in_reach(fight, me.at, other.at, deed.reach, me.span, other.span))
    return max(1.0, min(float(count), effect_mean(arm.stat)))


def _gain(view: Outlook, arm: Arm, deed: Deed, target: Fighter) -> float:
    fight, gain = view.fight, 0.0
    if deed.effect and target.standing() and target.running(deed.effect) is None:
        gain = _effect_worth(view, fight.catalogue.effects[deed.effect], deed.turns, target)
    if deed.aim == ENEMY:
        if not target.standing():
            return 0.0
        blow = view.blow_with(arm, target)
        harm = 0.0 if deed.damage is None else blow.harm(0, 0) * worth_of_hp(view.me, target) / view.unit
        return harm - gain * blow.lands()
    for name in deed.ends:
        running = target.running(name)
        if running is not None and target.standing():
            gain -= _effect_worth(view, running.effect, 0, target)
    if deed.heal is not None and target.is_bloodied():
        gain += view.style.care * _healing_worth(view, target, formula_mean(view.me, deed.heal))
    return gain * deed_chance(arm, deed)


def _effect_worth(view: Outlook, effect: Effect, turns: int, bearer: Fighter) -> float:
    """To the bearer's side, so below 0 for a curse."""
    share = 0.0
    is_safe = bearer.side == view.me.side and clearance(bearer.at, bearer.span, view.foes) > A_STRIDE
    for adjustment in effect.adjustments:
        stat = adjustment.stat
        weight = 1.5 if stat in (AP, DAMAGE, PROTECTION, REGENERATION) else 0.3 if stat == FREE_STEPS else 1.0
        if not (is_safe and stat in (DEFENSE, PROTECTION)):
            share += _A_POINT * weight * float(adjustment.amount)
    if effect.hindrances & (STUNNED | RESTRAINED | DAZED | FRIGHTENED):
        share = -_HELD
    elif effect.hindrances & ROOTED and view.fight.grid is not None:
        share -= 0.0 if is_engaged(view.fight, bearer, bearer.at) else _ROOTED
    ebb = 1.0 if effect.hindrances & BLEEDING else 0.0
    ebb += 0.0 if effect.damage is None else formula_mean(view.me, effect.damage)
    lasts = float(min(TURNS_AHEAD, turns or effect.turns or TURNS_AHEAD)) - 0.5
    return lasts * (max(-1.0, share) * threat(view.me, bearer) - ebb)


def _healing_worth(view: Outlook, patient: Fighter, amount: float) -> float:
    if not patient.down:
        return (
            _HEALING
            * min(amount, float(patient.sheet.hp - patient.hp))
            * worth_of_hp(view.me, patient)
            / view.unit
        )
    wakes = chance(amount + float(patient.hp - 1), 0.5 * amount)
    return wakes * _WAKING * threat(view.me, patient) + _rescue_worth(patient)


def _rescue_worth(patient: Fighter) -> float:
    """The dying lose 1 HP a turn, so only those near the end are likely to die before the fight is over."""
    turns = patient.hp + patient.sheet.hp
    return _A_LIFE / float(turns * turns) if patient.dying and turns <= 2 * TURNS_AHEAD else 0.0


def weigh_first_aid(view: Outlook, plan: Plan) -> None:
    fight, me = view.fight, view.me
    for ally in fight.fighters.values():
        if ally.dying and ally.side == me.side and ally.in_play() and _is_near(fight, me, ally, 1):
            act, rescue = fight.edition().acts[FIRST_AID], _rescue_worth(ally)
            if rescue > 0.0 and may_take(fight, me, act):
                savvy = me.modified(SAVVY)
                lead = savvy + 2 + me.sheet.skills.get(HEALING, UNTRAINED) - MODERATE
                worth = view.style.care * rescue * chance(float(lead), 0.6 * float(savvy))
                worth += view.later(price(me, act))
                _weigh(view, plan, worth, FIRST_AID, ally, 1, False)


def recover(fight: Crisis, me: Fighter) -> Move | None:
    edition = fight.edition()
    if me.sheet.spells and may_take(fight, me, edition.acts[RECOVER]):
        for pool in drained(fight, me, edition.recovers):
            return Move(RECOVER, POOL_KEYS[pool])
    return None
