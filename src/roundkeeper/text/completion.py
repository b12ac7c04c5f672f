"""What could come next in a half-typed line."""

from contextlib import suppress

from roundkeeper.engine.errors import Ambiguous
from roundkeeper.engine.options import Option
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.text.addressing import addressee
from roundkeeper.text.choices import readings, spoken
from roundkeeper.text.commands import commands_for, find_command
from roundkeeper.text.intents import Draft, Unfinished
from roundkeeper.text.lines import number
from roundkeeper.text.menu import available, menu
from roundkeeper.text.names import LONGEST_PHRASE, endings, folded
from roundkeeper.text.reading import FORCED, option_claims
from roundkeeper.text.scene import Scene


def last_sentence(line: str) -> tuple[str, bool]:
    """Without what forces it to be a command, and whether anything does."""
    text = line.rpartition(";")[2].lstrip()
    forced = FORCED.match(text)
    return text[forced.end() if forced else 0 :], bool(forced)


def complete(scene: Scene, line: str, unfinished: Unfinished | None = None) -> list[tuple[str, int]]:
    """Each completion, with how many characters at the end of the line it replaces."""
    text, forced = last_sentence(line)
    if text.count('"') % 2 or "{" in text:
        return []
    if isinstance(unfinished, MakeEdit):
        return _ending(text, ["now", "after", "back"])
    if isinstance(unfinished, Draft) and not forced:
        return _ending(text, _details(scene, unfinished.options))
    said = [] if forced else text.split() if text.endswith(" ") else text.split()[:-1]
    with suppress(Ambiguous):
        who, named = addressee(scene, said) if find_command(said)[0] is None else ("", 0)
        if named:
            return complete(scene.turned_to(who), "".join(text.split(None, named)[named:]))
    answers = [] if forced or scene.question is None else [*spoken(scene.question), *scene.question.results]
    answers += [one.name for one in scene.questions if one.who] if scene.is_open_floor and not forced else []
    openings = dict.fromkeys([*map(str.lower, answers), *(one.name for one in commands_for(scene.viewer))])
    whole = [(phrase, len(text)) for phrase in openings if _continues(text, phrase)]
    length, phrases = _after_opening(scene, text.split() if text.endswith(" ") else text.split()[:-1], forced)
    return _ending("".join(text.split(None, length)[length:]), phrases) + whole


def _after_opening(scene: Scene, words: list[str], forced: bool) -> tuple[int, list[str]]:
    """How many words the action or command takes up, and the phrases that may follow it."""
    command, length = find_command(words)
    if command is not None and (forced or not option_claims(scene, words, command, length)):
        return length, command.vocabulary(scene)
    if forced or scene.question is None or not words:
        return 0, []
    if found := readings(scene.question, words):
        return found[0].length, _details(scene, found[0].options)
    return 1, _details(scene, dict(enumerate(menu(scene.question), 1)).get(number(words[0]) or 0, []))


def _details(scene: Scene, options: list[Option]) -> list[str]:
    options = available(options)
    names = [scene.short(option.target_label) for option in options if option.target_label]
    allotment = options[0].allotment if options else None
    return names + [slot.label for slot in allotment.slots] if allotment else names


def _continues(typed: str, phrase: str) -> bool:
    same_words = not typed.endswith(" ") or len(phrase.split()) > len(typed.split())
    return folded(phrase).startswith(folded(typed)) and folded(phrase) != folded(typed) and same_words


def _ending(text: str, phrases: list[str]) -> list[tuple[str, int]]:
    """Complete the longest run of last words that begins a phrase, or else any word in one."""
    phrases = list(dict.fromkeys(phrases))
    starts = [0, *(at + 1 for at, letter in enumerate(text) if letter == " ")][-LONGEST_PHRASE:]
    for typed in (text[start:] for start in starts):
        found = [phrase for phrase in phrases if _continues(typed, phrase)]
        if found := found or [one for one in phrases if any(_continues(typed, end) for end in endings(one))]:
            return [(phrase, len(typed)) for phrase in found]
    return []
