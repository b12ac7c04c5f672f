"""Tactics for any game: try each promising move, and play the fight out from it many times."""

from math import sqrt
from random import Random
from typing import Final

from roundkeeper.bots.same_luck import Fate, FatedTable
from roundkeeper.bots.scoring import damage_margin
from roundkeeper.bots.tactics import Tactics, random_move
from roundkeeper.engine.codec import clone
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY, Combatant, State

_CANDIDATES: Final = 8
_HEATS: Final = [(6, 3), (14, 1), (28, 1)]
"""Rollouts for each move still in the running, and how many challengers go on. Counts, never time."""
_WEIGHT_OF_DECISIVE_DAMAGE: Final = 3.0
_WEIGHT_OF_OTHER_DAMAGE: Final = 0.4
_DOUBT: Final = 0.8
"""How many standard errors a challenger must lead the default by."""


class _Opening(Tactics):
    """One given move, and then the default."""

    def __init__(self, move: Move, then: Tactics) -> None:
        self._move: Move | None = move
        self._then = then

    def answer(self, question: Question, state: State, generator: Random) -> Move:
        move, self._move = self._move, None
        return self._then.answer(question, state, generator) if move is None else move


class LookAheadTactics(Tactics):
    def __init__(self, game: AnyGame, default: Tactics) -> None:
        self._game = game
        self._default = default
        self._weight = _WEIGHT_OF_DECISIVE_DAMAGE if game.won_by_damage else _WEIGHT_OF_OTHER_DAMAGE

    def answer(self, question: Question, state: State, generator: Random) -> Move:
        default, who = self._default.answer(question, state, generator), question.who
        if who is None or not question.topic.turn:
            return default
        challengers = _challengers(question, default, generator)
        leads: list[list[float]] = [[] for _ in challengers]
        running = list(range(len(challengers)))
        for rollouts, survivors in _HEATS:
            for _ in range(rollouts if running else 0):
                fate = Fate(str(generator.random()))
                par = self._rollout(state, who, default, fate, generator)
                for index in running:
                    leads[index].append(self._rollout(state, who, challengers[index], fate, generator) - par)
            ranked = sorted([(-sum(leads[index]), index) for index in running])
            running = [index for deficit, index in ranked[:survivors] if deficit < 0]
        return challengers[running[0]] if running and _is_convincing(leads[running[0]]) else default

    def _rollout(self, state: State, who: Combatant, move: Move, fate: Fate, generator: Random) -> float:
        future, tactics = clone(state), _Opening(move, self._default)
        FatedTable(future, fate, generator, tactics, tactics).play_out(self._game)
        return _score(future, who, self._weight)


def _challengers(question: Question, default: Move, generator: Random) -> list[Move]:
    """Some variations on the default move, and some moves of other kinds."""
    options = question.options()
    alike = [option for option in options if option.action == default.action]
    moves = [random_move(alike, generator) for _ in range(_CANDIDATES // 2)]
    moves += [random_move(options, generator) for _ in range(2 * _CANDIDATES)]
    distinct = {repr(move): move for move in moves if repr(move) != repr(default)}
    return list(distinct.values())[:_CANDIDATES]


def _score(ended: State, who: Combatant, weight: float) -> float:
    survives = any(other.id == who.id and other.standing() for other in ended.combatants())
    won = ended.outcome == who.side if ended.outcome in (PARTY, ENEMIES) else survives
    result = 0.5 if ended.outcome == DRAW else float(won)
    return result + weight * damage_margin(ended, who.side)


def _is_convincing(leads: list[float]) -> bool:
    mean = sum(leads) / len(leads)
    variance = sum([(lead - mean) * (lead - mean) for lead in leads]) / (len(leads) - 1)
    return mean > _DOUBT * sqrt(variance / len(leads))
