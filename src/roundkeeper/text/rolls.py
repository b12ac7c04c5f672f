"""Real dice for one or several people on one line."""

import re

from roundkeeper.engine.dice import parse_dice
from roundkeeper.engine.editor import refuse
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import counted, fold, listed, plain_digits
from roundkeeper.live.commands.rulings import ChangeRoll
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.text.intents import Answers
from roundkeeper.text.lines import number, plain, quoted, skip, split_words
from roundkeeper.text.names import Names
from roundkeeper.text.scene import AnswerScene

PROGRAM_ROLLS = ("-", "?", "roll", "auto")
_NUMBERS = re.compile(r"(?:[0-9]+|[-?])(?:[\s,]+(?:[0-9]+|[-?]))*")

Given = list[tuple[OpenQuestion, str]]


def askers(scene: AnswerScene, questions: list[OpenQuestion]) -> Names[str]:
    """The ids of those who have these questions open."""
    names = {question.who: question.name for question in questions}
    return Names("combatant asked now", [(who, name, scene.handles(who)) for who, name in names.items()])


def read_rolls(scene: AnswerScene, text: str, narration: str = "") -> Answers:
    """Rolls that the line leaves out stay open, but an empty line has the program roll them all."""
    rolls, text = scene.rolls, plain_digits(text).strip(" ,.")
    words = split_words(text.replace(",", ", "))
    if not words:
        given: Given = [(roll, "") for roll in rolls]
    elif _name_length(askers(scene, rolls), rolls, words):
        given = _by_name(scene, rolls, words)
    else:
        given = _in_order(rolls, text)
    replies: dict[str, Reply] = {}
    for roll, dice in given:
        faces = [number(word) or 0 for word in dice.split()]
        # The fight would refuse this too, but could not say whose die it was.
        if len(rolls) > 1 and len(faces) == roll.count and max(faces) > roll.sides and not roll.explodes:
            raise Malformed(f"{roll.name}'s d{roll.sides} cannot show {max(faces)}.")
        real = "" if plain(dice) in PROGRAM_ROLLS else dice
        replies[roll.id] = Reply(dice=real, narration="" if replies else narration)
    return Answers(replies)


def _name_length(names: Names[str], rolls: list[OpenQuestion], words: list[str]) -> int:
    """Dice follow a name, and `good` is a result even at a table with a Goodwin."""
    is_result = any(fold(words[0]) == fold(result.partition(" ")[0]) for result in rolls[0].results)
    length = names.leading(words, spare=1)
    exact = length and any(fold(" ".join(words[:length])) == fold(name) for name in names.names())
    numeric = number(words[0]) is not None and not (exact and words[0].startswith("0") and len(words[0]) > 1)
    return 0 if numeric or (is_result and not exact) else length


def _by_name(scene: AnswerScene, rolls: list[OpenQuestion], words: list[str]) -> Given:
    names, given = askers(scene, rolls), Given()
    while words:
        length = _name_length(names, rolls, words)
        later_names = (at for at in range(length + 1, len(words)) if _name_length(names, rolls, words[at:]))
        end = next(later_names, len(words))
        # A name that several copies share takes their dice in order.
        meant = names.matching(words[:length])
        done = {roll.id for roll, _ in given}
        theirs = [roll for roll in rolls if roll.who in meant and roll.id not in done]
        if not theirs:
            raise Malformed(f"{quoted(words[:length])} is on that line twice.")
        dice = " ".join(skip(words[length:end], "rolls", "rolled", "got")).strip(" ,")
        if len(meant) > 1 and len(dice.split()) < len(theirs):
            names.one(words[:length])
        given += _in_order(theirs, dice)
        words = words[end:]
    return given


def _in_order(rolls: list[OpenQuestion], text: str) -> Given:
    pieces = [text] if len(rolls) == 1 else _pieces(rolls, text)
    if len(pieces) > len(rolls):
        raise Malformed(f"That is {len(pieces)} results for {counted(len(rolls), 'roll')}.")
    return [(roll, piece.strip()) for roll, piece in zip(rolls, pieces, strict=False) if piece.strip()]


def takes_total(roll: OpenQuestion) -> bool:
    """Whether its check is a plain sum of dice."""
    try:
        return bool(parse_dice(roll.check).pools)
    except Malformed:
        return False


def _pieces(rolls: list[OpenQuestion], text: str) -> list[str]:
    """One piece for each person."""
    if re.search("[/|]", text):
        return re.split("[/|]", text)
    words = text.replace(",", " ").split()
    if not _NUMBERS.fullmatch(text):
        results = len(words) > 1 and not any(number(word) is not None for word in words)
        phrase = any(fold(text) == fold(result) for result in rolls[0].results)
        return words if results and not phrase and "," not in text else text.split(",")
    by_faces = _by_faces(rolls, words)
    if by_faces is not None and len(by_faces) == len(rolls):
        return by_faces
    between_commas = text.split(",")
    if len(between_commas) > 1 and any(len(piece.split()) > 1 for piece in between_commas):
        return between_commas
    # One number each is a total, or faces run together.
    one_each = len(words) == len(rolls) and all(
        takes_total(roll) or len(word) == roll.count for roll, word in zip(rolls, words, strict=True)
    )
    if one_each or by_faces is None:
        if len(words) > len(rolls):
            wanted = listed([f"{roll.count}d{roll.sides}" for roll in rolls[:8]])
            raise Malformed(f"{counted(len(words), 'number')} do not make up these rolls: {wanted}.")
        return words
    return by_faces


def _by_faces(rolls: list[OpenQuestion], words: list[str]) -> list[str] | None:
    """Each person's faces in turn, or None if the numbers do not come out even."""
    pieces, start = [], 0
    for roll in rolls:
        if start < len(words):
            end = start + (1 if words[start] in PROGRAM_ROLLS else roll.count)
            while (
                roll.explodes and (owed := start + roll.count + words[start:end].count(str(roll.sides))) > end
            ):
                end = owed
            pieces.append(" ".join(words[start:end]))
            start = end
    return pieces if start == len(words) else None


def read_roll_change(scene: AnswerScene, text: str = "") -> ChangeRoll:
    """`[WHO] tn 7 dice 4`, or `[WHO] result hit`."""
    words, checks = text.split(), [question for question in scene.questions if question.check]
    if not checks:
        raise refuse("No check is open. `overrule` opens one that the program has just rolled.")
    keywords = {"result", *(term.name for question in checks for term in question.terms)}
    question = checks[0]
    if words and plain(words[0]) not in keywords and (length := askers(scene, checks).leading(words, 1)):
        who, words = askers(scene, checks).one(words[:length]), words[length:]
        question = next(check for check in checks if check.who == who)
    terms = Names.of("term of this roll", [term.name for term in question.terms])
    changes: dict[str, int] = {}
    while words and plain(words[0]) != "result":
        if not terms.leading(words, spare=1) and not changes and not any(map(str.isdigit, words[1:])):
            break
        name, words = terms.first(words, spare=1)
        words = skip(words, "to", "=")
        if not words or (value := number(words[0])) is None:
            raise Malformed(f"Give a number for {name}.")
        changes[name], words = value, words[1:]
    return ChangeRoll(question.id, changes, " ".join(skip(words, "result")))
