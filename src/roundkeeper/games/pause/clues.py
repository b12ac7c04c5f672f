"""Clues, and the board on which they collect. A clue is known by its words, in any case or spacing."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import identity
from roundkeeper.games.pause.state import Clue, Fighter, Find, Pause

_FINDS_BREAK: Final = Event("P76", "{0} finds the Break.", success=True)
_FINDS_CLUE: Final = Event("P77", "{0} finds a clue: {1}", success=True)
_NOTHING_ABOUT: Final = Event("P77", "{0} makes sure that looking about will show no more.", success=True)
_HANDED_OUT: Final = Event("P75", "The Coordinator hands out a clue: {0}")
_LEADS_TO_BREAK: Final = Event("P76", "That shows where the Break is.")


def every_clue(pause: Pause) -> list[Clue]:
    """Those that the encounter gives, found or not."""
    return [Clue(text) for text in pause.the_break.clues] + list(pause.clues)


def finds(pause: Pause) -> dict[str, Find]:
    """What the party knows: from earlier, then from the Break's own list, and then the rest as it came."""
    the_break = pause.the_break
    earlier = {key: find for key, find in pause.board.items() if find.earlier}
    in_order = {identity(text): Find(text) for text in the_break.clues[: the_break.clues_found]}
    return earlier | in_order | pause.board


def unfound(pause: Pause) -> list[Clue]:
    rest = every_clue(pause)[pause.the_break.clues_found :]
    return [clue for clue in rest if identity(clue.text) not in pause.board]


def recount(pause: Pause) -> None:
    rest = every_clue(pause)[pause.the_break.clues_found :]
    found = [clue for clue in rest if clue.counts and identity(clue.text) in pause.board]
    pause.the_break.other_clues_found = len(found)


def _pin(pause: Pause, table: Table, clue: Clue, source: str) -> None:
    pause.board[identity(clue.text)] = Find(clue.text, source, clue.keep)
    recount(pause)
    if clue.finds_break and pause.the_break.hidden:
        pause.the_break.hidden = False
        if pause.break_shows():
            table.say(_LEADS_TO_BREAK)


def discover(pause: Pause, table: Table, finder: Fighter, clue: Clue, where: str = "") -> None:
    table.say(_FINDS_CLUE, finder, clue.text)
    _pin(pause, table, clue, f"{where}, found by {finder.name}" if where else f"found by {finder.name}")


def clue_saying(pause: Pause, text: str) -> Clue:
    """The encounter's own, or else a new one, which is no part of the cure."""
    for clue in every_clue(pause):
        if identity(clue.text) == identity(text):
            return clue
    return Clue(text, counts=False, keep=True)


def hand_out(pause: Pause, table: Table, text: str) -> None:
    clue = clue_saying(pause, text)
    table.say(_HANDED_OUT, clue.text)
    _pin(pause, table, clue, "")


def set_kept(pause: Pause, text: str, keep: bool) -> None:
    pause.board[identity(text)] = replace(finds(pause)[identity(text)], keep=keep)


def around(pause: Pause) -> str:
    """What `Pause.searched` calls the surroundings. A Pause shows what normal time did not."""
    return "@normal-time" if pause.in_normal_time() else "@around"


def nothing_left_around(pause: Pause) -> bool:
    """Where there are things to examine, players learn this only by looking."""
    the_break = pause.the_break
    if pause.open_search or pause.in_normal_time():
        return around(pause) in pause.searched
    if the_break.hidden:
        return False
    return not unfound(pause) if pause.board else the_break.clues_found >= len(the_break.clues)


def look_around(pause: Pause, table: Table, finder: Fighter) -> None:
    """A success at investigating: the Break, unless a clue leads to it; or the next clue tied to nothing."""
    the_break, is_paused = pause.the_break, not pause.in_normal_time()
    listed = the_break.clues[the_break.clues_found :] if is_paused else ()
    if is_paused and the_break.hidden and not any(clue.finds_break for clue in pause.clues):
        the_break.hidden = False
        table.say(_FINDS_BREAK, finder)
    elif listed and not (pause.board and identity(listed[0]) in pause.board):
        table.say(_FINDS_CLUE, finder, listed[0])
        the_break.clues_found += 1
    else:
        loose = [one for one in unfound(pause) if not one.where and (is_paused or one in pause.clues)]
        if loose:
            discover(pause, table, finder, loose[0])
        else:
            table.say(_NOTHING_ABOUT, finder)
            pause.searched = (*pause.searched, around(pause))
