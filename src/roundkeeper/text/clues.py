"""The board of clues in words, and the GM's commands for it."""

from roundkeeper.engine.editor import refuse
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.views import ClueBoard, ClueCard
from roundkeeper.live.records import Edit
from roundkeeper.text.lines import Usage, number, whole_line
from roundkeeper.text.phrases import Key, Line, Quiet, Table
from roundkeeper.text.scene import Scene


def clue_words(clue: ClueCard) -> str:
    return f"{clue.text} ({clue.source})" if clue.source else clue.text


def clue_lines(board: ClueBoard | None) -> list[str]:
    return [f"Clue: {clue_words(clue)}" for clue in board.cards if clue.found] if board else []


def clue_table(board: ClueBoard) -> Table:
    """The GM's has numbers, and what is still to find."""
    rows: list[list[Line]] = []
    for at, clue in enumerate(board.cards, 1):
        status = "found, and kept" if clue.kept else "found" if clue.found else Quiet("not yet found")
        rows.append([Key(at), status, clue_words(clue)] if board.editable else [clue_words(clue)])
    return Table(rows, numbers=[0] * board.editable)


def _numbered(scene: Scene, position: int) -> str:
    if scene.view.clues is None:
        raise refuse(f"{scene.game.title} has no clues.")
    if not 1 <= position <= len(scene.view.clues.cards):
        raise NotFound(f"There is no clue {position}. `clues` lists them.")
    return scene.view.clues.cards[position - 1].text


def give_clue(scene: Scene, text: str) -> Edit:
    sentence, position = whole_line(text), number(text)
    if position is not None:
        return Edit("clue", name=_numbered(scene, position))
    # Or a slip, such as `clue 2 3`, would go to the players as a clue.
    if all(number(word) is not None for word in text.split()):
        raise Usage("Hand out one at a time.")
    return Edit("clue", name=text if sentence.bare else sentence.narration)


def keep_clue(keep: bool, scene: Scene, n: int) -> Edit:
    return Edit("keep-clue", name=_numbered(scene, n), value=int(keep))
