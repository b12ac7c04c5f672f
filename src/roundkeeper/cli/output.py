"""What every command prints with. Users' text passes through here, and so stays text."""

import json
import sys
from collections.abc import Iterable, Sequence
from shutil import get_terminal_size
from textwrap import fill

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from roundkeeper.cli.streams import tell
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.words import printable
from roundkeeper.files import Encounter


class _QuietOnBrokenPipe(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(stderr: bool = False) -> Console:
    """It reads no markup, but passes escape codes on: give it users' text through `text` or `table`."""
    return _QuietOnBrokenPipe(stderr=stderr, markup=False, emoji=False, highlight=False)


def text(words: object, style: str = "") -> Text:
    return Text(printable(str(words)), style)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], right: Sequence[int] = ()) -> Table:
    """A plain table. `right` gives the columns to align right, and a cell may be styled with `text`."""
    grid = Table(box=None, pad_edge=False, show_header=any(headings), header_style="bold")
    for column, heading in enumerate(headings):
        grid.add_column(text(heading), justify="right" if column in right else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    return grid


def rows_of(screen: Console, renderable: RenderableType) -> list[Text]:
    """As it would be drawn, without the spaces that pad each row."""
    lines = screen.render_lines(renderable, pad=False)
    rows = [Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines]
    for row in rows:
        row.rstrip()
    return rows


def show(*renderables: RenderableType) -> None:
    """Draw on standard output."""
    screen = console()
    screen.print(text("\n").join(row for one in renderables for row in rows_of(screen, one)), soft_wrap=True)


def say(words: object) -> None:
    """A line on standard output, unwrapped."""
    print(printable(str(words)), flush=True)


def print_json(value: object, indent: int | None = None) -> None:
    """In ASCII, so that it survives any shell's encoding."""
    print(json.dumps(value, indent=indent), flush=True)


def tell_notice(game: AnyGame) -> None:
    if game.notice:
        notice = f"{game.title}: {game.notice}"
        tell(fill(notice, get_terminal_size().columns) if sys.stderr.isatty() else notice)


def tell_warnings(encounter: Encounter) -> None:
    """The game's notice and the file's warnings, for whoever has just loaded it."""
    tell_notice(encounter.game)
    for warning in encounter.warnings:
        tell(f"warning: {warning}")
