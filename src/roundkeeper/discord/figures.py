"""A canvas, and the figures that stand on it."""

from functools import cache
from io import BytesIO
from math import cos, pi, sin
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from roundkeeper.engine.views import Card
from roundkeeper.text.cast import Face

Point = tuple[float, float]
Box = tuple[float, float, float, float]

NIGHT, PAPER, GOLD, GREY = "#23262d", "#f6f1e4", "#f5b82e", "#8b8d93"
_HUES = {
    "ally": ("#1f6fc0", "#14795f", "#6f4fc4", "#96640a", "#0e7490", "#55741a"),
    "foe": ("#bd3a2b", "#8f1f55", "#a84b0c", "#4f3f52"),
}
"""As at the web table."""
_FINENESS = 2
"""Pillow draws jagged edges, so everything is drawn this much larger and then shrunk."""
_FONTS = ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf", "LiberationSans-Bold.ttf")
"""Pillow's own has few letters beyond English."""


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONTS:
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return ImageFont.load_default(size)


def _fine(numbers: tuple[float, ...]) -> tuple[int, ...]:
    return tuple(round(number * _FINENESS) for number in numbers)


def _shape(pen: ImageDraw.ImageDraw, at: Point, radius: float, corners: int, colour: str) -> None:
    """With no corners, a disc."""
    (x, y), turns = at, [2 * pi * corner / corners for corner in range(corners)]
    if turns:
        pen.polygon([_fine((x + radius * sin(one), y - radius * cos(one))) for one in turns], colour)
    else:
        pen.ellipse(_fine((x - radius, y - radius, x + radius, y + radius)), colour)


class Canvas:
    def __init__(self, width: float, height: float, colour: str) -> None:
        self._image = Image.new("RGB", (round(width) * _FINENESS, round(height) * _FINENESS), colour)
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def box(self, box: Box, colour: str, radius: float = 0) -> None:
        self._pen.rounded_rectangle(_fine(box), radius * _FINENESS, colour)

    def oval(self, at: Point, across: float, down: float, colour: str) -> None:
        self._pen.ellipse(_fine((at[0] - across, at[1] - down, at[0] + across, at[1] + down)), colour)

    def shape(self, at: Point, radius: float, corners: int, colour: str) -> None:
        _shape(self._pen, at, radius, corners, colour)

    def paste(self, picture: Image.Image, box: Box, part: Box | None = None) -> None:
        """It covers the box. `part` is what to take of it, in fractions; otherwise, the middle."""
        left, top, right, bottom = _fine(box)
        size, (width, height) = (right - left, bottom - top), picture.size
        if part is None:
            fitted = ImageOps.fit(picture, size)
        else:
            fitted = picture.resize(
                size, box=(part[0] * width, part[1] * height, part[2] * width, part[3] * height)
            )
        self._image.paste(fitted, (left, top), fitted)

    def portrait(self, picture: Image.Image, at: Point, radius: float, corners: int) -> None:
        left, top, side = _fine((at[0] - radius, at[1] - radius, 2 * radius))
        mask, fitted = Image.new("L", (side, side)), ImageOps.fit(picture, (side, side))
        _shape(ImageDraw.Draw(mask), (radius, radius), radius, corners, "white")
        self._image.paste(fitted, (left, top), ImageChops.darker(mask, fitted.getchannel("A")))

    def line(self, ends: Box, colour: str, width: float = 1) -> None:
        self._pen.line(_fine(ends), colour, max(1, round(width * _FINENESS)))

    def words(self, at: Point, text: str, size: float, colour: str, room: float = 0) -> None:
        """Centred, and cut short if there is no more `room`."""
        font = _font(max(6, round(size * _FINENESS)))
        while room and len(text) > 2 and font.getlength(text) > room * _FINENESS:
            text = f"{text[:-2].rstrip()}\u2026"
        x, y = _fine(at)
        self._pen.text((x, y), text, colour, font, anchor="mm")

    def webp(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_FINENESS).save(file, "WEBP", quality=92, method=1)
        return file.getvalue()


class Figure(NamedTuple):
    card: Card
    face: Face
    mark: str
    """What may be typed for it."""
    name: str
    """Shortened."""
    is_acting: bool
    portrait: Image.Image | None


def draw_figure(canvas: Canvas, figure: Figure, at: Point, radius: float) -> None:
    """The party is round and its enemies are six-sided, so that colour is not all that tells them apart."""
    side, look = figure.face.look.split("-")
    corners, (x, y), is_up = 0 if figure.face.ally else 6, at, figure.card.standing
    outer = radius * (1.1 if corners else 1)
    if figure.is_acting:
        canvas.shape(at, outer * 1.36, corners, f"{GOLD}60")
        canvas.shape(at, outer * 1.18, corners, GOLD)
    elif is_up:
        canvas.shape((x, y + radius * 0.1), outer * 1.04, corners, "#00000050")
    canvas.shape(at, outer, corners, "#ffffff" if is_up else "#ffffff80")
    hue = _HUES[side][int(look) % len(_HUES[side])] if is_up else GREY
    canvas.shape(at, outer * 0.9, corners, hue)
    if figure.portrait is None:
        canvas.words(at, figure.mark, radius * (0.8 if len(figure.mark) < 3 else 0.6), "#ffffff")
    else:
        picture = figure.portrait if is_up else figure.portrait.convert("LA").convert("RGBA")
        canvas.portrait(picture, at, outer * 0.8, corners)
        size, (left, top) = min(radius * 0.5, 13), (x - radius * 0.65, y - radius * 0.8)
        half = size * (0.2 + 0.35 * len(figure.mark))
        canvas.box((left - half, top - size * 0.6, left + half, top + size * 0.6), hue, size * 0.4)
        canvas.words((left, top), figure.mark, size, "#ffffff")
    if not is_up:
        reach = radius * 0.7
        canvas.line((x - reach, y + reach, x + reach, y - reach), f"{NIGHT}b0", radius * 0.12)


def draw_gauge(canvas: Canvas, figure: Figure, box: Box) -> None:
    """Nothing, unless the players know its numbers."""
    if (gauge := figure.card.gauge()) is None or not figure.card.standing:
        return
    left, top, right, bottom = box
    share, radius = gauge.share(), (bottom - top) / 2
    canvas.box((left - 1, top - 1, right + 1, bottom + 1), "#14161a", radius + 1)
    if share:
        colour = "#4cc36d" if share > 0.5 else GOLD if share > 0.25 else "#ef5a4a"
        canvas.box((left, top, left + max(2 * radius, (right - left) * share), bottom), colour, radius)
