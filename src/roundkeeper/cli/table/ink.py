"""Styles, and small ways of putting styled text together."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from roundkeeper.engine.state import PARTY
from roundkeeper.engine.words import printable
from roundkeeper.text.phrases import Chance, Hint, Key, Line, Quiet, Strong, Wrong

QUIET = "dim"
STRONG = "bold"
KEY = "bold yellow"
CHANCE = "green"
TONES = {"plain": "", "good": "green", "bad": "red"}
DOT = " \u00b7 "
_STYLES: dict[type, str] = {Key: KEY, Strong: STRONG, Quiet: QUIET, Chance: CHANCE, Wrong: "red"}


def side_colour(side: str) -> str:
    return "cyan" if side == PARTY else "red"


def ink(words: object, style: str = "") -> Text:
    """Text for one line, whoever wrote it."""
    return Text().append(printable(str(words)).replace("\n", " ").replace("\t", " "), style or None)


def joined(parts: Iterable[Text], gap: str = " ") -> Text:
    return ink(gap, QUIET).join(part for part in parts if part.plain)


def inked(line: Line, gap: str = " ") -> Text:
    parts = [line] if isinstance(line, str) else line
    return joined((ink(part, _STYLES.get(type(part), "")) for part in parts), gap)


def cut(line: Text, width: int, pad: bool = False) -> Text:
    line = line.copy()
    line.truncate(max(1, width), overflow="ellipsis", pad=pad)
    return line


def flow(items: Sequence[Text], width: int, gap: str = "   ", indent: int = 0) -> list[Text]:
    """As many items to a line as fit. Lines after the first are indented."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + len(gap) + item.cell_len <= width:
            lines[-1].append(gap, QUIET).append_text(item)
        else:
            lines.append(Text(" " * indent if lines else "") + item)
    return lines


def as_many_as_fit(items: Sequence[Text], width: int, gap: str = DOT) -> Text:
    """One line, which ends by counting what it leaves out."""
    used = 0
    for index, item in enumerate(items):
        used += item.cell_len + (len(gap) if index else 0)
        reserved = 0 if index == len(items) - 1 else len(f" +{len(items) - index - 1}")
        if index and used + reserved > width:
            return joined(items[:index], gap) + ink(f" +{len(items) - index}", QUIET)
    return joined(items, gap)


def draw_hint(hint: Hint, width: int) -> Text:
    key = ink(hint.key and f"{hint.key}: ", KEY)
    return key + as_many_as_fit([inked(item, DOT) for item in hint.items], width - key.cell_len)


def window(length: int, size: int, wanted: Sequence[int], focus: int) -> range:
    """`size` of the positions up to `length`: around all those wanted if they fit, else around the focus."""
    if size >= length:
        return range(length)
    low, high = min(wanted, default=focus), max(wanted, default=focus)
    start = (low + high + 1 - size) // 2 if high - low < size else focus - size // 2
    start = max(0, min(start, length - size))
    return range(start, start + size)
