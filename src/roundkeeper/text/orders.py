"""`rats attack mara`: one order for all the copies of whoever has the turn."""

from dataclasses import replace

from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.live.commands.orders import OrderCopies
from roundkeeper.live.copies import copies_of
from roundkeeper.text.choices import namings, read_choice
from roundkeeper.text.groups import group_named
from roundkeeper.text.intents import Answers
from roundkeeper.text.lines import number, plain, quoted
from roundkeeper.text.names import LONGEST_PHRASE
from roundkeeper.text.scene import Scene


def read_order(scene: Scene, words: list[str], narration: str) -> OrderCopies | None:
    """None unless the words start with `all`, or with a kind in the plural."""
    question = scene.question
    if question is None or not question.turn or not scene.viewer.gm or not words or namings(question, words):
        return None
    copies = copies_of(scene.state, next((who for who in scene.in_sight if who.id == question.who), None))
    lengths = range(min(len(words), LONGEST_PHRASE), 0, -1)
    length = next((length for length in lengths if group_named(scene, words[:length])), 0)
    if not length or not copies:
        return None
    named, rest = {who.id for who in group_named(scene, words[:length]) if who.standing()}, words[length:]
    if question.who not in named:
        raise Illegal(
            question.rule, f"It is {question.name}'s turn. Give that order when one of them has it."
        )
    if named != {who.id for who in copies} and (length > 1 or plain(words[0]) != "all"):
        raise Malformed(
            f"One order is for copies of one enemy. Start with `all` for every {copies[0].base_name}."
        )
    if not rest:
        return OrderCopies(question.id)
    # A target that is out of the first one's reach is still a target. Numbers are those of the menu, though.
    options = [replace(one, refusal=None) if one.target else one for one in question.options]
    loose = question if number(rest[0]) is not None else replace(question, options=options)
    read = read_choice(scene, loose, rest, narration)
    if not isinstance(read, Answers):
        lack = f"needs its {read.missing}" if read else "is nothing that they can do"
        raise Malformed(f"{quoted(rest)} {lack}.")
    return OrderCopies(question.id, read.replies[question.id])
