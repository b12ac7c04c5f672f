"""Whom a bot attacks, and with what. A character's bot knows no more of an enemy than its player does."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import Square, apart, gap_between
from roundkeeper.engine.state import PARTY
from roundkeeper.games.pause import attacks, breaks
from roundkeeper.games.pause.bot_budget import CERTAIN, LARGEST_POOL, best_stake, chance
from roundkeeper.games.pause.bot_powers import repertoire
from roundkeeper.games.pause.bot_styles import Style
from roundkeeper.games.pause.bot_travel import walk_price
from roundkeeper.games.pause.costs import (
    action_surcharge,
    dice_rolled,
    knows,
    least_with_a_chance,
    safely_spendable,
)
from roundkeeper.games.pause.dice import discards, modifier
from roundkeeper.games.pause.domains import needs_accuracy
from roundkeeper.games.pause.health import HEAVY, LIGHT, MODERATE, critical_box, full_health, normal_health
from roundkeeper.games.pause.movement import WALK_SQUARES
from roundkeeper.games.pause.state import HARM, HIGHEST_TRAIT, Fighter, Pause, Power

_MIGHTY_TN: Final = 7
_NEAR_BREAK: Final = 8
_USUAL_THREAT: Final = 100
_WHOLE: Final = 100
_OVERKILL: Final = 3
"""In half-boxes, added to what a foe has left: the last of its health is seldom taken without waste."""
_SECOND_BEST: Final = 65
"""In per cent of the best attack's worth: what another must have, to be better than saving up."""


def has_good_weapon(me: Fighter) -> bool:
    """Better than a new character's, which deals too little for its PT to be worth turning aside for."""
    return me.sheet.melee_damage > LIGHT or me.sheet.ranged_damage > MODERATE


def looks_mighty(foe: Fighter) -> bool:
    """By its TN, like the ready-made enemies who hit for more than 1 lgt and defend with a bonus."""
    return foe.sheet.target_number >= _MIGHTY_TN


def foes_of(pause: Pause, me: Fighter) -> list[Fighter]:
    return [foe for foe in pause.fighters.values() if foe.side != me.side and foe.standing()]


def count_within(me: Fighter, square: Square, reach: int, foes: list[Fighter]) -> int:
    """How many of them would be so near, if it stood there."""
    count = 0
    for foe in foes:
        count += apart(square, foe.at, me.span, foe.span) <= reach
    return count


def _health_left(me: Fighter, foe: Fighter) -> int:
    """Where the track is a secret, the TN is a fair guide to it."""
    if knows(me, foe):
        return full_health(foe) - foe.damage
    return max(HEAVY, 2 * foe.sheet.target_number - foe.damage_seen)


def _threat(pause: Pause, character: Fighter) -> int:
    """How soon it could be mending: it has the means, is near, and holds PT."""
    the_break = pause.the_break
    if not breaks.has_the_means(the_break, character) or pause.is_fogged(the_break.at):
        return _USUAL_THREAT
    gap = apart(character.at, the_break.at, character.span)
    return 150 + 100 * (gap <= 1) + 25 * max(0, _NEAR_BREAK - gap) + 15 * min(character.personal_time, 8)


class Blow:
    """One way to attack one foe."""

    def __init__(self, foe: Fighter, action: str, time: int, steps: int, worth: int, lands: bool) -> None:
        self.foe = foe
        self.action = action
        self.time = time
        self.steps = steps
        """The squares that must be closed first."""
        self.worth = worth
        """For each PT, the share of the foe's health that it takes, weighted by the foe's threat."""
        self.lands = lands
        """False if a brace would stop it this round."""

    def price_of_felling(self) -> int:
        """In PT, roughly, for a foe of the usual threat."""
        return CERTAIN * _WHOLE * _USUAL_THREAT // (2 * self.worth)


class Aim:
    """Weighs every attack on every foe: the `best` of all, and the best that is `ready` here and now."""

    def __init__(self, pause: Pause, me: Fighter, style: Style) -> None:
        self._pause = pause
        self._me = me
        self._surcharge = action_surcharge(pause, me)
        self._budget = safely_spendable(me) - self._surcharge
        self.best: Blow | None = None
        self.ready: Blow | None = None
        self._left = self._value = 0
        harms, guards = repertoire(pause, me).harms, style.keeps_watch > 0 and me.side != PARTY
        for foe in pause.fighters.values():
            if foe.side != me.side and foe.standing():
                self._left = _health_left(me, foe)
                threat = _threat(pause, foe) if guards else _USUAL_THREAT
                self._value = max(1, _WHOLE * threat // (self._left + _OVERKILL))
                if me.has_weapon_ready():
                    self._weigh_weapons(foe)
                for power in harms:
                    self._weigh_power(foe, power)

    def strike(self, is_choosy: bool) -> Move | None:
        """The attack to make now, or the walk up to it. If `is_choosy`, it saves up sooner than waste PT."""
        pause, me, best, ready = self._pause, self._me, self.best, self.ready
        if best is None:
            return None
        if (
            0 < best.steps <= WALK_SQUARES
            and best.lands
            and best.time + walk_price(pause, me) <= self._budget
        ):
            if attacks.walks_into_reach(pause, me, best.foe):
                return (
                    Move("melee", best.foe.id, best.time)
                    if best.action == "melee"
                    else Move("walk", best.foe.id)
                )
            is_choosy = False
        if ready is None or (is_choosy and 100 * ready.worth < _SECOND_BEST * best.worth):
            return None
        return Move(ready.action, ready.foe.id, ready.time)

    def _weigh_weapons(self, foe: Fighter) -> None:
        pause, me, sheet, tn = self._pause, self._me, self._me.sheet, foe.sheet.target_number
        gap = gap_between(pause.grid, me.at, foe.at, me.span, foe.span)
        if sheet.melee_damage:
            self._weigh(
                foe,
                None,
                "melee",
                attacks.MELEE_COST,
                tn,
                sheet.strength,
                sheet.melee_damage,
                max(0, gap - 1),
            )
        if sheet.ranged_damage:
            listed, steps = attacks.ranged_cost(foe), gap - attacks.RANGE_BAND
            if attacks.in_sight(pause, me, foe):
                from_here = attacks.ranged_target_number(me, foe)
                self._weigh(foe, None, "ranged", listed, from_here, sheet.agility, sheet.ranged_damage, 0)
            else:
                steps = max(steps, WALK_SQUARES)
            if steps > 0:
                self._weigh(foe, None, "ranged", listed, tn, sheet.agility, sheet.ranged_damage, steps)

    def _weigh_power(self, foe: Fighter, power: Power) -> None:
        me = self._me
        damage = power.amount if power.effect == HARM else self._crit_damage(foe)
        steps = max(0, apart(me.at, foe.at, me.span, foe.span) - power.reach)
        self._weigh(foe, power, power.key, power.rank, power.target_number, me.sheet.knowledge, damage, steps)

    def _crit_damage(self, foe: Fighter) -> int:
        if not knows(self._me, foe):
            return foe.sheet.target_number
        return (full_health(foe) if critical_box(self._pause, foe) else normal_health(foe)) - foe.damage

    def _weigh(
        self,
        foe: Fighter,
        power: Power | None,
        action: str,
        listed: int,
        tn: int,
        score: int,
        damage: int,
        steps: int,
    ) -> None:
        pause, me, settings, surcharge = self._pause, self._me, self._pause.settings, self._surcharge
        gain = gain_now = self._value * min(damage, self._left)
        if foe.braced and power is None:
            gain_now = self._value * min(
                max(damage - LIGHT, int(settings.brace_leaves_light_wound)), self._left
            )
        # In half PT. A walk counts half, since it serves for the attacks that follow too.
        overhead = 2 * surcharge + (steps + WALK_SQUARES - 1) // WALK_SQUARES
        is_in_hand = steps == 0 and listed <= self._budget
        rival = self.ready if is_in_hand else self.best
        if rival is not None and CERTAIN * gain <= rival.worth * (2 * listed + overhead):
            return  # Not even a sure hit would be better.

        own = modifier(settings, score)
        aims = power is not None and needs_accuracy(pause, me, foe)
        if knows(me, foe):
            defence = at_worst = modifier(
                settings, foe.sheet.health if power is None else foe.sheet.perception
            )
        elif settings.rolls_listed_cost:
            defence = at_worst = 0
        else:
            defence, at_worst = int(looks_mighty(foe)), modifier(settings, HIGHEST_TRAIT)
        lost_in_aiming = discards(modifier(settings, me.sheet.perception), 0) if aims else 0
        least = least_with_a_chance(pause, listed, surcharge, max(discards(own, at_worst), lost_in_aiming))
        if not least:
            return
        time = max(least, best_stake(pause, listed, surcharge, tn, own, defence, LARGEST_POOL))
        odds = self._odds(listed, time, tn, own, defence, aims)
        # A brace lasts only for the round.
        worth = odds * (gain + gain_now) // (2 * (2 * time + overhead))
        if worth > (0 if self.best is None else self.best.worth):
            self.best = Blow(foe, action, time, steps, worth, gain_now > 0)
        if is_in_hand and least <= self._budget:
            if time > self._budget:
                time, odds = self._budget, self._odds(listed, self._budget, tn, own, defence, aims)
            worth = odds * gain_now // (2 * time + overhead)
            if worth > (0 if self.ready is None else self.ready.worth):
                self.ready = Blow(foe, action, time, 0, worth, True)

    def _odds(self, listed: int, time: int, tn: int, own: int, defence: int, aims: bool) -> int:
        pause = self._pause
        dice = dice_rolled(pause, listed, time, self._surcharge)
        odds = chance(pause, dice, tn, own, defence)
        if not aims:
            return odds
        return (
            odds * chance(pause, dice, tn, modifier(pause.settings, self._me.sheet.perception), 0) // CERTAIN
        )
