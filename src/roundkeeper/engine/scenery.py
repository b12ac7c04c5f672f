"""What the GM lays over any game's board: a picture, and fog."""

import re
from dataclasses import dataclass

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import WIDEST_MAP
from roundkeeper.engine.squares import Square, read_square_name, square_name

PICTURE = re.compile(r"picture:[0-9a-f]{32}")
"""How sheets and states refer to a stored picture."""
Frame = tuple[float, float, float, float]
"""Where a picture lies on a map, in squares: its left, top, width and height."""
SMALLEST_FRAME = 0.1
FARTHEST_FRAME = 10 * WIDEST_MAP
EVERYWHERE = "all"
_MOST_AREAS = WIDEST_MAP**2


@dataclass(frozen=True)
class Scenery:
    picture: str = ""
    """The map's; or the backdrop, where there is no map."""
    frame: Frame | None = None
    """With none, the picture is stretched over the whole map."""
    hung: int = 0
    """How often the picture has been changed. It stands for the picture where that is a secret."""
    fog: tuple[Square, ...] = ()
    """The game's `Grid` has a wall on each of these, so that no rule can depend on what lies there."""
    buried: tuple[Square, ...] = ()
    """The real walls among them."""


def read_area(text: str) -> tuple[Square, Square] | None:
    """The top left and bottom right of `C4`, `C4-H9` or `H9 to C4`."""
    corners = [read_square_name(name) for name in re.split(r"(?i)[-:\u2013]|\sto\s", text, maxsplit=1)]
    first, last = corners[0], corners[-1]
    if first is None or last is None or min(first[1], last[1]) < 0:
        return None
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(first, last, strict=True))
    return (left, top), (right, bottom)


def squares_in(areas: list[str], width: int, height: int) -> set[Square]:
    """Each area is a square, a rectangle or `all`."""
    if len(areas) > _MOST_AREAS:
        raise Malformed(f"That is past the limit of {_MOST_AREAS:,} areas.")
    rows = [0] * height
    for text in areas:
        last = width - 1, height - 1
        corners = ((0, 0), last) if text.strip().lower() == EVERYWHERE else read_area(text)
        if corners is None:
            raise Malformed(f"'{text.strip()[:40]}' is no area. Write one like C4, C4-H9 or all.")
        (left, top), (right, bottom) = corners
        if right >= width or bottom >= height:
            raise Malformed(
                f"{text.strip()[:40]} goes off the map, whose last square is {square_name(last)}."
            )
        # As bits, so that any number of large areas is quick.
        columns = (1 << right + 1) - (1 << left)
        rows[top : bottom + 1] = [row | columns for row in rows[top : bottom + 1]]
    return {(x, y) for y, row in enumerate(rows) for x in range(width) if row >> x & 1}
