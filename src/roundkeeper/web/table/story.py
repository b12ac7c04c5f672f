"""The log set as a story: a paragraph for each step, led by whoever acts, with its dice drawn in place."""

import re
from itertools import pairwise

from markupsafe import Markup

from roundkeeper.engine.log import LogEntry, LogLine, lines_in_common, seen_by
from roundkeeper.engine.views import Viewer
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.text.cast import Cast, Face
from roundkeeper.web.table.drawing import draw_common

_BEFORE_DICE = (": ", " rolls ", " gets ")
_NUMBERED_STEP = re.compile(r"Step ([0-9]): ")


class Story:
    """One kind of reader's log. Only the lines that are new get drawn."""

    def __init__(self) -> None:
        self._lines: list[LogLine] = []
        self._drawn: list[Markup] = []

    def told(self, fight: Snapshot, viewer: Viewer, cast: Cast, step: int | None = None) -> list[Markup]:
        lines = fight.log(viewer, step)
        if lines != self._lines:
            kept = lines_in_common(self._lines, lines)
            steps = fight.entries_by_step()[: None if step is None else step + 1]
            following = _following(steps, viewer, len(lines) - kept)
            new = [_line(line, id(line) not in following, cast) for line in lines[kept:]]
            self._lines, self._drawn = lines, self._drawn[:kept] + new
        return self._drawn


def scenes(fight: Snapshot, viewer: Viewer) -> list[int]:
    """The opening, and each later step that tells this seat anything."""
    steps = fight.entries_by_step()[: fight.steps + 1]
    return [step for step, entries in enumerate(steps) if not step or seen_by(viewer, entries)]


def _following(steps: list[list[LogEntry]], viewer: Viewer, count: int) -> set[int]:
    """The identities of those among the last `count` lines that carry on a paragraph."""
    found: set[int] = set()
    for entries in reversed(steps):
        if count <= 0:
            break
        lines = seen_by(viewer, entries)
        found.update(id(line) for earlier, line in pairwise(lines) if not earlier.heading)
        count -= len(lines)
    return found


def _line(line: LogLine, leads: bool, cast: Cast) -> Markup:
    step = _NUMBERED_STEP.match(line.text)
    kind = "chapter" if line.heading else "step" if step else "leads" if leads else "follows"
    face = _subject(line.text, cast) if kind == "leads" else None
    # A line is drawn once and for all, and a portrait may change, or become a secret again.
    face = face and face._replace(portrait="")
    words = *around_dice(line), line.detail, line.rule
    return draw_common("log.line", kind, step and step[1], face, tuple(line.faces), line.sides, *words)


def _subject(text: str, cast: Cast) -> Face | None:
    named = [face for face in cast.values() if text.startswith(tuple(face.name + mark for mark in " ':"))]
    return max(named, key=lambda face: len(face.name), default=None)


def around_dice(line: LogLine) -> tuple[str, str]:
    """The words before and after the dice, which stand in for their numbers where those are unmistakable."""
    if not line.faces:
        return line.text, ""
    numbers = ", ".join(map(str, line.faces))
    matches = list(re.finditer(rf"(?<![\w+-]){numbers}(?!\w)", line.text))
    if len(matches) > 1:
        matches = [match for match in matches if line.text.endswith(_BEFORE_DICE, 0, match.start())]
    if len(matches) != 1:
        return f"{line.text} ", ""
    return line.text[: matches[0].start()], line.text[matches[0].end() :]
