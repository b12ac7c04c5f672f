"""The way in: one typed sentence, read against the scene."""

import re
from contextlib import suppress
from dataclasses import replace

from roundkeeper.engine.errors import Ambiguous, Illegal, Malformed, NotFound, RoundkeeperError
from roundkeeper.engine.gm import RESERVES
from roundkeeper.engine.words import closest
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.text.addressing import addressee, is_for_the_gm, require_name, turns_back
from roundkeeper.text.choices import namings, read_choice, readings, spoken
from roundkeeper.text.commands import EDITING, Verb, commands_for, find_command
from roundkeeper.text.details import read_missing
from roundkeeper.text.intents import Address, Answers, Draft, Intent, Show, Steer, Unfinished, When
from roundkeeper.text.lines import Sentence, number, plain, quoted, skip, split_words, whole_line
from roundkeeper.text.names import Names
from roundkeeper.text.orders import read_order
from roundkeeper.text.rolls import askers, read_roll_change, read_rolls
from roundkeeper.text.scene import AnswerScene, Scene

FORCED = re.compile(r"/\s*|gm\b[\s:]+", re.IGNORECASE)
"""After this comes a command, even if an option has its name."""
_KINDS = {Illegal: "Not allowed", Ambiguous: "Ambiguous", Malformed: "Not understood", NotFound: "Not found"}
_NOT_ASKED = "Nothing is asked of you just now. `help` lists the commands."
_SHEET = re.compile(r"(\{.*\}|\{.*)", re.DOTALL)
_TIMES: dict[str, When] = {"now": "now", "after": "after"}
_SAID_WHEN: dict[str, When] = {**_TIMES, "1": "now", "n": "now", "2": "after", "a": "after", "": "after"}


def read(scene: Scene, sentence: Sentence, unfinished: Unfinished | None = None) -> Intent:
    if forced := FORCED.match(sentence.text):
        return _read_command(scene, whole_line(sentence.text[forced.end() :]))
    if unfinished is None:
        return _read_afresh(scene, sentence)
    words = sentence.bare.split()
    command, length = find_command(words)
    if command is not None and command.stands_alone and length == len(words):
        return command.read(scene, [])
    if isinstance(unfinished, MakeEdit):
        if plain(sentence.text) not in _SAID_WHEN:
            raise Malformed("Say `now`, `after` or `back`.")
        return replace(unfinished, when=_SAID_WHEN[plain(sentence.text)])
    try:
        return read_missing(scene, unfinished, sentence)
    except RoundkeeperError:
        # Words that are no detail may be a change of mind.
        if unfinished.missing != "text" and (command or namings(unfinished.question, words)):
            return _read_afresh(scene, sentence)
        raise


def read_answer(scene: AnswerScene, sentence: Sentence) -> Answers | Draft | None:
    """None if the words do not begin to answer an open question. `read_missing` goes on with a draft."""
    question, words = scene.question, split_words(sentence.bare)
    if question is None:
        return None
    if named := _asked_by_name(scene, question, words):
        return read_choice(scene, *named, sentence.narration)
    is_option = bool(readings(question, words))
    for_a_roll = askers(scene, scene.rolls).leading(words, spare=1) and number(words[0]) is None
    if question.count or (for_a_roll and not is_option):
        return read_rolls(scene, sentence.bare, sentence.narration)
    length = scene.people.leading(words, spare=1)
    if question.turn and length and not is_option and readings(question, words[length:]):
        name = scene.cards[scene.people.one(words[:length])].name
        raise Illegal(question.rule, f"It is {question.name}'s turn, not {name}'s.")
    return read_choice(scene, question, words, sentence.narration)


def is_unnamed_move(scene: Scene, sentence: Sentence) -> bool:
    """Whether it would be played for whoever's turn it is, without naming them."""
    question, words = scene.question, sentence.bare.split()
    if question is None or not question.turn or scene.is_open_floor or FORCED.match(sentence.text):
        return False
    command, length = find_command(words)
    if command is not None:
        return option_claims(scene, words, command, length)
    return not _asked_by_name(scene, question, words)


def option_claims(scene: Scene, words: list[str], command: Verb, length: int) -> bool:
    """A game's own word comes before a command of the same name."""
    if scene.question is None:
        return False
    if not command.open_to(scene.viewer):
        return bool(readings(scene.question, words))
    if command.name == "check" and not scene.question.who:
        return False  # In a scene the GM's options of that kind call for the same checks, but on fewer.
    found = namings(scene.question, words)
    if command.stands_alone and length == len(words):
        return bool(found) and command.name == "back"
    return bool(found) and found[0].length >= length


def _read_afresh(scene: Scene, sentence: Sentence) -> Intent:
    question, words = scene.question, split_words(sentence.bare)
    if question is None and not words and scene.viewer.gm:
        return Steer("quit" if scene.fight.finished else "go")
    if scene.is_open_floor and (intent := _read_in_scene(scene, sentence)):
        return intent
    if question is not None and _changes_roll(scene, words) and not readings(question, words):
        return read_roll_change(scene, sentence.bare)
    if question is not None and question.count and words in (["roll"], ["auto"]):
        return read_rolls(scene, "", sentence.narration)
    command, length = find_command(words)
    if question is not None and question.topic == RESERVES.key and command and command.name == "reveal":
        _require_all_reserves(scene, command, skip(words[length:], "them"))
        return Answers({question.id: Reply("reveal", narration=sentence.narration)})
    if command is not None and not option_claims(scene, words, command, length):
        # A player's `end` or `move` is meant for their turn, and not as another word for the GM's edit.
        if (
            question is None
            and not command.open_to(scene.viewer)
            and plain(words[0]) != command.name.split()[0]
        ):
            raise Malformed(_NOT_ASKED)
        return _read_command(scene, sentence)
    try:
        if answer := read_order(scene, words, sentence.narration) or read_answer(scene, sentence):
            return answer
        raise _unknown(scene, words)
    except (Malformed, NotFound) as error:
        if command is None or not command.open_to(scene.viewer):
            raise
        # A slip in a move or in healing must not become the GM's edit of the same name.
        if command not in EDITING or command.name == "clear":
            with suppress(RoundkeeperError):
                return _read_command(scene, sentence)
        prefix = "gm" if scene.viewer.gm else "/"
        raise type(error)(f"{error} For the command `{command.usage}`, start with `{prefix}`.") from None


def _require_all_reserves(scene: Scene, reveal: Verb, words: list[str]) -> None:
    """`reveal ghouls` answers "Still hidden". As an edit, it would wait for that very answer."""
    if not words:
        return
    intent = reveal.read(scene, words)
    assert isinstance(intent, MakeEdit)
    named = {intent.edit.who, *intent.edit.others}
    # As the open step has left them, since it is that step which felled the last.
    everyone = [who for who in scene.fight.table.state.combatants() if not who.removed]
    manned = {who.side for who in everyone if who.standing()}
    if any(who.hidden and who.side not in manned and who.id not in named for who in everyone):
        raise Malformed(
            "They now come all together, with `reveal`. For only some, `undo` and reveal those first."
        )


def _read_in_scene(scene: Scene, sentence: Sentence) -> Intent | None:
    words = split_words(sentence.bare)
    if turns_back(scene, words):
        return _describe(scene, sentence) if sentence.narration else Address()
    command, length = find_command(words)
    if command is not None and command.name in ("options", "odds"):
        who, named = addressee(scene, words[length:])
        show = command.read(scene, words[length + named :])
        return Address(who, show) if named and isinstance(show, Show) else None
    if own := is_for_the_gm(scene, words):
        claims = command is None or option_claims(scene.turned_to(""), words, command, length)
        return read_choice(scene.turned_to(""), own, words, sentence.narration) if claims else None
    who, named = addressee(scene, words) if command is None else ("", 0)
    if not named:
        if command is None and scene.question and not scene.question.who:
            require_name(scene, words)
        return None
    theirs, rest = scene.turned_to(who), words[named:]
    if not rest:
        return _describe(theirs, sentence) if sentence.narration else Address(who)
    command, length = find_command(rest)
    if command is not None and command.name in ("options", "odds", "sheet"):
        show = command.read(theirs, rest[length:])
        return Address(who, show) if isinstance(show, Show) else None
    assert theirs.question is not None
    if not readings(theirs.question, rest) and _is_a_check(scene, rest):
        rest = ["try", *rest]
    if answer := read_choice(theirs, theirs.question, rest, sentence.narration):
        return answer
    if command is not None:
        raise Malformed(f"{theirs.question.name} has no option {quoted(rest[:length])} here.")
    raise _unknown(theirs, rest)


def _is_a_check(scene: Scene, words: list[str]) -> bool:
    return bool(Names.of("check", scene.game.editor.checks(scene.state)).matching(words))


def _describe(scene: Scene, sentence: Sentence) -> Intent | None:
    question = scene.question
    return None if question is None else read_choice(scene, question, ["describe"], sentence.narration)


def _changes_roll(scene: Scene, words: list[str]) -> bool:
    """At an open check, `tn 7` is short for `roll tn 7`. Only the GM's questions have terms."""
    terms = {term.name for question in scene.questions for term in question.terms}
    return len(words) > 1 and plain(words[0]) in terms and number(words[1]) is not None


def _asked_by_name(
    scene: AnswerScene, question: OpenQuestion, words: list[str]
) -> tuple[OpenQuestion, list[str]] | None:
    """The choice of whoever the words start by naming, and the words after the name."""
    choices = [one for one in scene.questions if not one.count]
    names = askers(scene, choices)
    length = names.leading(words, spare=1) if words and number(words[0]) is None else 0
    if not length or namings(question, words):
        return None
    meant, rest = names.matching(words[:length]), words[length:]
    theirs = next(one for one in choices if one.who in meant)
    answers = number(rest[0]) is not None or readings(theirs, rest)
    return (theirs, rest) if len(meant) == 1 and answers else None


def _read_command(scene: Scene, sentence: Sentence) -> Intent:
    bare = sentence.bare.split()
    command, length = find_command(bare)
    if command is None:
        raise _unknown(scene, bare)
    # Quotes within a note are a part of it, and a sheet is one word.
    words = split_words(sentence.text if "TEXT" in command.forms and bare[length:] else sentence.unquoted)
    if command.name == "add" and "{" in sentence.text:
        before, sheet, after = _SHEET.split(sentence.text, 1)
        words = [*before.split(), sheet, *whole_line(after).unquoted.split()]
    when = _TIMES.get(plain(words[-1])) if command in EDITING and words[length:] else None
    if command.name == "clue" and words[length:] and number(words[length]) is None:
        when = None  # A clue may end with either word.
    intent = command.read(scene, words[length : -1 if when else None])
    return replace(intent, when=when) if isinstance(intent, MakeEdit) else intent


def _unknown(scene: Scene, words: list[str]) -> Malformed:
    known = [phrase for command in commands_for(scene.viewer) for phrase in (command.name, *command.aliases)]
    known = [*(spoken(scene.question) if scene.question else []), *known]
    phrases = [one for one in known if " " in one and len(words) > 1]
    guess = closest("".join(words[:1]), known) or closest(" ".join(words[:2]), phrases)
    advice = f"Did you mean '{guess.lower()}'?" if guess else "`options` and `help` list them."
    if scene.question is None and not (guess or scene.viewer.gm):
        return Malformed(_NOT_ASKED)
    return Malformed(f"{quoted(words)} is no option or command. {advice}")


def complaint(scene: AnswerScene, error: RoundkeeperError) -> str:
    """Why a line was not carried out."""
    message, rules = str(error), scene.rules
    if isinstance(error, Illegal) and error.rule in rules:
        message = f"{error.reason} (rule {error.rule}: {rules[error.rule].title})"
    return f"{_KINDS[type(error)]}: {message}" if type(error) in _KINDS else message
