"""Copies that follow one order for the rest of a round. Whatever it leaves open, they do as bots would."""

from collections.abc import Iterable
from dataclasses import replace

from roundkeeper.engine.copies import kind_of
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question
from roundkeeper.engine.squares import distance
from roundkeeper.engine.state import Combatant, State
from roundkeeper.live.records import Ordered, Reply
from roundkeeper.live.wording import MOVE, is_journey

_MOST_APPROACHES = 3


def copies_of(state: State, who: Combatant | None) -> list[Combatant]:
    """An enemy and the others of its kind who stand; nobody, if it is alone."""
    copies = [one for one in state.combatants() if who and kind_of(one) == kind_of(who) and one.standing()]
    return copies if len(copies) > 1 else []


def obey(question: Question, state: State, ordered: Ordered) -> tuple[Move | None, Ordered]:
    """Its next move, or None if the GM must be asked."""
    order, usual, options = ordered.order, question.suggest(), question.offered()
    if not order.action:
        return usual, ordered
    wanted = _first_legal(
        (one for one in options if (one.action, one.target) == (order.action, order.target)), order
    )
    if wanted and (not ordered.done or (order.target and usual.action == order.action)):
        return wanted, replace(ordered, done=True)
    if not order.target:
        return (_first_legal(_ways_to_pass(options)) if ordered.done else None), ordered
    sides = {who.id: who.side for who in state.combatants() if who.standing()}
    if order.target not in sides:
        return usual, ordered
    aimed = [one for one in options if one.target == order.target]
    would_act = usual.target or any(one.action == usual.action and one.kind == MOVE for one in options)
    if would_act and not ordered.done and ordered.approaches < _MOST_APPROACHES:
        journeys = [one for one in aimed if is_journey(one, options)]
        if approach := _first_legal(sorted(journeys, key=lambda one: one.action != usual.action)):
            return approach, replace(ordered, approaches=ordered.approaches + 1)
    alike = [
        one for one in aimed if one.action == usual.action and sides.get(usual.target) == sides[order.target]
    ]
    return _first_legal(alike, Reply.of(usual)) or usual, ordered


def _ways_to_pass(options: list[Option]) -> list[Option]:
    return [one for one in reversed(options) if not one.target and not one.takes_details()]


def _first_legal(options: Iterable[Option], like: Reply | None = None) -> Move | None:
    """With an amount and a square as near as can be to those of `like`."""
    like = like or Reply()
    for option in options:
        amount, goal, square = option.amount, like.square, None
        spent = min(amount.high, max(amount.low, like.amount)) if amount and like.amount else None
        if goal and option.destinations and option.destinations.squares:
            square = min(option.destinations.squares, key=lambda one: distance(one, goal))
        try:
            return option.move(spent, square, like.shares, like.text)
        except RoundkeeperError:
            continue
    return None
