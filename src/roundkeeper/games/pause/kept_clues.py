"""The clues that a campaign keeps from one Pause or scene to the next (P93)."""

from roundkeeper.engine.campaign import Camp, Written
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import identity
from roundkeeper.games.pause.clues import recount
from roundkeeper.games.pause.state import Find, Pause

_BOARD = Topic("clues", "The board of clues", "P93")
_ADDED = Event("P93", "A clue goes on the board: {0}")
_STRUCK = Event("P93", "A clue comes off the board: {0}")


def _entries(kept: Written) -> dict[str, Written]:
    """Each has its `text`, its `source`, the title that it is `from`, and whom that was played `with`."""
    return {identity(entry["text"]): entry for entry in kept.get("clues", ())}


def _store(kept: Written, entries: dict[str, Written]) -> None:
    kept["clues"] = list(entries.values())
    if not entries:
        del kept["clues"]


def bring_clues(pause: Pause, kept: Written) -> None:
    """One that the encounter gives too is found already."""
    for key, entry in _entries(kept).items():
        pause.board[key] = Find(entry["text"], entry["source"], True, entry["from"])
    if any(clue.finds_break and identity(clue.text) in pause.board for clue in pause.clues):
        pause.the_break.hidden = False
    recount(pause)


def keep_clues(camp: Camp[Pause]) -> None:
    """What another part of the party has found meanwhile stays, but not what this scene has undone."""
    pause, entries = camp.state, _entries(camp.kept)
    origin = {"from": camp.encounter.title, "with": next(iter(pause.fighters))}
    for key, entry in list(entries.items()):
        is_undone = pause.scene and origin.items() <= entry.items()
        if not pause.board[key].keep if key in pause.board else is_undone:
            del entries[key]
    for key, find in pause.board.items():
        if find.keep:
            whence = {"from": find.earlier} if find.earlier else origin
            entries.setdefault(key, {"text": find.text, "source": find.source} | whence)
    _store(camp.kept, entries)


def tend_board(camp: Camp[Pause], table: Table, _: None) -> None:
    entries = _entries(camp.kept)
    keys = {f"clue-{index}": key for index, key in enumerate(entries)}
    options = [Option("write", "Write a clue", "P93", text_prompt="What is the clue?")]
    options += [Option("strike", "Strike", "P93", one, entries[key]["text"]) for one, key in keys.items()]
    move = table.ask(Choice(None, _BOARD, "What changes on the board?", options))
    if move.action == "strike":
        table.say(_STRUCK, entries.pop(keys[move.target])["text"])
    elif not move.text or identity(move.text) in entries:
        raise Malformed("That is on the board already." if move.text else "A clue needs some words.")
    else:
        entries[identity(move.text)] = {"text": move.text, "source": "", "from": "Between Pauses"}
        table.say(_ADDED, move.text)
    _store(camp.kept, entries)
