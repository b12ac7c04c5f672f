"""Drawing a board of squares, or formation lines."""

from collections.abc import Mapping

from rich.text import Text

from roundkeeper.cli.table.ink import DOT, QUIET, flow, ink, joined, side_colour, window
from roundkeeper.engine.options import Zone
from roundkeeper.engine.squares import Square, column_name
from roundkeeper.engine.views import Line, LineBoard, SquareBoard, Token
from roundkeeper.text.scene import Scene

_FLOOR, _WALL, _IN_REACH, _ALOFT, _FACING = "\u00b7 ", "\u2588\u2588", "+ ", "\u2191", "  \u25b8\u25c2  "
_FOG, _WALL_IN_FOG = "\u2591\u2591", "\u2593\u2593"
_ZONE_MARKS = {"free": ("+", "green"), "paid": ("", "cyan"), "risky": ("!", "yellow")}

Reach = Mapping[Square, Zone | None]


def zone_mark(zone: Zone | None) -> tuple[str, str]:
    """Two letters, which tell the zones apart without their colours too; and a style."""
    if zone is None:
        return _IN_REACH, "green"
    sign, style = _ZONE_MARKS[zone.style]
    return f"{zone.cost or ''}{sign}".ljust(2)[:2], style


def board_width(board: SquareBoard, spaced: bool = False) -> int:
    """A `spaced` board has a gap between its squares."""
    return len(str(board.height)) + 1 + (2 + spaced) * board.width


def draw_squares(
    scene: Scene, board: SquareBoard, width: int, height: int, focus: Square | None, reach: Reach
) -> list[Text]:
    """At most this wide and high, with the coordinates. Where it is cropped, its corner says so."""
    margin = len(str(board.height)) + 1
    gap = " " * (board_width(board, spaced=True) <= width)
    tokens = [one for one in board.tokens if one.id not in scene.cards or scene.cards[one.id].standing]
    wanted = [token.at for token in tokens]
    focus = focus or next(iter(wanted), (0, 0))
    wanted = [focus, *(reach or wanted)]
    columns = window(board.width, max(1, (width - margin) // 2), [at[0] for at in wanted], focus[0])
    rows = window(board.height, max(1, height - 1), [at[1] for at in wanted], focus[1])
    cells = {at: zone_mark(zone) for at, zone in reach.items()} | dict.fromkeys(board.walls, (_WALL, QUIET))
    for square in board.fog:
        cells[square] = (_WALL_IN_FOG if square in cells else _FOG, QUIET)
    # Whoever stands is drawn over what lies in the same square.
    for token in [*board.tokens, *(token for token in tokens if token.kind == "combatant")]:
        cells |= dict.fromkeys(token.squares(), (scene.marks[token.id], mark_style(scene, token)))
    cropped = {(True, True): "+", (True, False): "\u2194", (False, True): "\u2195"}
    corner = cropped.get((len(columns) < board.width, len(rows) < board.height), "")
    lines = [ink(corner.ljust(margin), "yellow") + ink(_column_heads(columns, gap), QUIET)]
    for row in rows:
        line = ink(f"{row + 1:>{margin - 1}} ", QUIET)
        for column in columns:
            line.append(*cells.get((column, row), (_FLOOR, QUIET))).append(gap)
        lines.append(line)
    return lines


def _column_heads(columns: range, gap: str) -> str:
    """With no gap, names of two letters would run together, so every other one is left out."""
    names = [column_name(column) if gap or column < 26 or not column % 2 else "" for column in columns]
    return gap.join(name.ljust(2) for name in names)


def mark_style(scene: Scene, token: Token) -> str:
    if token.id in scene.cards:
        return person_style(scene, token.id)
    return "bold green" if token.kind == "goal" else "magenta" if token.kind == "place" else "yellow"


def person_style(scene: Scene, who: str) -> str:
    card = scene.cards[who]
    if not card.standing:
        return "dim italic" if card.hidden else "dim strike"
    return f"bold {side_colour(card.side)}" + (" reverse" if who == scene.actor else "")


def draw_formation(scene: Scene, board: LineBoard, width: int) -> list[Text]:
    """Two lines face each other with their fronts in the middle, if they fit; else each has a row."""
    lines = [line for line in board.lines if line.members]
    if len(lines) == 2:
        left, right = (_members(scene, line) for line in lines)
        facing = joined([joined(left[::-1], "  "), joined(right, "  ")], _FACING)
        if facing.cell_len < width:
            return [Text(" " * ((width - facing.cell_len) // 2)) + facing]
    rows = []
    for line in lines:
        first, *rest = _members(scene, line)
        rows += flow([ink(f"{line.name}, front first: ", QUIET) + first, *rest], width, DOT, indent=2)
    return rows


def _members(scene: Scene, line: Line) -> list[Text]:
    return [
        ink(scene.short(scene.cards[who].name), person_style(scene, who)) + ink(_ALOFT * (who in line.aloft))
        for who in line.members
    ]
