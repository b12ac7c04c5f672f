"""The moves of a turn that has not come yet."""

from dataclasses import replace

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.options import Option
from roundkeeper.live.commands.pace import QueueTurn
from roundkeeper.live.preview import next_turn_options
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.text.choices import read_choice
from roundkeeper.text.intents import Draft
from roundkeeper.text.lines import number, quoted, split_line, split_words
from roundkeeper.text.scene import Scene


def read_turn(scene: Scene, name: str, moves: str, fallback: str = "", bot: bool = False) -> QueueTurn:
    who = scene.people.one(name.split())
    options = next_turn_options(scene.fight, who, scene.viewer)
    first, second = (_read_moves(scene, who, options, typed) for typed in (moves, fallback))
    return QueueTurn(who, first, second, "bot" if bot else "ask")


def _read_moves(scene: Scene, who: str, options: list[Option], typed: str) -> list[Reply]:
    """`options` are those that its next turn is foreseen to have."""
    if not typed.strip():
        return []
    name = scene.cards[who].name
    if not options:
        raise Malformed(f"{name} has no turn coming.")
    question = OpenQuestion("", who, name, "", "", "", "", turn=True, options=options)
    moves: list[Reply] = []
    for sentence in split_line(typed):
        words = split_words(sentence.bare)
        # The options' numbers will be others by the time that the turn comes.
        named = bool(words) and number(words[0]) is None
        read = read_choice(scene, question, words, sentence.narration) if named else None
        if read is None:
            raise Malformed(f"{quoted([sentence.text])} is not the name of anything that {name} can do.")
        if isinstance(read, Draft):
            raise Malformed(f"{quoted([sentence.text])} needs its {read.missing}.")
        (move,) = read.replies.values()
        moves.append(move)
        if read.heading_for is not None:
            moves.append(replace(move, amount=None, square=read.heading_for, narration=""))
    return moves
