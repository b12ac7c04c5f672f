"""Lines from a pipe, a file or a terminal that can only print."""

import sys

from roundkeeper.cli.streams import next_line
from roundkeeper.cli.table.asking import QuestionBlock
from roundkeeper.cli.table.ink import KEY, draw_hint, ink
from roundkeeper.cli.table.printer import Printer
from roundkeeper.cli.table.prompt import Prompt
from roundkeeper.cli.table.screen import TALLEST, draw_table
from roundkeeper.text.asking import squares_in_reach
from roundkeeper.text.hints import suggestion_hint

_QUESTION_ROWS = 20


class Pipe:
    """The table is printed only when the turn has passed, and a question only once."""

    def __init__(self, printer: Printer) -> None:
        self._printer = printer
        self._turn: object = None
        self._asked: object = None

    def read(self, prompt: Prompt) -> str:
        self._show(prompt)
        at_terminal = sys.stdin.isatty()
        if at_terminal:
            self._printer.console.print(ink(prompt.label, KEY), end="")
        line = next_line()
        while line.lstrip().startswith("#"):
            line = next_line()
        if not at_terminal:
            self._printer.show([ink(prompt.label + (line[:200].strip() or prompt.default_words()), KEY)])
        return line

    def _show(self, prompt: Prompt) -> None:
        scene, width = prompt.scene, self._printer.console.width
        asked = (prompt.question_id, len(scene.questions), prompt.unfinished)
        if asked == self._asked or scene.fight.finished:
            return
        self._asked = asked
        turn = scene.view.phase, "" if scene.is_open_floor else scene.actor
        reach = squares_in_reach(scene, prompt.unfinished)
        if reach or self._turn is None or (turn != self._turn and scene.question and scene.question.turn):
            self._turn = turn
            self._printer.show(draw_table(scene, width, TALLEST, reach))
        odds = prompt.odds.known
        lines = QuestionBlock(scene, odds, width, _QUESTION_ROWS).draw(prompt.unfinished)
        self._printer.show([*lines, draw_hint(suggestion_hint(scene, odds, prompt.unfinished), width)])
