"""A turn's actions on shelves: the usual few, the rest by their kind, and what is unavailable."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.gm import SOMETHING_ELSE
from roundkeeper.engine.options import Option
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.live.wording import MOVE, answer_words, option_of
from roundkeeper.text.menu import available

_USUAL = 5
"""With the end of the turn, two rows on a phone."""
_REPEATS = 2
_NAMED_KINDS = 3
_LEADING_KINDS = 3
"""A game lists its rarer kinds of action last, and they get no place of their own among the usual."""
_MORE = "More"


class Shelf(NamedTuple):
    label: str
    actions: tuple[str, ...]


class Again(NamedTuple):
    """An earlier answer that one tap gives again."""

    reply: Reply
    words: str


def shelve(question: OpenQuestion, earlier: Sequence[Reply]) -> tuple[Shelf, ...]:
    """The first is shown from the start. There are none where everything fits. `earlier` is latest first."""
    if not question.turn:
        return ()
    kinds = {one.action: one.kind for one in available(question.options)}
    refused = tuple(dict.fromkeys(one.action for one in question.options if one.action not in kinds))
    # In a scene nothing is usual.
    is_short = len(kinds) <= _USUAL + 1 or question.topic == ANY_TIME.key
    leading = list(dict.fromkeys(one.kind for one in question.options))[:_LEADING_KINDS]
    usual = tuple(kinds) if is_short else _usual(kinds, leading, earlier)
    shelves = [Shelf("Actions" if is_short else "Usual", usual), *_by_kind(kinds, usual)]
    shelves += [Shelf("Not now", refused)] if refused else []
    return tuple(shelves) if shelves[1:] else ()


def _usual(kinds: dict[str, str], leading: list[str], earlier: Sequence[Reply]) -> tuple[str, ...]:
    """The game's first action, its first move and its last, which ends the turn; and then what was done most.

    Another way to end it comes before the rare ones. They keep the game's order, so that a finger finds
    them where they were.
    """
    *actions, last = kinds
    moves = [one for one in actions if kinds[one] == MOVE]
    done = [one for one, _ in Counter(reply.action for reply in earlier).most_common() if one in actions]
    likely = [one for one in actions if one != SOMETHING_ELSE]
    first_of_kind = {kinds[one]: one for one in reversed(likely) if kinds[one] in leading}.values()
    wishes = [actions[0], *moves[:1], *done, *likely[:3], *(one for one in likely if one in first_of_kind)]
    endings = [one for one in likely if kinds[one] == kinds[last] not in ("", "Other")]
    chosen = list(dict.fromkeys([*wishes, *endings, *likely]))[:_USUAL]
    return (*(one for one in actions if one in chosen), last)


def _by_kind(kinds: dict[str, str], usual: tuple[str, ...]) -> list[Shelf]:
    """The kinds with most left over get a shelf each, which holds their usual actions too."""
    rest = [one for one in kinds if one not in usual]
    sizes = Counter(kinds[one] for one in rest if kinds[one] not in ("", "Other", _MORE))
    named = [kind for kind, size in sizes.most_common(_NAMED_KINDS) if size > 1 and len(rest) > _USUAL + 1]
    shelves = [
        Shelf(kind, tuple(one for one in kinds if kinds[one] == kind)) for kind in sizes if kind in named
    ]
    others = tuple(one for one in rest if kinds[one] not in named)
    return [*shelves, Shelf(_MORE, others)] if others else shelves


def again(question: OpenQuestion, earlier: Sequence[Reply]) -> tuple[Again, ...]:
    """The latest few that are still allowed just as they were, if that saves a tap."""
    found: dict[tuple[str, str], Again] = {}
    for reply in earlier:
        option = option_of(question.options, reply)
        is_latest = reply is earlier[0]
        if option and (option.target or option.takes_details()) and _can_repeat(option, reply, is_latest):
            square = reply.square if option.destinations else None
            same = Reply(reply.action, reply.target, reply.amount if option.amount else None, square)
            found.setdefault((same.action, same.target), Again(same, answer_words(question.options, same)))
        if len(found) == _REPEATS:
            break
    return tuple(found.values())


def _can_repeat(option: Option, reply: Reply, is_latest: bool) -> bool:
    """A square is wanted again only straight after a try that failed to get there, which a move cannot."""
    if (
        option.allotment
        or option.text_prompt
        or (option.destinations and (option.kind == MOVE or not is_latest))
    ):
        return False
    try:
        option.move(reply.amount, reply.square if option.destinations else None)
    except RoundkeeperError:
        return False
    return True
