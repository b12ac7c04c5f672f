"""What a simulation leaves out, because only a GM could judge it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from random import Random
from typing import Any

from roundkeeper.analysis.simulation.scenario import Scenario
from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics, pick, random_details
from roundkeeper.engine.arrivals import play_step
from roundkeeper.engine.codec import clone
from roundkeeper.engine.gm import SOMETHING_ELSE
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question
from roundkeeper.engine.rules import GM_RULE, Rule
from roundkeeper.engine.state import State
from roundkeeper.engine.words import listed, percent

_MOST_STEPS = 300
_MOST_OPTIONS = 5000

Effect = tuple[str, str]
"""A judged topic's label and rule."""


@dataclass(frozen=True)
class LeftOut:
    effect: str
    rule: str
    share: float
    """Of the fights, those in which it came up and had no effect."""
    actions: tuple[str, ...]
    """Those that were found to lead to it."""

    def __str__(self) -> str:
        causes = [action for action in self.actions if action != self.effect]
        what = f"{self.effect}: {listed(causes)}" if causes else self.effect
        use = f"came up in {percent(self.share)} of fights, to no effect" if self.share else "never used"
        return f"{what} (rule {self.rule}); {use}."


class _Explorer(Tactics):
    """Takes whichever action it has tried least."""

    def __init__(self) -> None:
        self.options_seen = 0
        self.action = ""
        self._tries: Counter[str] = Counter()

    def answer(self, question: Question, state: State, generator: Random) -> Move:
        if not question.topic.turn:
            return question.suggest()
        options = question.options()
        self.options_seen += len(options)
        options = [one for one in options if one.refusal is None and one.action != SOMETHING_ELSE]
        fewest = min(self._tries[one.action] for one in options)
        option = pick([one for one in options if self._tries[one.action] == fewest], generator)
        self._tries[option.action] += 1
        self.action = option.label
        return random_details(option, generator)


@lru_cache(maxsize=16)
def _within_reach(scenario: Scenario) -> dict[Effect, set[str]]:
    """Sound bots shun what they cannot weigh, so a short tour of every action looks for such effects."""
    explorer, generator, game = _Explorer(), Random(0), scenario.game
    found: dict[Effect, set[str]] = {}
    state = clone(scenario.start)
    for _ in range(_MOST_STEPS):
        if explorer.options_seen > _MOST_OPTIONS:
            break
        state = clone(scenario.start) if state.outcome else state
        table, explorer.action = QuickTable(state, generator, explorer, explorer), ""
        play_step(game, state, table)
        for topic in table.judged:
            found.setdefault((topic.label, topic.rule), set()).update(filter(None, [explorer.action]))
    return found


def left_out(scenario: Scenario, met: Mapping[Effect, int], fights: int) -> list[LeftOut]:
    """`met` counts the fights in which each effect came up."""
    found = _within_reach(scenario)
    return [
        LeftOut(*effect, met.get(effect, 0) / fights, tuple(sorted(found.get(effect, ()))))
        for effect in sorted({*met, *found})
    ]


def rules_left_to_gm(scenario: Scenario) -> list[Rule]:
    """Those that no simulation applies, in whole or in part."""
    rules = scenario.game.rules_in(scenario.start).values()
    return [rule for rule in rules if rule is not GM_RULE and (rule.left_to_gm or not rule.automatic)]


def omissions_as_json(scenario: Scenario, effects: list[LeftOut]) -> dict[str, Any]:
    return {
        "left_out": [asdict(effect) for effect in effects],
        "rules_left_to_gm": [rule.id for rule in rules_left_to_gm(scenario)],
    }
