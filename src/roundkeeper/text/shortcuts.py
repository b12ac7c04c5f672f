"""The likeliest whole moves of a turn's usual actions, each a single tap.

They are picked from what the whole table can see, and never by a bot, which knows the enemy's secrets.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from roundkeeper.engine.options import Option
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.live.routes import Routes
from roundkeeper.live.wording import MOVE, answer_words
from roundkeeper.text.cast import Cast, Face
from roundkeeper.text.menu import available, by_action
from roundkeeper.text.shelves import Again, again, shelve

_MOST = 3
"""As many as a finger can tell apart under one button."""


class Shortcut(NamedTuple):
    reply: Reply
    words: str
    face: Face | None
    label: str
    """For one with no face."""


class Row(NamedTuple):
    """Those of one action. They cost the same, but for their amounts, so that its button can show that."""

    cost: str
    shortcuts: tuple[Shortcut, ...]


def repeats(
    question: OpenQuestion, earlier: Sequence[Reply], cast: Cast, fallen: Collection[str]
) -> tuple[Again, ...]:
    """What may be done again, but not to a foe who has fallen since."""
    me = cast.get(question.who)
    beaten = {one for one in fallen if me and one in cast and cast[one].ally != me.ally}
    return again(question, [reply for reply in earlier if reply.target not in beaten])


def shortcuts(
    question: OpenQuestion, earlier: Sequence[Reply], cast: Cast, routes: Routes, fallen: Collection[str]
) -> dict[str, Row]:
    """By action. `earlier` is latest first."""
    if not question.turn or question.topic == ANY_TIME.key or question.who not in cast:
        return {}
    shelves, rows = shelve(question, earlier), dict[str, Row]()
    for options in by_action(available(question.options)):
        first = options[0]
        if shelves and first.action not in shelves[0].actions:
            continue
        whole = [one for one in options if not (one.destinations or one.allotment or one.text_prompt)]
        if first.kind == MOVE:
            rows |= _to_the_goal(options, cast, routes)
        elif whole and not first.target and len(options) == 1 and first.takes_details():
            rows[first.action] = _by_amount(first)
        elif likely := _likely(whole, cast[question.who], earlier, cast, routes, fallen):
            rows[first.action] = Row(likely[0].cost, tuple(_on(one, cast[one.target]) for one in likely))
    return rows


def _shortcut(option: Option, amount: int | None, face: Face | None, label: str) -> Shortcut:
    reply = Reply(option.action, option.target, amount)
    return Shortcut(reply, answer_words([option], reply), face, label)


def _on(option: Option, face: Face) -> Shortcut:
    return _shortcut(option, option.amount.default if option.amount else None, face, "")


def _to_the_goal(moves: list[Option], cast: Cast, routes: Routes) -> dict[str, Row]:
    """A place that the game lists before anybody is where people are going."""
    goal = next((one for one in moves if one.target), None)
    if goal is None or goal.target in cast or (goal.action, goal.target) not in routes:
        return {}
    reply = Reply(goal.action, goal.target, goal.amount.default if goal.amount else None)
    shortcut = Shortcut(reply, answer_words(moves, reply), None, f"to {goal.target_label}")
    return {goal.action: Row(goal.cost, (shortcut,))}


def _by_amount(option: Option) -> Row:
    amount = option.amount
    assert amount is not None
    numbers = range(amount.default, amount.high + 1)[:_MOST]
    return Row(option.cost, tuple(_shortcut(option, one, None, f"{one} {amount.unit}") for one in numbers))


def _likely(
    options: list[Option],
    me: Face,
    earlier: Sequence[Reply],
    cast: Cast,
    routes: Routes,
    fallen: Collection[str],
) -> list[Option]:
    """Those aimed at last, and then the nearest. They keep the game's order, so that they stay put."""
    aimed = [one for one in options if one.target in cast]
    is_friend = {one.target: cast[one.target].ally == me.ally for one in aimed}
    if len(set(is_friend.values())) > 1:
        # Nothing says which side it is meant for, but how it has been used.
        used = {(reply.action, reply.target) for reply in earlier}
        aimed = [one for one in aimed if (one.action, one.target) in used]
    aimed = [one for one in aimed if is_friend[one.target] or one.target not in fallen]
    recent = [reply.target for reply in earlier]

    def rank(option: Option) -> tuple[int, int]:
        route = routes.get((option.action, option.target))
        since = recent.index(option.target) if option.target in recent else len(recent)
        return since, len(route.squares) if route else 0

    ranked = sorted(aimed, key=rank)
    cheapest = min(ranked, key=lambda one: rank(one)[1], default=None)
    chosen = [one for one in ranked if cheapest and one.cost == cheapest.cost][:_MOST]
    return [one for one in aimed if one in chosen]
