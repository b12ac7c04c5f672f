"""The details of an answer: its target, square, amount, shares and text."""

import re
from dataclasses import replace

from roundkeeper.cli.parsing.intents import Answers, Detail, Draft
from roundkeeper.cli.parsing.lines import Sentence, number, plain, quoted, skip, split_words, take_number
from roundkeeper.cli.parsing.menu import available, option_of
from roundkeeper.cli.parsing.names import Names, ambiguous, folded
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.engine.options import Allotment, Option
from roundkeeper.engine.squares import Square, read_square_name
from roundkeeper.engine.views import SquareBoard
from roundkeeper.live.records import Reply

_FILLERS = ("to", "at", "on", "onto", "toward", "towards", "against", "with", "for", "the")
_SPENDING = ("with", "for", "spend", "spending", "using")
_SELF = ("me", "self", "myself")
_MOVING = "Move"


def targets(scene: Scene, options: list[Option]) -> Names[Option]:
    named = [option for option in options if option.target]
    return Names(
        "target", [(one, one.target_label or one.target, scene.handles(one.target)) for one in named]
    )


def read_details(scene: Scene, draft: Draft, words: list[str]) -> Answers | Draft:
    """Fill in a draft from the words that follow its action."""
    options, words = draft.options, list(words)
    if any(option.text_prompt for option in options):
        return _read_text(scene, draft, words)
    if not any(option.allotment for option in options):
        amount = take_number(words, _SPENDING, _units(options))
        square = _take_square(scene, options, words)
        draft = replace(
            draft, amount=draft.amount if amount is None else amount, square=square or draft.square
        )
    draft, words = _read_target(scene, draft, words)
    allotment = draft.options[0].allotment
    if allotment is not None and words:
        return settle(scene, replace(draft, shares=read_shares(scene, allotment, words)))
    words = skip(words, *_FILLERS)
    if len(words) == 1 and draft.amount is None and number(words[0]) is not None:
        draft, words = replace(draft, amount=number(words[0])), []
    if words:
        _check_available(draft.options)
        raise Malformed(f"{options[0].label} has no use for {quoted(words)}.")
    return settle(scene, draft)


def _units(options: list[Option]) -> tuple[str, ...]:
    units = {word for option in options if option.amount for word in option.amount.unit.casefold().split()}
    return (*units, *(unit.removesuffix("s") for unit in units), "dice", "die")


def _moves_later(scene: Scene, option: Option) -> bool:
    """Whether it is a move on a map that takes no square yet, as one that depends on a roll."""
    on_map = isinstance(scene.view.board, SquareBoard)
    return on_map and option.kind == _MOVING and not option.target and option.destinations is None


def _take_square(scene: Scene, options: list[Option], words: list[str]) -> Square | None:
    """`c2` is a square to an option that goes to one, and else a mark."""
    if not any(option.destinations or option.kind == _MOVING for option in options):
        return None
    square = read_square_name(plain(words[-1])) if words else None
    if square is not None:
        if not isinstance(scene.view.board, SquareBoard):
            raise Illegal(options[0].rule, "This fight has no map, so a move takes no square.")
        del words[-1]
        if words and plain(words[-1]) in _FILLERS:
            del words[-1]
    return square


def _read_target(scene: Scene, draft: Draft, words: list[str]) -> tuple[Draft, list[str]]:
    options, names = draft.options, targets(scene, draft.options)
    untargeted = [option for option in options if not option.target]
    # Someone may be called To, or 007.
    is_name = bool(words) and folded(words[-1]) in map(folded, names.names())
    words = skip(words, *_FILLERS) or (words[-1:] if is_name else [])
    if not words and draft.narration and len(found := names.matching(draft.narration.split())) == 1:
        return replace(draft, options=found, narration=""), words
    if words and plain(words[0]) in _SELF and not names.matching(words[:1]):
        words = [draft.question.who or words[0], *words[1:]]
    is_amount = (
        len(words) == 1
        and number(words[0]) is not None
        and not is_name
        and (untargeted or not names.matching(words))
    )
    if not words or is_amount or (untargeted and untargeted[0].allotment):
        return replace(draft, options=untargeted or options), words
    length = names.leading(words)
    bystander = scene.tokens.leading(words)
    if bystander > length:
        _refuse_bystander(scene, draft, words[:bystander])
        if draft.question.who == scene.tokens.one(words[:bystander]):
            return replace(draft, options=untargeted), words[bystander:]
    if not length:
        if not names.names():
            return draft, words
        raise names.unknown(words)
    found = names.matching(words[:length])
    found = available(found) or found[:1]
    if len(found) > 1:
        raise ambiguous(words[:length], [option.target_label for option in found])
    if words[length:] and number(words[length]) is not None and _lacks_number(found[0], words[:length]):
        raise names.unknown(words[: length + 1])
    return replace(draft, options=found), words[length:]


def _lacks_number(option: Option, words: list[str]) -> bool:
    """With one crawler left, `crawler 2` must not mean that one with an amount of 2."""
    return option.target_label.rpartition(" ")[2].isdigit() and not words[-1].rstrip(",")[-1:].isdigit()


def _refuse_bystander(scene: Scene, draft: Draft, words: list[str]) -> None:
    """Someone is named whom the action does not list. Naming oneself for an action on oneself is harmless."""
    who, first = scene.tokens.one(words), draft.options[0]
    if who == draft.question.who and not any(option.target for option in draft.options):
        return
    _check_available(draft.options)
    name = scene.cards[who].name if who in scene.cards else " ".join(words)
    raise Illegal(first.rule, f"{first.label} cannot have {name} as its target now.")


def _read_text(scene: Scene, draft: Draft, words: list[str]) -> Answers | Draft:
    if len(draft.options) > 1 and words:
        names, words = targets(scene, draft.options), skip(words, *_FILLERS)
        option, words = names.first(words)
        draft = replace(draft, options=[option])
    if draft.options[0].amount is not None:
        priced = skip(words, *_SPENDING)
        if priced and (amount := number(priced[0])) is not None:
            draft, words = replace(draft, amount=amount), skip(priced[1:], *_units(draft.options))
    if words:
        return settle(scene, replace(draft, text=" ".join(words)))
    if draft.narration:
        return settle(scene, replace(draft, text=draft.narration, narration=""))
    # A price alone is a whole ruling.
    return settle(scene, draft if draft.amount is None else replace(draft, text=""))


def read_shares(scene: Scene, allotment: Allotment, words: list[str]) -> dict[str, int]:
    """`2 0 1` in the order of the slots; or by name, as `bite 2 dust 1` or `2 to bite, 1 to dust`."""
    words = skip(split_words(re.sub("[,=:]", " ", " ".join(words))), "nothing", "none")
    values = [value for word in words if (value := number(word)) is not None]
    slots = allotment.slots
    if len(values) == len(words):
        if len(values) > len(slots):
            raise Malformed(f"That is {len(values)} numbers for {len(slots)} places to put them.")
        return {slot.key: value for slot, value in zip(slots, values, strict=False)}
    names = Names("place", [(slot.key, slot.label, scene.handles(slot.key)) for slot in slots])
    shares: dict[str, int] = {}
    number_first = number(words[0]) is not None
    while words:
        if number_first:
            points, words = number(words[0]), skip(words[1:], *_FILLERS)
            key, words = names.first(words, spare=_spare_for_next(names, words))
        else:
            key, words = names.first(words, spare=1)
            points, words = number(words[0]) if words else None, words[1:]
        if points is None:
            raise Malformed(f"Give each a number, such as '{slots[0].label} 1'.")
        shares[key] = shares.get(key, 0) + points
        words = skip(words, "and")
    return shares


def _spare_for_next(names: Names[str], words: list[str]) -> int:
    """In `2 to strike 1 to dust`, the 1 begins the next share and is no part of a name."""
    length = names.leading(words)
    steals = 1 < length < len(words) and number(words[length - 1]) is not None
    return len(words) - length + 1 if steals and number(words[length]) is None else 0


def _check_available(options: list[Option]) -> None:
    refusal = options[0].refusal
    if refusal is not None and not available(options):
        raise Illegal(refusal.rule, refusal.reason)


def settle(scene: Scene, draft: Draft) -> Answers | Draft:
    """The answer, checked; or the draft with the next detail to ask for."""
    _check_available(draft.options)
    options = available(draft.options)
    # An amount that cannot be is refused before anything more is asked for.
    if draft.amount is not None and not any(_takes(option, draft.amount) for option in options):
        options[0].move(draft.amount)
    if len(options) > 1:
        return replace(draft, options=options, missing="target")
    option = options[0]
    missing = _missing(draft, option)
    if missing is not None:
        return replace(draft, options=options, missing=missing)
    later = draft.square is not None and _moves_later(scene, option)
    move = option.move(draft.amount, None if later else draft.square, draft.shares, draft.text or "")
    reply = replace(Reply.of(move), narration=draft.narration)
    return Answers({draft.question.id: reply}, draft.square if later else None)


def _takes(option: Option, amount: int) -> bool:
    return option.amount.low <= amount <= option.amount.high if option.amount else not amount


def _missing(draft: Draft, option: Option) -> Detail | None:
    if draft.square is None and option.destinations and len(option.destinations.squares) > 1:
        return "square"
    if draft.shares is None and option.allotment:
        return "shares"
    # On a turn the usual amount is taken as read, so that a plain attack is one command.
    varies = option.amount is not None and option.amount.low < option.amount.high
    if draft.amount is None and varies and not draft.question.turn and draft.square is None:
        return "amount"
    return "text" if draft.text is None and option.text_prompt else None


def default_for(draft: Draft) -> Draft | None:
    """The draft with its missing detail as Enter would give it, if there is a sound default."""
    suggestion = draft.question.suggestion or Reply()
    suggested = option_of(draft.question, suggestion)
    agrees = suggested is not None and suggested in draft.options
    match draft.missing:
        case "target":
            return replace(draft, options=[suggested] if suggested and agrees else draft.options[:1])
        case "square" if agrees:
            return replace(draft, square=suggestion.square)
        case "shares":
            return replace(draft, shares=suggestion.shares if agrees else {})
        case "amount" if draft.options[0].amount:
            return replace(draft, amount=suggestion.amount if agrees else draft.options[0].amount.default)
        case "text":
            return replace(draft, text="")
    return None


def landmarks(draft: Draft) -> list[Option]:
    """A move that wants a square may as well go toward someone."""
    move = draft.options[0]
    options = [] if move.target else available(draft.question.options)
    return [option for option in options if option.action == move.action and option.target]


def read_missing(scene: Scene, draft: Draft, sentence: Sentence) -> Answers | Draft:
    """Read the answer to a question about a missing detail."""
    if draft.missing == "text":
        text = sentence.text if sentence.bare else sentence.narration
        return settle(scene, replace(draft, text=text))
    words = split_words(sentence.bare)
    draft = replace(draft, narration=sentence.narration or draft.narration)
    if not words:
        default = default_for(draft)
        if default is None:
            raise Malformed(f"Name a {draft.missing}, or type `back`.")
        return settle(scene, default)
    position = number(words[0])
    numbered = {"target": draft.options, "square": landmarks(draft)}.get(draft.missing)
    if numbered and position is not None:
        if not 1 <= position <= len(numbered):
            raise Malformed(f"Pick 1 to {len(numbered)}, not {position}.")
        return read_details(scene, replace(draft, options=[numbered[position - 1]]), words[1:])
    if draft.missing == "amount" and position is None and not any(map(str.isdigit, words)):
        raise Malformed(f"Give a number, not {quoted(words)}.")
    if draft.missing == "square":
        draft = replace(draft, options=[*draft.options, *landmarks(draft)])
    return read_details(scene, draft, words)
