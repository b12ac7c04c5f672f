"""The one wording of an answer, for hints, buttons and the history."""

import re
from collections.abc import Callable, Mapping

from roundkeeper.engine.options import Option
from roundkeeper.engine.squares import square_name
from roundkeeper.live.records import Reply
from roundkeeper.live.wishes import wish_words

MOVE = "Move"
"""The kind of option that moves whoever takes it."""


def option_of(options: list[Option], reply: Reply) -> Option | None:
    return next((one for one in options if (one.action, one.target) == (reply.action, reply.target)), None)


def is_journey(option: Option, options: list[Option]) -> bool:
    """Whether its target is only somewhere to head for: it is a move that could do without one."""
    could_do_without = (one.action == option.action and not one.target for one in options)
    return option.kind == MOVE and bool(option.target) and any(could_do_without)


def amount_words(amount: int, unit: str) -> str:
    """A unit is written in the plural: `Grades`, `Tiers each`, `Magic dice`."""
    singular = re.sub(r"(?<=[a-z][a-rt-z])s\b", "", unit, count=1).replace("dice", "die")
    return f"{amount} {singular if amount == 1 else unit}"


def move_words(options: list[Option], reply: Reply, names: Mapping[str, str]) -> str:
    """As `answer_words`, for a queued move that may be on offer no longer. `names` are by id."""
    labels = (one.label for one in options if one.action == reply.action)
    label = next(labels, reply.action.replace("-", " ").capitalize())
    wishes = wish_words(reply.wishes, names)
    return answer_words(options, reply) or " ".join(filter(None, [label, names.get(reply.target), wishes]))


def answer_words(options: list[Option], reply: Reply, short: Callable[[str], str] = str) -> str:
    """`Attack crawler 2 with 3 PT`, as it could be typed; empty if the reply is none of the options."""
    option = option_of(options, reply)
    if option is None:
        return ""
    words = [option.label]
    if option.target_label not in option.label:
        words += ["toward"] * is_journey(option, options) + [short(option.target_label)]
    if reply.square is not None:
        words += ["to", square_name(reply.square)]
    if option.amount is not None and option.amount.low < option.amount.high and reply.amount is not None:
        words += ["with", amount_words(reply.amount, option.amount.unit)]
    if option.allotment is not None and reply.wishes:
        words.append(wish_words(reply.wishes, {slot.key: slot.label for slot in option.allotment.slots}))
    elif option.allotment is not None:
        slots = [slot for slot in option.allotment.slots if reply.shares.get(slot.key)]
        words.append(", ".join(f"{slot.label} {reply.shares[slot.key]}" for slot in slots) or "nothing")
    return " ".join(words)
