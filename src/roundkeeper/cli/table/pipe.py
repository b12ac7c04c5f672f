"""Lines from a pipe, a file or a terminal that can only print."""

import codecs
import io
import sys

from rich.text import Text

from roundkeeper.cli.parsing.lines import LONGEST_LINE
from roundkeeper.cli.table.asking import QuestionBlock, squares_in_reach
from roundkeeper.cli.table.hints import suggestion_line
from roundkeeper.cli.table.ink import KEY, ink
from roundkeeper.cli.table.printer import Printer
from roundkeeper.cli.table.prompt import Prompt
from roundkeeper.cli.table.screen import TALLEST, draw_table

_QUESTION_ROWS = 20
_AS_WINDOWS = "roundkeeper-windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


def _choose_encoding(stream: io.TextIOWrapper) -> None:
    """A file of answers may have been saved by Notepad or PowerShell."""
    codecs.register_error(_AS_WINDOWS, _as_windows)
    start = stream.buffer.peek(2)[:2] if isinstance(stream.buffer, io.BufferedReader) else b""
    wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    stream.reconfigure(encoding="utf-16" if wide else "utf-8-sig", errors=_AS_WINDOWS)


class Pipe:
    """The table is printed only when the turn has passed, and a question only once."""

    def __init__(self, printer: Printer) -> None:
        self._printer = printer
        self._turn: object = None
        self._asked: object = None
        self._begun = False

    def read(self, prompt: Prompt) -> str:
        self._show(prompt)
        at_terminal = sys.stdin is not None and sys.stdin.isatty()
        if at_terminal:
            self._printer.console.print(ink(prompt.label, KEY), end="")
        line = self._next_line()
        while line.lstrip().startswith("#"):
            line = self._next_line()
        if not at_terminal:
            self._printer.show([ink(prompt.label + (line[:200].strip() or prompt.default_words()), KEY)])
        return line

    def _show(self, prompt: Prompt) -> None:
        scene, width = prompt.scene, self._printer.console.width
        asked = (prompt.question_id, len(scene.questions), prompt.unfinished)
        if asked == self._asked or scene.fight.finished:
            return
        self._asked = asked
        turn, reach = (scene.view.phase, scene.actor), squares_in_reach(scene, prompt.unfinished)
        lines: list[Text] = []
        if reach or self._turn is None or (turn != self._turn and scene.question and scene.question.turn):
            self._turn = turn
            lines += draw_table(scene, width, TALLEST, reach)
        lines += QuestionBlock(scene, prompt.odds, width, _QUESTION_ROWS).draw(prompt.unfinished)
        self._printer.show([*lines, suggestion_line(scene, prompt.odds, prompt.unfinished)])

    def _next_line(self) -> str:
        if sys.stdin is None:
            raise EOFError
        if not self._begun and isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
            _choose_encoding(sys.stdin)
        self._begun = True
        line = rest = sys.stdin.readline(LONGEST_LINE + 2)
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n") and len(line) > LONGEST_LINE:
            rest = sys.stdin.readline(LONGEST_LINE)
        return line.rstrip("\r\n")
