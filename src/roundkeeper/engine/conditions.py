"""Conditions that the GM makes up, in any game. They move its values, and count its turns from outside."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from roundkeeper.engine.editor import refuse
from roundkeeper.engine.events import Event
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.health import padded_health, wear_padding
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question
from roundkeeper.engine.state import Combatant, Condition, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import GM, Badge, Viewer
from roundkeeper.engine.words import counted, identity, look_up

_WEARS_OFF = Event("GM", "{1} wears off {0}.")


def _by_lasting_id(state: State) -> dict[str, Combatant]:
    return {who.lasting_id(): who for who in state.combatants()}


def conditions_on(state: State, who: Combatant) -> list[Condition]:
    return [one for one in state.conditions if one.bearer == who.lasting_id()]


def condition_called(state: State, who: Combatant, name: str) -> Condition | None:
    return next((one for one in conditions_on(state, who) if identity(one.name) == identity(name)), None)


def begin_condition(
    game: AnyGame, state: State, who: Combatant, condition: Condition, adjustments: Mapping[str, int]
) -> Condition:
    """It takes the place of one of the same name. Gives it as it is in force."""
    values = game.editor.keyed_values(state, who)
    wanted = {look_up(key, values, "value called"): by for key, by in adjustments.items() if by}
    if fleeting := [values[key].label for key in wanted if values[key].fleeting]:
        raise refuse(f"The rules wipe the {fleeting[0]} by themselves, so a condition cannot hold it.")
    if earlier := condition_called(state, who, condition.name):
        end_condition(game, state, earlier)
    asked = tuple((key, values[key].label, by) for key, by in wanted.items())
    condition = replace(condition, bearer=who.lasting_id(), counted_in=state.round, adjustments=asked)
    state.conditions += (_adjust(game, state, condition, 1),)
    return state.conditions[-1]


def end_condition(game: AnyGame, state: State, condition: Condition) -> None:
    state.conditions = tuple(one for one in state.conditions if one is not condition)
    _adjust(game, state, condition, -1)


def _adjust(game: AnyGame, state: State, condition: Condition, sign: int) -> Condition:
    """Gives it with the distances that the values' bounds allowed, so that no more is ever taken back."""
    who, moved = _by_lasting_id(state)[condition.bearer], []
    for key, label, by in condition.adjustments:
        # One value's bounds may follow another.
        if value := game.editor.keyed_values(state, who).get(key):
            moved.append((key, label, value.move(sign * by)))
    return replace(condition, adjustments=tuple(moved))


class _Asked(Exception):
    """Nobody is at the table to answer."""


class _NoTable(Table):
    def ask(self, question: Question) -> Move:
        raise _Asked

    def roll(self, *_: object, **__: object) -> list[int]:
        raise _Asked


def _settle_numbers(game: AnyGame, state: State) -> None:
    """Have the game bring what follows from its values up to date, but decide nothing."""
    outcome = state.outcome
    with suppress(_Asked):
        game.editor.settle(state, _NoTable(False))
    state.outcome = outcome


def lift_conditions(game: AnyGame, state: State) -> tuple[Condition, ...]:
    """End them all without a word, so that none reaches a character's own sheet. Gives what they were."""
    lifted = state.conditions
    for condition in reversed(lifted):
        end_condition(game, state, condition)
    if any(condition.adjustments for condition in lifted):
        _settle_numbers(game, state)
    return lifted


def restore_conditions(game: AnyGame, state: State, lifted: tuple[Condition, ...]) -> None:
    state.conditions = tuple(_adjust(game, state, condition, 1) for condition in lifted)
    if any(condition.adjustments for condition in lifted):
        _settle_numbers(game, state)


def _acting(game: AnyGame, state: State) -> set[str]:
    order = [] if state.scene else game.view(state, GM).order
    now = {place.id for place in order if place.progress == "now"}
    return {who.lasting_id() for who in state.combatants() if who.id in now}


def _in_turn(game: AnyGame, state: State) -> set[str]:
    ids = [] if state.scene else game.editor.in_turn(state)
    if ids is None:
        return _acting(game, state)
    return {who.lasting_id() for who in state.combatants() if who.id in ids}


@contextmanager
def passing_time(game: AnyGame, state: State, table: Table) -> Iterator[None]:
    """Count down by whatever turns end or begin within. One who has no turn in a round counts at its end."""
    running = [one for one in state.conditions if one.turns or one.until_turn]
    if not running:
        yield
        return
    is_scene, awaits_a_turn = state.scene, any(one.until_turn for one in running)
    in_turn, round_before = _in_turn(game, state), state.round
    acting = _acting(game, state) if awaits_a_turn else set()
    yield
    if state.outcome:
        return
    is_new_round, still = state.round != round_before, _in_turn(game, state)
    begun = _acting(game, state) - (set() if is_new_round else acting) if awaits_a_turn else set()

    def ticks(one: Condition) -> bool:
        if is_new_round and round_before and (is_scene or one.counted_in < round_before):
            return True
        if one.until_turn:
            return one.follows in begun
        return one.follows in in_turn and (is_new_round or one.follows not in still)

    _count_down(game, state, table, lambda one: one in running and ticks(one), round_before)


def _count_down(
    game: AnyGame, state: State, table: Table, ticks: Callable[[Condition], bool], in_round: int
) -> None:
    ticking = [one for one in state.conditions if ticks(one)]
    spent = [one for one in ticking if one.turns <= 1]
    for condition in spent:
        bearer = _by_lasting_id(state)[condition.bearer]
        end_condition(game, state, condition)
        if not bearer.removed:
            table.say(_WEARS_OFF, bearer, condition.name)
    state.conditions = tuple(
        replace(one, turns=one.turns - 1, counted_in=in_round) if one in ticking else one
        for one in state.conditions
    )
    if any(condition.adjustments for condition in spent):
        game.editor.settle(state, table)


def step_with_conditions(game: AnyGame, state: State, table: Table, step: Callable[[], None]) -> None:
    """Run a step of the game's, which knows of neither these nor, perhaps, temporary health."""
    padded = padded_health(game, state)
    with passing_time(game, state, table):
        step()
        wear_padding(game, state, padded)


def terms_of(state: State, condition: Condition, viewer: Viewer) -> list[str]:
    """Its adjustments and its duration, in words."""
    followed = _by_lasting_id(state)[condition.follows]
    name = followed.name if viewer.gm or not followed.hidden else ""
    terms = [f"{by:+} {label}" for _, label, by in condition.adjustments]
    if condition.until_turn and name:
        terms.append(f"until {name}'s turn")
    elif condition.turns:
        whose = f" of {name}'s" if name and condition.follows != condition.bearer else ""
        terms.append(counted(condition.turns, "turn") + whose)
    return terms


def condition_badges(state: State, who: Combatant, viewer: Viewer) -> list[Badge]:
    return [
        Badge(
            ", ".join([one.name, *(terms_of(state, one, viewer) if viewer.knows(who) else [])]),
            effect=one.name,
        )
        for one in conditions_on(state, who)
    ]
