"""Whom a bot attacks, and with what. A character's bot knows no more of an enemy than its player does."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import apart, gap_between
from roundkeeper.engine.state import PARTY
from roundkeeper.games.pause import attacks, movement
from roundkeeper.games.pause.bot_budget import CERTAIN, budget, chance, commit, pool
from roundkeeper.games.pause.costs import action_surcharge, known_defence, knows, movement_surcharge
from roundkeeper.games.pause.dice import discards, modifier
from roundkeeper.games.pause.domains import has_power, needs_accuracy
from roundkeeper.games.pause.health import LIGHT, critical_box, full_health, normal_health
from roundkeeper.games.pause.state import CRIT, HARM, Fighter, Pause, Power

_SHORT_RANGE: Final = 6
_USUAL_HEALTH: Final = 12
"""In half-boxes: the guess for an enemy whose track is a secret."""
_THREAT: Final = 8
"""In half-boxes of health: what being beside the Break counts for, and holding tools counts again."""


def _health_left(me: Fighter, foe: Fighter) -> int:
    return full_health(foe) - foe.damage if knows(me, foe) else max(1, _USUAL_HEALTH - foe.damage_seen)


def pick_foe(pause: Pause, me: Fighter) -> Fighter | None:
    """Of those in easy reach, the one nearest to falling or to mending the Break; else the nearest."""
    reach = (
        _SHORT_RANGE if me.sheet.ranged_damage else 1 if pause.moved_this_turn else movement.WALK_SQUARES + 1
    )
    best, best_score = None, 0
    for foe in pause.fighters.values():
        if foe.side == me.side or not foe.standing():
            continue
        gap = gap_between(pause.grid, me.at, foe.at, me.span, foe.span)
        score = 3 * max(0, gap - reach) + _health_left(me, foe) + 4 * foe.sheet.target_number
        score += 2 * (gap > 1) + 8 * foe.braced
        if me.sheet.ranged_damage and not attacks.in_sight(pause, me, foe):
            score += 12
        if me.side != PARTY:
            score -= _threat(pause, foe)
        if best is None or score < best_score:
            best, best_score = foe, score
    return best


def _threat(pause: Pause, character: Fighter) -> int:
    beside = gap_between(pause.grid, character.at, pause.the_break.at, character.span) <= 1
    beside = beside and not pause.is_fogged(pause.the_break.at)
    return _THREAT * (int(beside) + int(character.tool_mode))


class _Pick:
    """The attack that deals the most damage for each PT, of those offered to it."""

    def __init__(self, pause: Pause, me: Fighter, foe: Fighter) -> None:
        self.pause = pause
        self.me = me
        self.foe = foe
        self.budget = budget(pause, me)
        self.move: Move | None = None
        self.worth = 0

    def weapon(self, action: str, listed: int, tn: int, score: int, damage: int, walk: int) -> None:
        if self.foe.braced:
            damage = max(damage - LIGHT, int(self.pause.settings.brace_leaves_light_wound))
        own = modifier(self.pause.settings, score)
        time = self._time(listed, own, self.foe.sheet.health, 0, walk)
        if time:
            odds = self._chance(listed, time, tn, own, self.foe.sheet.health)
            self._offer(action, time, walk, odds, damage)

    def power(self, power: Power) -> None:
        pause, me, foe = self.pause, self.me, self.foe
        own = modifier(pause.settings, me.sheet.knowledge)
        aims = needs_accuracy(pause, me, foe)
        aim = modifier(pause.settings, me.sheet.perception) if aims else 0
        time = self._time(power.rank, own, foe.sheet.perception, discards(aim, 0), 0)
        if not time:
            return
        odds = self._chance(power.rank, time, power.target_number, own, foe.sheet.perception)
        if aims:
            odds = (
                odds
                * chance(pause, pool(pause, me, power.rank, time), power.target_number, aim, 0)
                // CERTAIN
            )
        self._offer(power.key, time, 0, odds, power.amount if power.effect == HARM else self._crit_damage())

    def _crit_damage(self) -> int:
        foe = self.foe
        if not knows(self.me, foe):
            return _USUAL_HEALTH // 2
        return (full_health(foe) if critical_box(self.pause, foe) else normal_health(foe)) - foe.damage

    def _time(self, listed: int, own: int, defence: int, lost_in_aiming: int, walk: int) -> int:
        """Two dice that count are the best buy. One must be left whatever a secret Trait may be."""
        pause, most = self.pause, self.budget - walk
        lost = max(discards(own, self._defence(defence)), lost_in_aiming)
        time = commit(pause, self.me, listed, 2, lost, most)
        if not time or pause.settings.rolls_listed_cost:
            return time
        at_worst = discards(own, known_defence(pause, self.me, self.foe, defence)[1])
        if pool(pause, self.me, listed, time) <= at_worst:
            return commit(pause, self.me, listed, 1, at_worst, most)
        return time

    def _defence(self, score: int) -> int:
        return modifier(self.pause.settings, score) if knows(self.me, self.foe) else 0

    def _chance(self, listed: int, time: int, tn: int, own: int, defence: int) -> int:
        return chance(self.pause, pool(self.pause, self.me, listed, time), tn, own, self._defence(defence))

    def _offer(self, action: str, time: int, walk: int, odds: int, damage: int) -> None:
        cost = time + walk + action_surcharge(self.pause, self.me)
        worth = odds * min(damage, _health_left(self.me, self.foe)) // cost
        if worth > self.worth:
            self.move, self.worth = Move(action, self.foe.id, time), worth


def best_attack(pause: Pause, me: Fighter, foe: Fighter) -> Move | None:
    pick, sheet, gap = _Pick(pause, me, foe), me.sheet, apart(me.at, foe.at, me.span, foe.span)
    if pick.budget <= 0:
        return None
    if sheet.melee_damage and me.has_weapon_ready() and pick.budget >= attacks.MELEE_COST:
        is_beside = gap_between(pause.grid, me.at, foe.at, me.span, foe.span) <= 1
        walk = 0 if is_beside else movement.WALK_COST + movement_surcharge(pause, me)
        if not walk or attacks.walks_into_reach(pause, me, foe):
            pick.weapon(
                "melee", attacks.MELEE_COST, foe.sheet.target_number, sheet.strength, sheet.melee_damage, walk
            )
    if sheet.ranged_damage and me.has_weapon_ready() and attacks.in_sight(pause, me, foe):
        tn = attacks.ranged_target_number(me, foe)
        pick.weapon("ranged", attacks.ranged_cost(foe), tn, sheet.agility, sheet.ranged_damage, 0)
    if sheet.domains:
        for power in pause.catalogue.powers.values():
            usable = power.reach >= gap and power.rank <= pick.budget
            if usable and power.effect in (HARM, CRIT) and has_power(me, power):
                pick.power(power)
    return pick.move
