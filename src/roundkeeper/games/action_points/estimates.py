"""A bot's rough arithmetic: what an Action would do to whom, and what a point of Defense is worth."""

from math import sqrt
from typing import Final

from roundkeeper.engine.advice import (
    A_STRIDE,
    TURNS_AHEAD,
    Purse,
    Style,
    chance,
    dares,
    handiness,
    health_guess,
    knows,
    mean,
    past_armor,
    pressure,
)
from roundkeeper.engine.squares import apart
from roundkeeper.games.action_points.actions import reach_of
from roundkeeper.games.action_points.attacks import close_range_penalty
from roundkeeper.games.action_points.catalogue import (
    AP,
    ARMOR,
    ATTACK,
    DAMAGE,
    DEFENSE,
    FINESSE,
    FREE_STEPS,
    NO_SCORE,
    STRIKE,
    Action,
    Adjustment,
    Effect,
    Formula,
    Weapon,
)
from roundkeeper.games.action_points.movement import free_steps, move_cost
from roundkeeper.games.action_points.paths import in_reach, is_engaged
from roundkeeper.games.action_points.state import Battle, Fighter

# What it takes an enemy's unknown numbers to be.
_USUAL_HEALTH: Final = 15.0
_USUAL_ARMOR: Final = 1.7
_USUAL_THREAT: Final = 5.5
_TELLING: Final = 0.05
"""How much each point of damage that it has been seen to deal adds to that."""

_OVERKILL: Final = 1.6
"""The damage that is wasted in felling someone."""
_FRAILTY: Final = 0.3
"""How much easier a point of Defense or Armor makes someone to fell."""
_OPENING: Final = 0.04
"""The damage that each of a foe's AP gains from a point of Defense."""
_A_POINT: Final = 0.1
"""How much of someone's threat a point on a track is. AP count double."""
_EBB: Final = 0.7
"""What damage at a Reset is worth, beside damage now."""
_WORTH_KEEPING_AWAY: Final = 1.2
"""How much harder than its weapon a spell must hit."""
_ROUND_A_WALL: Final = 2


def formula_mean(who: Fighter, formula: Formula) -> float:
    return mean(formula.dice) + (
        0.0 if formula.score == NO_SCORE else 0.5 * float(who.modified(formula.score) + 1)
    )


def weapon_mean(who: Fighter, weapon: Weapon) -> float:
    return formula_mean(who, weapon.damage) + float(weapon.bonus)


def threat(me: Fighter, who: Fighter) -> float:
    """The damage that it deals in a turn. Spirit stands for whatever it may do without its weapon."""
    if not knows(me, who):
        return _USUAL_THREAT + _TELLING * float(who.damage_dealt)
    blow = max(weapon_mean(who, who.weapon), 0.5 * float(who.sheet.spirit))
    return 0.11 * max(1.0, blow) * float(who.modified(FINESSE) + 1)


def health(me: Fighter, who: Fighter) -> float:
    return float(max(1, who.health + who.temporary)) if knows(me, who) else health_guess(who, _USUAL_HEALTH)


def worth_of_health(me: Fighter, who: Fighter) -> float:
    """How much of its side's strength goes with each point that it loses."""
    return threat(me, who) / (health(me, who) + _OVERKILL)


def _defense(foe: Fighter) -> int:
    return foe.track(DEFENSE) if foe.public() else foe.until_reset[DEFENSE]


def _armor(foe: Fighter) -> float:
    return float(max(0, foe.track(ARMOR))) if foe.public() else _USUAL_ARMOR


def _share(adjustments: tuple[Adjustment, ...]) -> float:
    """Of someone's threat."""
    points = 0.0
    for one in adjustments:
        points += float(one.amount) * (2.0 if one.stat == AP else 0.3 if one.stat == FREE_STEPS else 1.0)
    return max(-1.0, _A_POINT * points)


def effect_worth(me: Fighter, effect: Effect, turns: int, bearer: Fighter) -> float:
    """To the bearer's side, so below 0 for a curse."""
    lasts = float(min(TURNS_AHEAD, turns or effect.turns))
    ebb = 0.0 if effect.damage is None else formula_mean(me, effect.damage)
    ebb -= 0.0 if effect.heal is None else formula_mean(me, effect.heal)
    return (lasts - 0.5) * _share(effect.adjustments) * threat(me, bearer) - lasts * _EBB * ebb


def foes_of(fight: Battle, me: Fighter) -> list[Fighter]:
    return [one for one in fight.fighters.values() if one.standing() and one.side != me.side]


def useful_reach(fight: Battle, me: Fighter) -> int:
    """How near it must be for its weapon, or for a much harder blow that never runs out."""
    reach, hardest = me.weapon.reach, 0.0
    for key in me.sheet.actions:
        action = fight.catalogue.actions[key]
        damage = action.damage
        if damage is not None and action.purpose == STRIKE and not (action.per_fight or action.with_weapon):
            blow = formula_mean(me, damage)
            if action.reach > reach and blow > max(hardest, _WORTH_KEEPING_AWAY * weapon_mean(me, me.weapon)):
                reach, hardest = action.reach, blow
    return reach


def pick_target(fight: Battle, me: Fighter, reach: int, foes: list[Fighter]) -> Fighter:
    """The one whose side loses most by a blow, less the walk to it."""
    if len(foes) == 1:
        return foes[0]
    free, best, most = 0 if fight.moved else free_steps(fight, me), foes[0], 0.0
    for foe in foes:
        steps = apart(me.at, foe.at, me.span, foe.span) - reach
        appeal = worth_of_health(me, foe) / max(0.3, 1.0 + _FRAILTY * (float(_defense(foe)) + _armor(foe)))
        if steps <= 0 and appeal > most and not in_reach(fight, me.at, foe.at, reach, me.span, foe.span):
            steps = _ROUND_A_WALL
        appeal *= handiness(steps, move_cost(fight, steps, free), 0 if fight.moved else me.ap - 1)
        if appeal > most:
            best, most = foe, appeal
    return best


def _guards_of(target: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Those near it, itself included, who are not known to shoot."""
    near = [one for one in foes if apart(one.at, target.at, one.span, target.span) <= A_STRIDE]
    return [one for one in near if not one.public() or one.weapon.reach == 1]


class Outlook:
    """How one character sees the fight, with its eye on one foe."""

    def __init__(
        self, fight: Battle, me: Fighter, style: Style, foes: list[Fighter], foe: Fighter, reach: int
    ) -> None:
        self.fight = fight
        self.me = me
        self.style = style
        self.foes = foes
        self.foe = foe
        self.reach = reach
        self.unit = worth_of_health(me, foe)
        self.gap = apart(me.at, foe.at, me.span, foe.span)
        self.free = 0 if fight.moved else free_steps(fight, me)
        danger = pressure(me, foes, foe)
        self.guard = (
            style.caution * _OPENING * danger * sqrt(worth_of_health(me, me) / self.unit) if danger else 0.0
        )
        """What a point of its own Defense is worth until the Reset."""
        attack, defense = mean(fight.settings.attack_dice), mean(fight.settings.defense_dice)
        self._lead = attack - defense + float(me.track(ATTACK) - _defense(foe))
        self._spread = max(0.1, 0.3 * (abs(attack) + abs(defense)))
        self._weapon = weapon_mean(me, me.weapon)
        self.purse = Purse()
        self.walk = move_cost(fight, self.gap - reach, self.free)
        """The AP that it would take to get at its foe."""
        self.holds_back = False
        if self.walk and reach == 1:
            everyone = list(fight.fighters.values())
            self.holds_back = not dares(fight, me, style, self.walk, _guards_of(foe, foes), everyone)
        self.is_crowded = me.weapon.reach > 1 and is_engaged(fight, me, me.at)

    def walk_for(self, action: Action) -> int:
        """The AP that it would take to have the foe in reach."""
        return move_cost(self.fight, self.gap - reach_of(self.me, action), self.free)

    def own_gain(self, action: Action) -> float:
        """From what the Action does to its taker until the Reset."""
        gain = 0.0
        for one in action.adjusts_self:
            gain += float(one.amount) * (self.guard if one.stat in (DEFENSE, ARMOR) else _A_POINT)
        return gain

    def gain(self, action: Action) -> float:
        """From a strike at its foe."""
        fight, me, foe, harm = self.fight, self.me, self.foe, 0.0
        if action.deals_damage():
            rolled = self._weapon if action.with_weapon else 0.0
            rolled += 0.0 if action.damage is None else formula_mean(me, action.damage)
            stopped = (0.0 if action.ignores_armor else _armor(foe)) - float(me.track(DAMAGE))
            harm = max(float(fight.settings.min_damage), past_armor(max(0.5, rolled), stopped))
            harm = min(harm, health(me, foe) + _OVERKILL)
        if action.effect and foe.running(action.effect) is None:
            harm -= effect_worth(me, fight.catalogue.effects[action.effect], action.turns, foe)
        if action.adjusts_target:
            harm -= 0.5 * _share(action.adjusts_target) * threat(me, foe)
        if action.rolls_attack:
            bonus = action.attack_bonus - (
                close_range_penalty(fight, me, action, me.at) if self.is_crowded else 0
            )
            harm *= chance(self._lead + float(bonus), self._spread)
        return harm + self.own_gain(action)
