"""The details of an answer: its target, square, amount, shares and text."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.engine.options import Allotment, Option
from roundkeeper.engine.squares import Square
from roundkeeper.engine.views import SquareBoard
from roundkeeper.live.records import Reply
from roundkeeper.live.wording import MOVE, option_of
from roundkeeper.text.grammar import NUMBER, SQUARE, TEXT, Slot, match
from roundkeeper.text.intents import Answers, Detail, Draft
from roundkeeper.text.lines import Sentence, Usage, number, plain, quoted, skip, split_words
from roundkeeper.text.menu import available
from roundkeeper.text.names import Names, ambiguous, folded
from roundkeeper.text.scene import AnswerScene

_FILLERS = ("to", "at", "on", "onto", "toward", "towards", "against", "with", "for", "the")
_SELF = ("me", "self", "myself")
_TO = f"[{'|'.join(_FILLERS)}] [the]"
_WITH = "with|for|by|spend|spending|using"


def targets(scene: AnswerScene, options: list[Option]) -> Names[Option]:
    names = [(option, option.target_label or option.target) for option in options if option.target]
    return Names("target", [(option, name, scene.handles(option.target)) for option, name in names])


def read_details(scene: AnswerScene, draft: Draft, words: list[str]) -> Answers | Draft:
    """Fill in a draft from the words that follow its action."""
    options, said = draft.options, _match_details(scene, draft, words)
    first, quoted_target = options[0], targets(scene, options).matching(draft.narration.split())
    if "square" in said and not isinstance(scene.view.board, SquareBoard):
        raise Illegal(first.rule, "This fight has no map, so a move takes no square.")
    amount = said.get("amount", said.get("n", draft.amount))
    draft = replace(draft, amount=amount, square=said.get("square", draft.square))
    if "target" in said:
        draft = replace(draft, options=said["target"])
        # With one crawler left, `crawler 2` must not mean that one with an amount of 2.
        is_copy = draft.options[0].target_label.rpartition(" ")[2].isdigit()
        if is_copy and "n" in said and sum(plain(word)[-1:].isdigit() for word in words) < 2:
            raise targets(scene, options).unknown(skip(words, *_FILLERS))
    elif len(quoted_target) == 1 and not first.text_prompt:
        draft = replace(draft, options=quoted_target, narration="")
    else:
        draft = replace(draft, options=[option for option in options if not option.target] or options)
    if draft.square is not None and "target" not in said:
        draft = replace(draft, options=_leading_to(draft.square, draft.options))
    return settle(scene, _with_text(scene, draft, said.get("text", "")))


def _leading_to(square: Square, options: list[Option]) -> list[Option]:
    """Where options differ in how far they go, the square picks one."""
    goers = [(one, one.destinations.squares) for one in options if one.destinations]
    if any(square in squares for _, squares in goers):
        return [one for one, squares in goers if square in squares]
    return [one for one, _ in goers[:1]] or options


def _match_details(scene: AnswerScene, draft: Draft, words: list[str]) -> dict[str, Any]:
    """N is an amount that no word marks as one."""
    options = draft.options
    units = re.findall(r"\w+", " ".join({one.amount.unit.casefold() for one in options if one.amount}))
    unit = "|".join([*units, *(word.removesuffix("s") for word in units), "dice", "die"])
    # `c2` is a square to an option that goes to one, and else a mark.
    square = f"{_TO} SQUARE," if any(one.destinations or one.kind == MOVE for one in options) else ""
    form = f"[{_WITH} AMOUNT [{unit}, {unit}], AMOUNT {unit} [{unit}], {square} {_TO} TARGET, {_TO} N] {_TO}"
    if any(option.allotment for option in options):
        form = f"[{_TO} TARGET] {_TO} [TEXT]" if all(option.target for option in options) else f"{_TO} [TEXT]"
    elif any(option.text_prompt for option in options):
        price = f"[[{_WITH}] AMOUNT [{unit}, {unit}]]" if any(option.amount for option in options) else ""
        form = f"[{_TO} TARGET {price} [TEXT]]" if len(options) > 1 else f"{price} [TEXT]"
    slots = {"AMOUNT": NUMBER, "N": NUMBER, "SQUARE": SQUARE, "TEXT": TEXT, "TARGET": _target(scene, draft)}
    try:
        return match([form], words, slots.__getitem__)[1]
    except Usage as error:
        raise Malformed(f"{options[0].label}: {error}") from None


def _target(scene: AnswerScene, draft: Draft) -> Slot:
    """Anyone fits, so that naming the wrong one gets a reason."""
    names, needed = targets(scene, draft.options), all(option.target for option in draft.options)

    def fits(words: list[str]) -> object:
        typed = " ".join(words)
        if plain(typed) in _FILLERS or number(typed) is not None:
            is_whole_name = folded(typed) in map(folded, names.names())  # Someone may be called To, or 007.
            return is_whole_name or (needed and number(typed) is not None and names.matching(words))
        return plain(typed) in _SELF or names.matching(words) or scene.tokens.matching(words)

    return Slot(fits, partial(_aimed_at, scene, draft))


def _aimed_at(scene: AnswerScene, draft: Draft, words: list[str]) -> list[Option]:
    names, first = targets(scene, draft.options), draft.options[0]
    if plain(" ".join(words)) in _SELF and not names.matching(words):
        words = draft.question.name.split()
    if found := names.matching(words):
        if len(available(found)) > 1:
            raise ambiguous(words, [option.target_label for option in available(found)])
        return available(found) or found[:1]
    who = scene.tokens.one(words) if scene.tokens.matching(words) else None
    if who is None and names.names():
        raise names.unknown(words)
    if who == draft.question.who and not names.names():
        return draft.options  # Naming oneself for an action on oneself is harmless.
    _check_available(draft.options)
    if who is None:
        raise Malformed(f"{first.label} has no use for {quoted(words)}.")
    raise Illegal(first.rule, f"{first.label} cannot have {scene.names[who]} as its target now.")


def _with_text(scene: AnswerScene, draft: Draft, text: str) -> Draft:
    option = draft.options[0]
    if option.allotment and text:
        return replace(draft, shares=read_shares(scene, option.allotment, text))
    if option.text_prompt and not text and draft.narration:
        return replace(draft, text=draft.narration, narration="")
    # A price alone is a whole ruling.
    return replace(draft, text=text) if option.text_prompt and (text or draft.amount is not None) else draft


def _moves_later(scene: AnswerScene, option: Option) -> bool:
    """Whether it is a move on a map that takes no square yet, as one that depends on a roll."""
    on_map = isinstance(scene.view.board, SquareBoard)
    return on_map and option.kind == MOVE and not option.target and option.destinations is None


def read_shares(scene: AnswerScene, allotment: Allotment, text: str) -> dict[str, int]:
    """`2 0 1` in the order of the slots; or by name, as `bite 2 dust 1` or `2 to bite, 1 to dust`."""
    words = skip(split_words(re.sub("[,=:]", " ", text)), "nothing", "none")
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


def settle(scene: AnswerScene, draft: Draft) -> Answers | Draft:
    """The answer, checked; or the draft with the next detail to ask for."""
    _check_available(draft.options)
    options = available(draft.options)
    # An amount that cannot be is refused before anything more is asked for.
    if draft.amount is not None and not any(_takes(option, draft.amount) for option in options):
        options[0].move(draft.amount)
    if len(options) > 1:
        return replace(draft, options=options, missing="target")
    option = options[0]
    if missing := _missing(draft, option):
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
    suggested = option_of(draft.question.options, suggestion)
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


def read_missing(scene: AnswerScene, draft: Draft, sentence: Sentence) -> Answers | Draft:
    """Read the answer to a question about a missing detail."""
    if draft.missing == "text":
        text = sentence.text if sentence.bare else sentence.narration
        return settle(scene, replace(draft, text=text))
    words = split_words(sentence.bare)
    draft = replace(draft, narration=sentence.narration or draft.narration)
    if not words:
        if (default := default_for(draft)) is None:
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
