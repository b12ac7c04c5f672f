"""The moves of a turn that has not come yet."""

from dataclasses import replace

from roundkeeper.cli.parsing.choices import read_choice
from roundkeeper.cli.parsing.intents import Draft
from roundkeeper.cli.parsing.lines import number, quoted, split_line, split_words
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.engine.errors import Malformed
from roundkeeper.live.fight import Fight
from roundkeeper.live.post.preview import next_turn_options
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply


def read_moves(fight: Fight, who: str, typed: str) -> list[Reply]:
    if not typed.strip():
        return []
    scene = Scene(fight)
    name, options = scene.cards[who].name, next_turn_options(fight, who)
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
