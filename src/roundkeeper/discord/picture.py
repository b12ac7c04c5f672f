"""The board as a picture. Whoever asks, it is drawn from a spectator's view and from nothing else."""

from collections.abc import Mapping
from functools import cache
from io import BytesIO

from PIL import Image

from roundkeeper.discord.figures import GOLD, NIGHT, PAPER, Canvas, Figure, Point, draw_figure, draw_gauge
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.options import Zone
from roundkeeper.engine.squares import Square, column_name, square_name
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.views import SPECTATOR, Line, SquareBoard, Token
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library
from roundkeeper.service.pictures import picture_in_fight
from roundkeeper.text.cast import cast_of
from roundkeeper.text.scene import Scene

_LONGEST_SIDE, _LARGEST_SQUARE, _MARGIN = 1200, 56, 30
_MOST_SQUARES = 32
"""Each way. A larger map is cropped to where everyone is."""
_MIST, _WALL, _WALL_TOP, _FOG = "#aeb3bd", "#3b3f4a", "#555a68", "#14161c"
_PLACE, _ROW, _GAP = 132, 236, 70
"""On a stage: the width of one figure's place, the height of a row, and the room between the sides."""
_MOST_IN_A_ROW, _MOST_ROWS = 5, 5
_LIT = {"free": "#9bdcadd0", "paid": "#8fc0f0d0", "risky": "#f7b57dd0"}

Reach = Mapping[Square, Zone | None]


def draw_board(read: Library, fight: Snapshot, reach: Reach | None = None) -> bytes:
    """As WebP. The squares in `reach` are marked with their names."""

    @cache
    def art(name: str, is_portrait: bool = False) -> Image.Image | None:
        try:
            data = name and picture_in_fight(read, fight, SPECTATOR, name, is_portrait)
        except NotFound:  # A file may refer to a picture that only another database has.
            return None
        return Image.open(BytesIO(data)).convert("RGBA") if data else None

    scene = Scene(fight, SPECTATOR)
    view, cast = scene.view, cast_of(scene.view.cards, fight.everyone)
    acting = {place.id for place in view.order if place.progress == "now" and not fight.outcome}
    figures = {
        one.id: Figure(
            one,
            cast[one.id],
            scene.marks[one.id],
            scene.short(one.name),
            one.id in acting,
            art(one.portrait, True),
        )
        for one in view.cards
    }
    if isinstance(view.board, SquareBoard):
        return _Map(view.board, reach or {}).drawn(figures, scene.marks, art(view.board.picture))
    return _stage(view.lines(), figures, art(view.backdrop))


def _span(size: int, wanted: list[int]) -> range:
    if size <= _MOST_SQUARES:
        return range(size)
    low, high = min(wanted, default=0), max(wanted, default=0)
    length = min(size, max(_MOST_SQUARES, high - low + 5))
    start = max(0, min(size - length, (low + high + 1 - length) // 2))
    return range(start, start + length)


class _Map:
    def __init__(self, board: SquareBoard, reach: Reach) -> None:
        self._board, self._reach = board, reach
        self._tokens = [token for token in board.tokens if min(token.at) >= 0]
        wanted = [*(token.at for token in self._tokens), *reach]
        self._columns = _span(board.width, [x for x, _ in wanted])
        self._rows = _span(board.height, [y for _, y in wanted])
        self._size = min(_LARGEST_SQUARE, _LONGEST_SIDE // max(len(self._columns), len(self._rows)))
        self._right = _MARGIN + self._size * len(self._columns)
        self._bottom = _MARGIN + self._size * len(self._rows)
        self._canvas = Canvas(self._right + _MARGIN / 2, self._bottom + _MARGIN / 2, NIGHT)

    def _middle(self, square: Square) -> Point:
        x, y = square[0] - self._columns.start + 0.5, square[1] - self._rows.start + 0.5
        return _MARGIN + x * self._size, _MARGIN + y * self._size

    def _fill(self, square: Square, colour: str, inset: float = 0) -> None:
        if square[0] in self._columns and square[1] in self._rows:
            (x, y), half = self._middle(square), self._size * (0.5 - inset)
            self._canvas.box((x - half, y - half, x + half, y + half), colour, self._size * inset * 1.5)

    def _floor(self, picture: Image.Image | None) -> None:
        canvas, size = self._canvas, self._size
        canvas.box((_MARGIN, _MARGIN, self._right, self._bottom), _FOG if picture else PAPER)
        for square in ((x, y) for x in self._columns for y in self._rows if (x + y) % 2):
            self._fill(square, "#6b5a3012")
        if picture is not None:
            across, down, board = self._columns, self._rows, self._board
            part = (
                across.start / board.width,
                down.start / board.height,
                across.stop / board.width,
                down.stop / board.height,
            )
            canvas.paste(picture, (_MARGIN, _MARGIN, self._right, self._bottom), part)
        ink = "#00000060" if picture else "#4a402840"
        every = -(-22 // size)
        for at, column in enumerate(self._columns):
            canvas.line(
                (_MARGIN + at * size, _MARGIN, _MARGIN + at * size, self._bottom),
                ink,
                0.5 if picture is None else 1,
            )
            if at % every == 0:
                canvas.words((self._middle((column, 0))[0], _MARGIN / 2), column_name(column), 14, _MIST)
        for at, row in enumerate(self._rows):
            canvas.line(
                (_MARGIN, _MARGIN + at * size, self._right, _MARGIN + at * size),
                ink,
                0.5 if picture is None else 1,
            )
            if at % every == 0:
                canvas.words((_MARGIN / 2, self._middle((0, row))[1]), str(row + 1), 14, _MIST)
        for wall in self._board.walls:
            # A picture has walls of its own, to show through.
            self._fill(wall, f"{_WALL}90" if picture else _WALL)
            if picture is None:
                self._fill(wall, _WALL_TOP, 0.08)
        for square in self._board.fog:
            self._fill(square, _FOG)

    def _place(self, token: Token) -> tuple[Point, float]:
        """Its middle, and how far across it is."""
        (x, y), more = self._middle(token.at), (token.span - 1) * self._size / 2
        return (x + more, y + more), token.span * self._size

    def drawn(self, figures: dict[str, Figure], marks: dict[str, str], picture: Image.Image | None) -> bytes:
        canvas, size = self._canvas, self._size
        self._floor(picture)
        for square, zone in self._reach.items():
            self._fill(square, _LIT[zone.style if zone else "paid"], 0.05)
            canvas.words(self._middle(square), square_name(square), size * 0.28, "#123e6b")
        for thing in (token for token in self._tokens if token.id not in figures):
            at, is_goal = self._middle(thing.at), thing.kind == "goal"
            canvas.shape(at, size * 0.46, 4, NIGHT)
            canvas.shape(at, size * 0.41, 4, GOLD if is_goal else "#cdbf9f")
            canvas.words(at, marks.get(thing.id, ""), size * 0.25, NIGHT)
        standing = [(figures[token.id], *self._place(token)) for token in self._tokens if token.id in figures]
        for figure, at, across in sorted(standing, key=lambda one: (one[0].card.standing, one[0].is_acting)):
            draw_figure(canvas, figure, at, across * (0.39 if figure.card.standing else 0.33))
        for figure, (x, y), across in standing:
            foot = y + across * 0.44
            draw_gauge(canvas, figure, (x - across * 0.33, foot - size * 0.09, x + across * 0.33, foot))
        return canvas.webp()


Rank = tuple[str, list[tuple[Figure, bool]]]
"""A line's name, and its members from the front, each with whether it is aloft."""


def _ranks(lines: list[Line], figures: dict[str, Figure]) -> list[Rank]:
    """A long line goes on in the next row."""
    ranks: list[Rank] = []
    for line in lines:
        seen = [one for one in dict.fromkeys([*line.members, *line.aloft]) if one in figures]
        for start in range(0, len(seen), _MOST_IN_A_ROW):
            members = [(figures[one], one in line.aloft) for one in seen[start : start + _MOST_IN_A_ROW]]
            ranks.append((f"{line.name}, further back" if start and line.name else line.name, members))
    return ranks[:_MOST_ROWS]


def _stage(lines: list[Line], figures: dict[str, Figure], backdrop: Image.Image | None) -> bytes:
    """The sides face each other, with their fronts in the middle."""
    left = _ranks([line for line in lines if line.side == PARTY], figures)
    right = _ranks([line for line in lines if line.side != PARTY], figures)
    widths = [_PLACE * max([2, *(len(members) for _, members in side)]) + _MARGIN for side in (left, right)]
    width, rows = sum(widths) + _GAP, max(1, len(left), len(right))
    canvas = Canvas(width, rows * _ROW, NIGHT)
    for row in range(rows):
        top = row * _ROW
        for band in range(35):
            canvas.box((0, top + band * 4, width, top + 140), "#5d7fb503")
        if backdrop is not None:
            canvas.paste(backdrop, (0, top, width, top + 140))
            canvas.box((0, top, width, top + 28), f"{NIGHT}b0")
        canvas.box((0, top + 140, width, top + 158), "#7d6242")
        canvas.line((0, top + 140, width, top + 140), "#a5855c", 2)
    for side, front, way in ((left, widths[0], -1), (right, widths[0] + _GAP, 1)):
        for row, (name, members) in enumerate(side):
            length = _PLACE * len(members)
            canvas.words((front + way * length / 2, row * _ROW + 16), name, 13, _MIST, length)
            for place, (figure, aloft) in enumerate(members):
                _draw_standing(canvas, figure, front + way * _PLACE * (place + 0.5), row * _ROW, aloft)
    return canvas.webp()


def _draw_standing(canvas: Canvas, figure: Figure, x: float, top: float, aloft: bool) -> None:
    card, gauge = figure.card, figure.card.gauge()
    canvas.oval((x, top + 148), 20 if aloft else 32, 5, "#00000070")
    draw_figure(canvas, figure, (x, top + (70 if aloft else 112)), 33)
    canvas.words(
        (x, top + 174),
        figure.name,
        15 if len(figure.name) < 13 else 13,
        PAPER if card.standing else _MIST,
        _PLACE - 6,
    )
    draw_gauge(canvas, figure, (x - 48, top + 191, x + 10, top + 199))
    if gauge is not None and card.standing:
        canvas.words((x + 36, top + 195), f"{gauge.value}/{gauge.high}", 12, PAPER)
    canvas.words(
        (x, top + 217), ", ".join(badge.text.split(",")[0] for badge in card.badges), 12, GOLD, _PLACE - 6
    )
