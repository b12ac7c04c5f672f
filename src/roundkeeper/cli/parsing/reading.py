"""The way in: one typed sentence, read against the scene."""

import re
from contextlib import suppress

from roundkeeper.cli.parsing import edits
from roundkeeper.cli.parsing.choices import PART, read_choice, readings, spoken
from roundkeeper.cli.parsing.commands import BY_PHRASE, EDITING, Command
from roundkeeper.cli.parsing.details import read_missing
from roundkeeper.cli.parsing.intents import Answers, Draft, Intent, MakeEdit, Steer, Unfinished
from roundkeeper.cli.parsing.lines import Sentence, Usage, number, plain, quoted, split_words, whole_line
from roundkeeper.cli.parsing.rolls import askers, read_roll_change, read_rolls
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.engine.errors import Illegal, Malformed, NotFound, RoundkeeperError
from roundkeeper.engine.words import closest
from roundkeeper.live.prompts import OpenQuestion

_FORCED = re.compile(r"/\s*|gm\b[\s:]+", re.IGNORECASE)
_SHEET = re.compile(r"\{.*\}|\{.*", re.DOTALL)
_TIMES = {"1": "now", "now": "now", "n": "now", "2": "after", "after": "after", "a": "after", "": "after"}


def find_command(words: list[str]) -> tuple[Command | None, int]:
    """The command that the words start with, and how many of them name it."""
    for length in range(min(len(words), 3), 0, -1):
        phrase = " ".join(map(plain, words[:length])).replace("-", " ").replace("_", " ")
        if phrase in BY_PHRASE:
            return BY_PHRASE[phrase], length
    return None, 0


def read(scene: Scene, sentence: Sentence, unfinished: Unfinished | None = None) -> Intent:
    if forced := _FORCED.match(sentence.text):
        sentence = whole_line(sentence.text[forced.end() :])
        return _read_command(scene, sentence) or _unknown(scene, sentence.bare.split())
    if unfinished is None:
        return _read_afresh(scene, sentence)
    command, length = find_command(sentence.bare.split())
    if command is not None and command.stands_alone and length == len(sentence.bare.split()):
        return command.read(scene, [])
    if isinstance(unfinished, MakeEdit):
        if plain(sentence.text) not in _TIMES:
            raise Malformed("Say `now`, `after` or `back`.")
        return edits.timed(unfinished, _TIMES[plain(sentence.text)])
    try:
        return read_missing(scene, unfinished, sentence)
    except RoundkeeperError:
        if _starts_anew(unfinished, sentence.bare.split(), command):
            return _read_afresh(scene, sentence)
        raise


def is_unnamed_move(scene: Scene, sentence: Sentence) -> bool:
    """Whether it would be played for whoever's turn it is, without naming them."""
    question, words = scene.question, sentence.bare.split()
    if question is None or not question.turn or _FORCED.match(sentence.text):
        return False
    command, length = find_command(words)
    if command is not None:
        return _option_claims(question, words, command, length)
    return not _asked_by_name(scene, question, words)


def _starts_anew(draft: Draft, words: list[str], command: Command | None) -> bool:
    """Whether words that are no detail are a change of mind."""
    named = any(reading.how < PART for reading in readings(draft.question, words))
    return draft.missing != "text" and (named or command is not None)


def _read_afresh(scene: Scene, sentence: Sentence) -> Intent:
    words = split_words(sentence.bare)
    command, length = find_command(words)
    question = scene.question
    if question is not None and _changes_roll(scene, words):
        return read_roll_change(scene, words)
    if question is not None and question.count and words in (["roll"], ["auto"]):
        return read_rolls(scene, "", sentence.narration)
    if command is not None and not _option_claims(question, words, command, length):
        return _read_command(scene, sentence) or _unknown(scene, words)
    if question is None:
        if not words:
            return Steer("quit" if scene.fight.finished else "go")
        return _unknown(scene, words)
    try:
        return _read_answer(scene, question, sentence, words) or _unknown(scene, words)
    except (Malformed, NotFound) as error:
        if command is None:
            raise
        # A slip in a move or in healing must not become the GM's edit of the same name.
        if command.section != EDITING or command.name == "clear":
            with suppress(RoundkeeperError):
                return _read_command(scene, sentence) or _unknown(scene, words)
        raise type(error)(f"{error} For the command `{command.usage}`, start with `gm`.") from None


def _changes_roll(scene: Scene, words: list[str]) -> bool:
    """At an open check, `tn 7` is short for `roll tn 7`."""
    terms = {term.name for question in scene.questions for term in question.terms}
    is_option = scene.question is not None and bool(readings(scene.question, words))
    return len(words) > 1 and plain(words[0]) in terms and number(words[1]) is not None and not is_option


def _option_claims(question: OpenQuestion | None, words: list[str], command: Command, length: int) -> bool:
    """A game's own word comes before a command of the same name."""
    found = [one for one in readings(question, words) if one.how < PART] if question else []
    if not found:
        return False
    if command.stands_alone and length == len(words):
        return command.name == "back"
    return found[0].length >= length


def _asked_by_name(
    scene: Scene, question: OpenQuestion, words: list[str]
) -> tuple[OpenQuestion, list[str]] | None:
    """The choice of whoever the words start by naming, and the words after the name."""
    choices = [one for one in scene.questions if not one.count]
    names = askers(scene, choices)
    length = names.leading(words, spare=1) if words and number(words[0]) is None else 0
    if not length or any(one.how < PART for one in readings(question, words)):
        return None
    meant = names.matching(words[:length])
    theirs = next(one for one in choices if one.who in meant)
    answers = number(words[length]) is not None or readings(theirs, words[length:])
    return (theirs, words[length:]) if len(meant) == 1 and answers else None


def _read_answer(
    scene: Scene, question: OpenQuestion, sentence: Sentence, words: list[str]
) -> Answers | Draft | None:
    if named := _asked_by_name(scene, question, words):
        return read_choice(scene, *named, sentence.narration)
    for_a_roll = askers(scene, scene.rolls).leading(words, spare=1) and number(words[0]) is None
    if question.count or (for_a_roll and not readings(question, words)):
        return read_rolls(scene, sentence.bare, sentence.narration)
    length = scene.people.leading(words, spare=1)
    if question.turn and length and not readings(question, words) and readings(question, words[length:]):
        name = scene.cards[scene.people.one(words[:length])].name
        raise Illegal(question.rule, f"It is {question.name}'s turn, not {name}'s.")
    return read_choice(scene, question, words, sentence.narration)


def _read_command(scene: Scene, sentence: Sentence) -> Intent | None:
    command, length = find_command(sentence.bare.split())
    if command is None:
        return None
    sheet = _SHEET.search(sentence.text) if command.name == "add" else None
    text = whole_line(sentence.text.replace(sheet[0], " ")).unquoted if sheet else sentence.unquoted
    if command.arguments == "TEXT" and len(sentence.bare.split()) > length:
        text = sentence.text  # Quotes within a note are a part of it.
    words = split_words(text)[length:]
    when = plain(words.pop()) if command.section == EDITING and _is_timed(words) else ""
    try:
        intent = edits.add(scene, words, sheet[0]) if sheet else command.read(scene, words)
    except Usage as error:
        raise Malformed(f"{error} Write it as `{command.usage}`.") from None
    return edits.timed(intent, when) if when else intent


def _is_timed(words: list[str]) -> bool:
    return bool(words) and plain(words[-1]) in ("now", "after")


def _unknown(scene: Scene, words: list[str]) -> Intent:
    known = [*(spoken(scene.question) if scene.question else []), *BY_PHRASE]
    guess = closest(" ".join(words[:2]), [one for one in known if " " in one]) if len(words) > 1 else None
    guess = closest(words[0], known) or guess if words else None
    advice = f"Did you mean '{guess.lower()}'?" if guess else "`options` and `help` list them."
    raise Malformed(f"{quoted(words)} is no option or command. {advice}")
