"""Fitting the board, the roster and the question into a terminal."""

from itertools import zip_longest

from rich.text import Text

from roundkeeper.cli.table.asking import QuestionBlock
from roundkeeper.cli.table.board import Reach, board_width, draw_formation, draw_squares, mark_style
from roundkeeper.cli.table.ink import DOT, QUIET, STRONG, TONES, as_many_as_fit, cut, flow, ink, joined
from roundkeeper.cli.table.roster import Roster
from roundkeeper.engine.squares import Square, square_name
from roundkeeper.engine.views import LineBoard, SquareBoard, Token
from roundkeeper.engine.words import counted
from roundkeeper.text.asking import squares_in_reach
from roundkeeper.text.intents import Unfinished
from roundkeeper.text.odds import Odds
from roundkeeper.text.scene import Scene

UNLIMITED = 10_000
TALLEST = 30
"""For a table that is printed, and so need not fit a window."""
_RULE = "\u2500"
_NARROWEST_ROSTER = 36
_ROOMY_ROSTER = 60
_GAP = 2
_PROMPT_ROWS = 2
_LEAST_LOG = 5
_LEAST_QUESTION = 6
_MOST_BADGE_ROWS = 2


def heading(scene: Scene, width: int) -> Text:
    view, queued = scene.view, scene.fight.queued_edits
    pools = [ink(f"{pool.label} ") + ink(pool.in_words(), TONES[pool.tone] or STRONG) for pool in view.pools]
    waiting = ink(f"{counted(len(queued), 'edit')} waiting" if queued else "", "yellow")
    line = ink(f"{_RULE * 2} ", QUIET) + joined([ink(view.phase, STRONG), *pools, waiting], DOT) + ink(" ")
    return cut(line + ink(_RULE * max(0, width - line.cell_len), QUIET), width)


def draw_table(
    scene: Scene, width: int, height: int, reach: Reach | None = None, focus: Square | None = None
) -> list[Text]:
    """The heading, the board and the roster. With rows to spare, also what would not fit in those."""
    height = max(3, height - 1)
    lines, roster = _board_and_roster(scene, width, height, reach or {}, focus)
    extras = flow(roster.spilled, width)
    if things := [_thing(scene, one) for one in scene.things]:
        extras += flow(things, width) if _is_unlimited(height) else [as_many_as_fit(things, width)]
    return [
        heading(scene, width),
        *lines,
        *(cut(line, width) for line in extras[: max(0, height - len(lines))]),
    ]


def _is_unlimited(height: int) -> bool:
    """Even with some rows taken from it."""
    return height > UNLIMITED // 2


def _board_and_roster(
    scene: Scene, width: int, height: int, reach: Reach, focus: Square | None
) -> tuple[list[Text], Roster]:
    board = scene.view.board
    if isinstance(board, SquareBoard):
        focus = focus or next((token.at for token in board.tokens if token.id == scene.actor), None)
        return _with_squares(scene, board, width, height, reach, focus)
    lines = draw_formation(scene, board, width)[: height // 3] if isinstance(board, LineBoard) else []
    roster = Roster(scene, width, height - len(lines))
    return lines + roster.lines, roster


def _rows_for_everyone(scene: Scene, width: int, height: int) -> int:
    """With the heading, the roster's own headings, any formation, and the badges that are cut."""
    board = scene.view.board
    formation = draw_formation(scene, board, width) if isinstance(board, LineBoard) else []
    _, roster = _board_and_roster(scene, width, max(3, height), {}, None)
    return len(scene.cards) + 2 + len(formation) + _rows_for_badges(roster, width)


def _rows_for_badges(roster: Roster, width: int) -> int:
    return min(len(flow(roster.spilled, width)), _MOST_BADGE_ROWS)


def _thing(scene: Scene, token: Token) -> Text:
    mark = ink(scene.marks[token.id], mark_style(scene, token))
    return joined([mark, ink(f"{token.name} at {square_name(token.at)}", QUIET)])


def _with_squares(
    scene: Scene, board: SquareBoard, width: int, height: int, reach: Reach, focus: Square | None
) -> tuple[list[Text], Roster]:
    room = width - _NARROWEST_ROSTER - _GAP
    if room < 16 or (_is_unlimited(height) and board_width(board) > room):
        roster = Roster(scene, width, height // 2)
        squares = draw_squares(scene, board, width, height - len(roster.lines), focus, reach)
        return squares + roster.lines, roster
    spaced = board_width(board, spaced=True) + _GAP + _ROOMY_ROSTER <= width
    left_width = min(room, board_width(board, spaced))
    spilled = _rows_for_badges(Roster(scene, width - left_width - _GAP, height), width)
    # Empty rows of the board give way to badges, but no combatant's row does.
    height = max(height - spilled, min(height, len(scene.cards) + 1))
    left = draw_squares(scene, board, left_width, height, focus, reach)
    roster = Roster(scene, width - left_width - _GAP, height)
    pairs = zip_longest(left, roster.lines, fillvalue=Text())
    return [cut(squares, left_width + _GAP, pad=True) + row for squares, row in pairs], roster


def draw_facts(scene: Scene) -> list[Text]:
    return [ink(f"{fact.label}: ", QUIET) + ink(fact.text) for fact in scene.view.facts]


def _clue_count(scene: Scene) -> list[Text]:
    clues = scene.view.clues.cards if scene.view.clues else []
    found = f"{sum(clue.found for clue in clues)} of {len(clues)} found"
    return [ink("Clues: ", QUIET) + ink(found) + ink("  (`clues` lists them)", QUIET)] if clues else []


def draw_panel(
    scene: Scene, odds: Odds, unfinished: Unfinished | None, width: int, height: int, fresh: int, paged: bool
) -> list[Text]:
    """What stands above the prompt. It leaves some of the `fresh` lines, just printed, in sight.

    If they are `paged`, the table gives way to them altogether.
    """
    if scene.fight.finished:
        return []
    height -= _PROMPT_ROWS
    for_everyone = _rows_for_everyone(scene, width, height)
    in_sight = min(fresh, _LEAST_LOG)
    question_rows = max(_LEAST_QUESTION, height - in_sight - max(for_everyone, height // 2 - 2))
    question = QuestionBlock(scene, odds, width, question_rows).draw(unfinished)
    height -= len(question)
    if paged and fresh + for_everyone > height:
        return [heading(scene, width), *(cut(line, width) for line in question)]
    room = max(min(height - min(fresh, _LEAST_LOG - 1), for_everyone), height - min(fresh, height // 2))
    table = draw_table(scene, width, room, squares_in_reach(scene, unfinished))
    facts = draw_facts(scene) + _clue_count(scene)
    if len(table) + len(facts) + max(fresh, 8) > height:
        facts = []
    lines = [*table, *facts, *([Text()] if len(table) + len(facts) + fresh < height else []), *question]
    return [cut(line, width) for line in lines]
