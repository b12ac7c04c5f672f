"""What could come next in a half-typed line."""

from roundkeeper.cli.parsing.choices import PART, readings, spoken
from roundkeeper.cli.parsing.commands import COMMANDS
from roundkeeper.cli.parsing.intents import Draft, MakeEdit, Unfinished
from roundkeeper.cli.parsing.lines import number
from roundkeeper.cli.parsing.menu import available, menu
from roundkeeper.cli.parsing.names import LONGEST_PHRASE, endings, folded
from roundkeeper.cli.parsing.reading import find_command
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.engine.options import Option


def complete(scene: Scene, line: str, unfinished: Unfinished | None = None) -> list[tuple[str, int]]:
    """Each completion, with how many characters at the end of the line it replaces."""
    text = line.rpartition(";")[2].lstrip()
    forced = text.startswith("/") or text.lower().startswith("gm ")
    text = (text[1:] if text.startswith("/") else text[3:] if forced else text).lstrip()
    if text.count('"') % 2 or "{" in text:
        return []
    if isinstance(unfinished, MakeEdit):
        return _ending(text, ["now", "after", "back"])
    if isinstance(unfinished, Draft) and not forced:
        return _ending(text, _details(scene, unfinished.options))
    first = _first_words(scene, forced)
    whole = [(phrase, len(text)) for phrase in first if _continues(text, phrase)]
    length, phrases = _after_first_words(scene, text, forced)
    rest = text.split(None, length)[length:]
    return (_ending(rest[0] if rest else "", phrases) if length else []) + whole


def _first_words(scene: Scene, forced: bool) -> list[str]:
    question = None if forced else scene.question
    answers = [] if question is None else [*spoken(question), *question.results]
    return list(dict.fromkeys([*(phrase.lower() for phrase in answers), *(one.name for one in COMMANDS)]))


def _after_first_words(scene: Scene, text: str, forced: bool) -> tuple[int, list[str]]:
    """How many words the action or command takes up, and the phrases that may follow it."""
    words = text.split()
    finished = words if text.endswith(" ") else words[:-1]
    question = None if forced else scene.question
    command, length = find_command(finished)
    found = readings(question, finished) if question else []
    if found and (command is None or (found[0].how < PART and found[0].length >= length)):
        return found[0].length, _details(scene, found[0].options)
    if command is not None:
        return length, command.vocabulary(scene)
    position = number(finished[0]) if finished else None
    if question is not None and position is not None and 1 <= position <= len(entries := menu(question)):
        return 1, _details(scene, entries[position - 1])
    return 0, []


def _details(scene: Scene, options: list[Option]) -> list[str]:
    options = available(options)
    names = [scene.short(option.target_label) for option in options if option.target_label]
    return names + [
        slot.label for option in options[:1] if option.allotment for slot in option.allotment.slots
    ]


def _continues(typed: str, phrase: str) -> bool:
    same_words = not typed.endswith(" ") or len(phrase.split()) > len(typed.split())
    return folded(phrase).startswith(folded(typed)) and folded(phrase) != folded(typed) and same_words


def _ending(text: str, phrases: list[str]) -> list[tuple[str, int]]:
    """Complete the longest run of last words that begins a phrase, or else any word in one."""
    phrases = list(dict.fromkeys(phrases))
    starts = [0, *(at + 1 for at, letter in enumerate(text) if letter == " ")][-LONGEST_PHRASE:]
    for typed in (text[start:] for start in starts):
        found = [phrase for phrase in phrases if _continues(typed, phrase)] or [
            phrase for phrase in phrases if any(_continues(typed, ending) for ending in endings(phrase))
        ]
        if found:
            return [(phrase, len(typed)) for phrase in found]
    return []
