"""From what a person typed or tapped to an answer that can be stored."""

import re
from collections.abc import Mapping

from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.engine.limits import MOST_EXPLOSIONS
from roundkeeper.engine.table import Check
from roundkeeper.engine.words import counted, listed, look_up, plain_digits
from roundkeeper.live.free_text import tidy_text
from roundkeeper.live.records import Answer, Answers, Reply
from roundkeeper.live.table import LiveTable, OpenCheck, Pending
from roundkeeper.live.wishes import shares_for

_FACES = re.compile(r"[0-9]{1,4}(?:[\s,;+/]+[0-9]{1,4})*")
_DIGITS = re.compile("[0-9]{1,40}")


def read_reply(table: LiveTable, pending: Pending, reply: Reply) -> Answer:
    narration = tidy_text(reply.narration)
    question = pending.question
    if question is None:
        if reply.action:
            raise Malformed(f"This is a roll of {pending.count}d{pending.sides}, not a choice.")
        typed = plain_digits(tidy_text(reply.dice))
        if not typed:
            faces = table.program_roll(pending.key, pending.count, pending.sides)
            return Answer(pending.fingerprint, "person", faces=faces, narration=narration, rolled=True)
        return _read_dice(pending, typed, narration)
    if reply.dice:
        raise Malformed("This is a choice, not a roll.")
    if reply.action:
        option = question.option(reply.action, reply.target)
        move = option.move(reply.amount, reply.square, shares_for(option, reply), tidy_text(reply.text))
    else:
        move = question.check(question.suggest())
    return Answer(pending.fingerprint, "person", Reply.of(move), narration=narration)


def _read_dice(pending: Pending, typed: str, narration: str) -> Answer:
    count, sides = pending.count, pending.sides
    check = Check() if pending.within is None else pending.within.check
    numbers = re.findall("[0-9]+", typed) if _FACES.fullmatch(typed.strip(" ,.")) else []
    faces = [check.read_face(int(number), sides) for number in numbers]
    is_total = pending.explodes and len(faces) == 1 and faces[0] > sides
    if is_total or not _are_all_called_for(pending, faces):
        if (result := check.read_result(typed)) is not None:
            return Answer(pending.fingerprint, "person", result=result, narration=narration)
        faces = [check.read_face(int(digit), sides) for digit in typed] if _DIGITS.fullmatch(typed) else []
        if sides > 10 or not _are_all_called_for(pending, faces):
            words = list(check.results())[:4]
            more = f", and one more after each {sides}" if pending.adds else ""
            instead = f", or the result ({listed(words, 'or')})" if words else ""
            raise Malformed(f"Give {counted(count, 'face')} of d{sides}{more}{instead}, not '{typed[:40]}'.")
    for face in faces:
        if not 1 <= face <= sides:
            raise Malformed(f"A d{sides} cannot show {face}.")
    return Answer(pending.fingerprint, "person", faces=faces, narration=narration)


def _are_all_called_for(pending: Pending, faces: list[int]) -> bool:
    """Whether these are the dice asked for, and perhaps their explosions."""
    if not pending.count <= len(faces) <= pending.count * (1 + pending.adds * MOST_EXPLOSIONS):
        return False
    return all(index < pending.count + faces[:index].count(pending.sides) for index in range(len(faces)))


def change_roll(pending: Pending, given: Answers, terms: Mapping[str, int], result: str) -> Answers:
    """The answers that stand for the GM's changes to the check that is open."""
    within = pending.within
    if within is None:
        raise Illegal("GM", "No check is open here. To set a plain roll, give its faces.")
    if not terms and not result:
        raise Malformed(f"Say what to change: {listed([*within.check.terms(), 'result'], 'or')}.")
    earlier = given[within.key].terms if within.key in given else {}
    # A form sends every term, and the log must not call one changed that is not.
    checked = _checked_terms(within, terms)
    changed = {name: value for name, value in checked.items() if value != getattr(within.check, name)}
    changes = {within.key: Answer(within.fingerprint, "person", terms=earlier | changed)}
    if result:
        stated = within.check.read_result(plain_digits(tidy_text(result)))
        if stated is None:
            raise Malformed(f"'{result[:40]}' is no result of this roll.")
        changes[pending.key] = Answer(pending.fingerprint, "person", result=stated, ruled=True)
    return changes


def _checked_terms(within: OpenCheck, terms: Mapping[str, int]) -> dict[str, int]:
    bounds = within.check.terms()
    checked = {look_up(name, bounds, "term of this roll called"): value for name, value in terms.items()}
    for name, value in checked.items():
        low, high = bounds[name]
        if not low <= value <= high:
            raise Illegal("GM", f"The roll's {name} can be {low} to {high}, not {value}.")
    return checked
