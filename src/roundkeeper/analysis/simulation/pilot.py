"""A short trial of a game's styles of play, which settles how each side plays one encounter.

Every style meets the same dice, and those do not depend on the user's seed. So an encounter is always played
in the same styles, and runs with different seeds agree to within their intervals.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from roundkeeper.analysis.simulation.scenario import Hinge, Pilot, Scenario
from roundkeeper.analysis.simulation.workers import Workers
from roundkeeper.bots.catalogue import RANDOM, make_tactics
from roundkeeper.bots.same_luck import Fate, FatedTable
from roundkeeper.bots.scoring import damage_margin
from roundkeeper.engine.state import ENEMIES, PARTY, State

_HEATS = ((24, 2), (64, 1), (128, 1))
"""The fights that each style in the running has had by then, and how many challengers go on."""
_CROWD = 12
"""With more combatants than this the heats are shorter, down to a quarter."""
_LEAD = 1.0
_CLEAR = 2.5
"""In standard errors: what a challenger must lead by at the end, and what settles a matter early."""
_TRIFLE = 0.02
_HINGE = 0.2
"""The difference in the party's chance that is worth telling."""

# What a fight is worth to a side, where a win is 1.
_DECISIVE_DAMAGE, _OTHER_DAMAGE = 0.5, 0.1
_A_LIFE, _A_FALL, _AN_ITEM = 0.25, 0.03, 0.02


class _Play(NamedTuple):
    party: str
    enemies: str
    with_items: bool = True


class _Fight(NamedTuple):
    won: bool
    items_used: int
    worth: tuple[float, float]
    """To the party, and to the enemies."""


def _stock(state: State) -> int:
    return sum(len(who.stock()) for who in state.combatants() if who.side == PARTY)


def _judge(ended: State, stock: int, weight: float) -> _Fight:
    """A draw is worth no more than a defeat, or the weaker side would stall."""
    party = [who for who in ended.combatants() if who.side == PARTY and who.present()]
    won, used, margin = ended.outcome == PARTY, stock - _stock(ended), weight * damage_margin(ended, PARTY)
    toll = _AN_ITEM * used + sum(_A_LIFE * who.lost() + _A_FALL * (not who.standing()) for who in party)
    return _Fight(won, used, (won + margin - toll, (ended.outcome == ENEMIES) - margin))


def _try_out(scenario: Scenario, play: _Play, numbers: range) -> list[_Fight]:
    game, fights = scenario.game, []
    party, enemies = make_tactics(play.party, game), make_tactics(play.enemies, game)
    weight, whims = _DECISIVE_DAMAGE if game.won_by_damage else _OTHER_DAMAGE, Random(0)
    for number in numbers:
        state, seed = scenario.opening(number), scenario.seed_of(number)
        for who in state.combatants():
            if who.side == PARTY and not play.with_items:
                who.drop_stock()
        if RANDOM in play:
            whims.seed(seed)
        stock = _stock(state)
        FatedTable(state, Fate(seed), whims, party, enemies).play_out(game)
        fights.append(_judge(state, stock, weight))
    return fights


def _lead(ahead: Sequence[float], behind: Sequence[float]) -> tuple[float, float]:
    """The mean difference over the fights that both have had, and its standard error."""
    differences = [one - other for one, other in zip(ahead, behind, strict=False)]
    return fmean(differences), sqrt(variance(differences) / len(differences))


class _Trials:
    def __init__(self, scenario: Scenario, workers: Workers) -> None:
        self._scenario, self._workers = replace(scenario, seed="pilot"), workers
        share = min(1, max(0.25, _CROWD / len(scenario.start.combatants())))
        self.heats = [(round(share * fights), survivors) for fights, survivors in _HEATS]
        self.played: dict[_Play, list[_Fight]] = {}

    def play(self, plays: Sequence[_Play], fights: int) -> None:
        """Bring each up to so many fights."""
        jobs = [
            (play, self._workers.submit(_try_out, self._scenario, play, numbers))
            for play in plays
            if (numbers := range(len(self.played.setdefault(play, [])) + 1, fights + 1))
        ]
        for play, job in jobs:
            self.played[play] += self._workers.wait_for(job)

    def best(self, holder: _Play, challengers: list[_Play], side: int) -> _Play:
        leads: dict[_Play, tuple[float, float]] = {}
        for fights, survivors in self.heats:
            if not challengers:
                break
            self.play([holder, *challengers], fights)
            worth = {play: [one.worth[side] for one in self.played[play]] for play in (holder, *challengers)}
            leads = {play: _lead(worth[play], worth[holder]) for play in challengers}
            hopeful = [play for play, (lead, error) in leads.items() if lead + error > _TRIFLE]
            challengers = sorted(hopeful, key=lambda play: -leads[play][0])[:survivors]
            if len(challengers) == 1 and leads[challengers[0]][0] > _CLEAR * leads[challengers[0]][1]:
                break
        return next((play for play in challengers if leads[play][0] > _LEAD * leads[play][1]), holder)

    def hinge(self, on: str, chosen: _Play, others: dict[str, _Play]) -> list[Hinge]:
        """The one of the others that makes the most difference to winning, if that is large and sure."""
        found = []
        for name, other in others.items():
            usual, otherwise = ([one.won for one in self.played[play]] for play in (chosen, other))
            (lead, error), fights = _lead(usual, otherwise), min(len(usual), len(otherwise))
            if abs(lead) >= max(_HINGE, _CLEAR * error):
                found.append(
                    (abs(lead), Hinge(on, name, fights, sum(usual[:fights]), sum(otherwise[:fights])))
                )
        return [max(found)[1]] if found else []


def piloted(scenario: Scenario, workers: Workers | None = None) -> Scenario:
    """With its `pilot`. A side whose tactics name a style, or are random, has no trial."""
    if scenario.pilot is not None:
        return scenario
    styles, trials = list(scenario.game.styles), _Trials(scenario, workers or Workers())
    named = (scenario.bots.party, scenario.bots.enemies)
    usual = next(iter(styles), "default")
    party, enemies = (name if name in (*styles, RANDOM) else usual for name in named)
    chosen, hinges = _Play(party, enemies), []
    for side, field in enumerate((PARTY, ENEMIES)):
        if len(styles) > 1 and named[side] not in (*styles, RANDOM):
            plays = {style: chosen._replace(**{field: style}) for style in styles}  # type: ignore[arg-type]
            chosen = trials.best(chosen, [play for play in plays.values() if play != chosen], side)
            hinges += trials.hinge(field, chosen, plays)
    if _stock(scenario.start):
        trials.play([chosen], trials.heats[0][0])
        if any(fight.items_used for fight in trials.played[chosen]):
            without = chosen._replace(with_items=False)
            trials.play([chosen, without], trials.heats[1][0])
            hinges += trials.hinge(Hinge.ITEMS, chosen, {"": without})
    picked = [usual if name == RANDOM else name for name in chosen[:2]] if styles else []
    fights = sum(map(len, trials.played.values()))
    return replace(scenario, pilot=Pilot(tuple(map(str, picked)), fights, tuple(hinges)))
