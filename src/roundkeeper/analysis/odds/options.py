"""The chance and the expected effect of each option of a turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from roundkeeper.analysis.odds.checks import OddsTable
from roundkeeper.analysis.odds.landings import Declares, Landing, Outcome, in_sequence
from roundkeeper.analysis.odds.paths import Explored, Path, T, explore, means
from roundkeeper.engine.codec import clone
from roundkeeper.engine.events import Event
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question
from roundkeeper.engine.scene_play import CALL, EVERYONE, SEVERAL, play_scene
from roundkeeper.engine.scenes import PROPOSAL
from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM, Viewer

if TYPE_CHECKING:  # It is slow to load, and `roundkeeper odds` and simulations need none of it.
    from roundkeeper.live.prompts import OpenQuestion

_MOST_PATHS = 300
_SAMPLES = 300
_CHECK_SAMPLES = 1000
_NEGLIGIBLE = 5e-5
_MOST_LOST = 2e-3
"""Leaving out this much of the unlikeliest luck moves a whole percentage by at most a fifth of a point."""
_MORE_AMOUNTS = 2
"""How many amounts above the default are quoted."""


@dataclass(frozen=True)
class OptionOdds:
    action: str
    target: str
    amount: int
    chance: float | None
    """That it works; None if it has no way to fail or succeed."""
    damage: float
    """Expected, to the other side."""
    healing: float
    exact: bool
    felling: float
    """The chance that it fells someone whose numbers the viewer knows."""
    before_defences: bool
    """It hurts someone whose numbers were masked."""
    before_decision: bool
    """Somebody still has a say in its damage."""
    after_defence: bool
    """It was played out against the usual defence of its targets, who have yet to choose."""


class _Effect(NamedTuple):
    """What came of one path; for a declared action, what is expected to."""

    succeeded: float
    damage: float
    healing: float
    felled: float
    on_stranger: bool
    """It hurt someone whose numbers were masked."""
    cut_short: bool
    defended: bool
    """It was played out against a defence that its targets have yet to choose."""
    sampled: bool


class _DecisionNeeded(Exception):
    """Odds go only as far as the next real decision."""


class _ActionTable(OddsTable):
    def __init__(self, path: Path, actor: str, move: Move | None) -> None:
        super().__init__(path, samples=_CHECK_SAMPLES)
        self.succeeded = False
        self.defended = False
        self._actor = actor
        self._move = move

    def first_to_answer(self, questions: list[Question]) -> tuple[Question, Move]:
        assert self._move is not None
        asked = "" if self._move.action.startswith(CALL) else self._actor
        question = next(one for one in questions if (one.who.id if one.who else "") == asked)
        return question, self.ask(question)

    def ask(self, question: Question) -> Move:
        if self._move is not None:
            move, self._move = self._move, None
            return move
        if question.topic.foreseen:
            self.defended |= question.who is not None and question.who.id != self._actor
            return question.suggest()
        is_own = question.who is not None and question.who.id == self._actor
        is_confirmation = is_own and not question.topic.routine and len(question.options()) <= 2
        is_assumed = question.topic.routine or question.topic is PROPOSAL
        if is_assumed or is_confirmation or (question.who and question.only_move()):
            return question.suggest()
        raise _DecisionNeeded

    def say(self, event: Event, *parts: object, **named_parts: object) -> None:
        self.succeeded |= event.success


class _Trial:
    """Tries moves on copies of a state in which everything that the viewer may not know is masked."""

    def __init__(self, game: AnyGame, state: State, actor: str, viewer: Viewer) -> None:
        self.game = game
        self.declares = game if isinstance(game, Declares) else None
        self.state = clone(state)
        self.actor = actor
        self.before = self.state.combatants()
        self.side = next(who.side for who in self.before if who.id == actor)
        self.strangers = {who.id for who in self.before if not viewer.knows(who)}
        viewer.mask(self.state)

    def follow(self, move: Move, path: Path) -> _Effect:
        state, table, cut_short = clone(self.state), _ActionTable(path, self.actor, move), False
        try:
            play_scene(self.game, state, table) if state.scene else self.game.step(state, table)
        except _DecisionNeeded:
            cut_short = True
        if (
            self.declares
            and not state.scene
            and (landings := self.declares.landings(state, self.actor, self.strangers))
        ):
            return self._foresee(state, landings, move)
        damage = healing = 0
        felled = on_stranger = False
        for before, after in zip(self.before, state.combatants(), strict=False):
            healing += after.healing_received - before.healing_received
            if after.side != self.side or after.id == move.target != self.actor:
                damage += after.damage_taken - before.damage_taken
                felled |= after.falls > before.falls and after.id not in self.strangers
                on_stranger |= after.id in self.strangers and after.damage_taken > before.damage_taken
        return _Effect(
            table.succeeded, damage, healing, felled, on_stranger, cut_short, table.defended, table.sampled
        )

    def _foresee(self, state: State, landings: Sequence[Landing], move: Move) -> _Effect:
        tables: list[_ActionTable] = []

        def land(landing: Landing, path: Path) -> Outcome:
            tables.append(_ActionTable(path, self.actor, None))
            try:
                return landing(clone(state), tables[-1])
            except _DecisionNeeded:
                return False, 0, 0, False, False

        explored = [_explore(partial(land, landing)) for landing in landings]
        works, damage, healing, fells = in_sequence(explored)
        masked = move.target in self.strangers
        rolled = any(len(one.results) > 1 for one in explored)
        sampled = any(one.samples for one in explored) or any(table.sampled for table in tables)
        fells = 0 if masked else fells
        return _Effect(works, damage, healing, fells, masked and damage > 0, False, rolled, sampled)

    def odds(self, move: Move) -> OptionOdds | None:
        """None for a move that rolls nothing and changes nobody's health."""
        explored = _explore(partial(self.follow, move))
        success, damage, healing, felled, on_stranger, cut_short, defended, sampled = means(explored.results)
        if not (damage or healing or (success and (defended or len(explored.results) > 1))):
            return None
        exact = not (explored.samples or sampled)
        caveats = bool(on_stranger), bool(cut_short and damage), bool(defended)
        return OptionOdds(
            move.action, move.target, move.amount, success or None, damage, healing, exact, felled, *caveats
        )


def _explore(procedure: Callable[[Path], T]) -> Explored[T]:
    return explore(procedure, _MOST_PATHS, _SAMPLES, _NEGLIGIBLE, _MOST_LOST)


def _amounts(option: Option) -> list[int | None]:
    if option.amount is None:
        return [None]
    if option.action.startswith(CALL):  # Every check for everyone is a long list already.
        return [option.amount.default]
    return list(range(option.amount.low, min(option.amount.high, option.amount.default + _MORE_AMOUNTS) + 1))


def option_odds(
    game: AnyGame, state: State, question: "OpenQuestion", viewer: Viewer = GM
) -> list[OptionOdds]:
    """Odds for the available options of a `turn` question, from the state before its step.

    They cover one action, up to the next decision that is not routine. This changes nothing, so it can
    run in a thread of its own.
    """
    trial_for, found = cache(partial(_Trial, game, state, viewer=viewer)), []
    for option in question.options if question.turn else ():
        # The GM's own options have odds only where they call on one character for a check.
        is_call = option.action.startswith(CALL) and option.target not in (EVERYONE, SEVERAL)
        actor = question.who or (option.target if is_call else "")
        if actor and option.refusal is None and not option.text_prompt and option.allotment is None:
            square = None if option.destinations is None else option.destinations.squares[0]
            found += [trial_for(actor).odds(option.move(amount, square)) for amount in _amounts(option)]
    return [odds for odds in found if odds is not None]
