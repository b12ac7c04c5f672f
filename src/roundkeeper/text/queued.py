"""The moves of a turn that has not come yet, typed and told."""

import re
from collections.abc import Iterator
from dataclasses import replace

from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.options import Allotment, Destinations, Option
from roundkeeper.engine.views import SquareBoard
from roundkeeper.live.commands.pace import QueueTurn
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply, Wish
from roundkeeper.live.rehearsal import Drafted, Rehearsal, rehearse
from roundkeeper.text.choices import namings, read_choice
from roundkeeper.text.intents import Answers, Draft
from roundkeeper.text.lines import Sentence, number, quoted, skip, split_line, split_words
from roundkeeper.text.menu import available
from roundkeeper.text.names import Names
from roundkeeper.text.scene import Scene

_BETWEEN_WISHES = re.compile(r"[,:]|\bthen\b", re.IGNORECASE)


def read_turn(scene: Scene, name: str, moves: str, fallback: str = "", bot: bool = False) -> QueueTurn:
    who = scene.people.one(name.split())
    first, second = (read_moves(scene, who, [], typed) for typed in (moves, fallback))
    return QueueTurn(who, first, second, "bot" if bot else "ask")


def read_moves(scene: Scene, who: str, earlier: list[Reply], typed: str) -> list[Reply]:
    """`earlier`, and those that the line adds. Each is read against what the ones before it lead to."""
    moves = list(earlier)
    for sentence in split_line(typed) if typed.strip() else ():
        found = rehearse(scene.fight, who, scene.viewer, moves)
        if not found.in_sight:
            raise Malformed(f"{scene.cards[who].name} has no turn coming.")
        moves = with_answer(scene, who, moves, *_read_move(scene, who, moves, found, sentence))
    return moves


def with_answer(scene: Scene, who: str, moves: list[Reply], read: Answers, topic: str) -> list[Reply]:
    """A square that was named before its roll answers the question that follows the roll."""
    (move,) = read.replies.values()
    moves = [*moves, replace(move, topic=topic, amount=move.amount if topic else move.amount or None)]
    if read.heading_for is None:
        return moves
    then = rehearse(scene.fight, who, scene.viewer, moves)
    goers = (
        [one for one in then.question.options if one.destinations] if then.question and then.follows else []
    )
    action, topic = (goers[0].action, then.follows) if goers else (move.action, "")
    return [*moves, Reply(action, square=read.heading_for, topic=topic)]


def _read_move(
    scene: Scene, who: str, moves: list[Reply], found: Rehearsal, sentence: Sentence
) -> tuple[Answers, str]:
    """With the topic that it answers, if it is no move of the turn itself."""
    words, name, sequel = split_words(sentence.bare), scene.cards[who].name, found.follows and found.question
    later = rehearse(scene.fight, who, scene.viewer, moves, turns_only=True) if sequel else found
    turn = OpenQuestion("", who, name, "", "", "", "", turn=True, options=queueable(scene, later))
    candidates = [(turn, "")]
    if sequel:
        is_turn = _named(turn, words) >= max(1, _named(sequel, words))
        candidates.insert(is_turn, (sequel, found.follows))
    errors = []
    for question, topic in candidates if words else ():
        try:
            if read := _read_answer(scene, question, sentence, words):
                return read, topic
        except RoundkeeperError as error:
            errors.append(error)
    unknown = Malformed(f"{quoted([sentence.text])} is not the name of anything that {name} can do.")
    raise next(iter(errors), unknown)


def _named(question: OpenQuestion, words: list[str]) -> int:
    """How many of the first words are the whole name of an option."""
    return max((one.length for one in namings(question, words)), default=0)


def _read_answer(
    scene: Scene, question: OpenQuestion, sentence: Sentence, words: list[str]
) -> Answers | None:
    named, options = namings(question, words), available(question.options)
    option, rest = (named[0].options[0], words[named[0].length :]) if named else (options[0], words)
    if option.allotment and not option.target and (named or len(options) == 1):
        wishes = read_wishes(scene, option.allotment, " ".join(rest))
        return Answers({"": Reply(option.action, narration=sentence.narration, wishes=wishes)})
    # The options' numbers will be others by the time that the turn comes.
    read = read_choice(scene, question, words, sentence.narration) if number(words[0]) is None else None
    if isinstance(read, Draft):
        raise Malformed(f"{quoted([sentence.text])} needs its {read.missing}.")
    return read


def read_wishes(scene: Scene, allotment: Allotment, text: str) -> list[Wish]:
    """`goomba up to 2, then paratroopa`; or more briefly `goomba 2, para` or `2 to goomba, para`."""
    names = Names("place", [(slot.key, slot.label, scene.handles(slot.key)) for slot in allotment.slots])
    wishes = []
    for piece in _BETWEEN_WISHES.split(text):
        words = skip(split_words(piece), "and")
        while words:
            most = None if names.leading(words) > 1 else number(words[0])
            key, words = names.first(words if most is None else skip(words[1:], "to", "on", "for"))
            if most is None and (rest := skip(words, "up", "to")) and (most := number(rest[0])) is not None:
                words = rest[1:]
            wishes.append(Wish(key, most))
            words = skip(words, "and")
    if not wishes:
        raise Malformed(f"Say where the points go first, such as '{allotment.slots[0].label} up to 1'.")
    return wishes


def queueable(scene: Scene, found: Rehearsal) -> list[Option]:
    """The turn's options with nothing refused, since much may change before it comes.

    Amounts and squares are judged then. An amount of 0 stands for the usual one.
    """
    board, options, floor = scene.view.board, found.turn_options, []
    if isinstance(board, SquareBoard):
        walls = {*board.walls, *board.fog}
        floor = [(x, y) for y in range(board.height) for x in range(board.width) if (x, y) not in walls]

    def loosened(option: Option) -> Option:
        """A refused option does not say what details it takes, so it is guessed to take those of its kin."""
        kin = [option] if option.refusal is None else [one for one in options if one.kind == option.kind]
        amount = next((one.amount for one in [option, *kin] if one.amount), None)
        if amount is None and option.refusal is not None:
            amount = next((one.amount for one in options if one.amount), None)
        goes = not option.target and any(one.destinations for one in kin if one.action == option.action)
        return replace(
            option,
            refusal=None,
            amount=amount and replace(amount, low=0, high=LARGEST_NUMBER, default=0),
            destinations=Destinations(floor, option.rule, "That square is off the map.") if goes else None,
        )

    return list(map(loosened, options))


def outlook(scene: Scene, who: str, found: Rehearsal, is_fallback: bool) -> str:
    """How far a draft's next question can be trusted."""
    if found.is_rolled:
        return "This hangs on the roll, and your answer is fitted to it."
    if is_fallback:
        return "Played once a move is not allowed."
    if any(one.turn and one.who == who for one in scene.questions):
        return "It is this turn now, so it begins at once."
    return "As things stand, with middling dice."


def move_lines(moves: list[Drafted]) -> Iterator[str]:
    for position, move in enumerate(moves, 1):
        yield f"{position}. {move.words}" + (f". As things stand: {move.doubt}" if move.doubt else "")
        yield from (f"   {outcome}" for outcome in move.outcomes)


def turn_lines(scene: Scene, turn: QueueTurn) -> Iterator[str]:
    """What a turn will do, and what it leaves open."""
    for title, moves in (("Moves:", turn.moves), ("Fallback:", turn.fallback)):
        if moves:
            found = rehearse(scene.fight, turn.who, scene.viewer, moves)
            yield title
            yield from move_lines(found.moves)
            if found.question and turn.otherwise == "ask":
                yield f"Left for its player to answer: {found.question.prompt}"
