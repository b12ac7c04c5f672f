"""A game whose chances are a formula, so that the search can be tried in no time, and against the truth."""

from collections import deque
from math import exp
from random import Random

from roundkeeper.analysis.balancing.lab import FRESH, SHARED
from roundkeeper.analysis.balancing.search import Search
from roundkeeper.analysis.balancing.wish import Score
from roundkeeper.analysis.simulation import Chance

PILOT_FIGHTS = 400


def logistic(log_odds):
    return 1 / (1 + exp(-max(-30, min(log_odds, 30))))


class Formula:
    """`chance_of` takes a plan. `piloting` gives a plan's styles, and `shifts` what each is worth."""

    usual_styles = ("usual",)

    def __init__(self, chance_of, seed=0, numbers=range(-4, 13), levers=100, culls=range(0), **styles):
        self.chance_of, self.seed, self.culls = chance_of, seed, culls
        self.settings = {"number": numbers} | dict.fromkeys(["strength", "trim"], range(-levers, levers + 1))
        self.has_styles = bool(styles)
        self.piloting = styles.get("piloting", lambda plan: "usual")
        self.shifts = styles.get("shifts", {})
        self.wins, self.piloted, self.offers = {}, set(), []
        self.first_guess = None

    @property
    def fights(self):
        return sum(map(len, self.wins.values())) + PILOT_FIGHTS * len(self.piloted)

    def truth(self, sample):
        chance = self.chance_of(sample.plan)
        return chance and chance + self.shifts.get(sample.styles[0], 0) * 4 * chance * (1 - chance)

    def score(self, sample):
        wins = self.wins[sample]
        return Score(Chance(sum(wins), len(wins)), Chance(0, len(wins)))

    def confirmations(self):
        return [sample for sample in self.wins if sample.dice == FRESH]

    def ladder(self, plan, lever):
        return [plan.moved(lever, to) for to in self.settings[lever]]

    def clutter(self, plan):
        return 0

    def play(self, sample, fights):
        if (chance := self.truth(sample)) is None:
            return None
        luck = Random(f"{self.seed}/{SHARED if sample.dice == SHARED else sample}")
        self.wins[sample] = [luck.random() < chance for _ in range(fights)]
        yield
        return self.score(sample)

    def pilot(self, plan):
        self.piloted.add(plan)
        return None if self.chance_of(plan) is None else (self.piloting(plan),)

    def suggest(self, plan):
        self.first_guess = self.first_guess or self.fights
        yield

    def offer(self, sample, kind, wish):
        self.offers.append((sample, kind, wish.tolerance, self.fights))
        yield

    def search(self, wish):
        def run():
            self.found = yield from Search(self, wish).run()

        deque(run(), maxlen=0)
        return self
