"""Laying out what the commands that only look have to show."""

from collections.abc import Iterator

from rich.console import RenderableType

from roundkeeper.cli.output import table
from roundkeeper.cli.table.cards import draw_rule, draw_sheet
from roundkeeper.cli.table.ink import inked
from roundkeeper.cli.table.odds import OddsDesk
from roundkeeper.cli.table.printer import draw_line
from roundkeeper.cli.table.screen import UNLIMITED, draw_facts, draw_table
from roundkeeper.engine.log import LogLine
from roundkeeper.text.intents import Show
from roundkeeper.text.pages import Board, Sheet, page
from roundkeeper.text.phrases import Table
from roundkeeper.text.rulebook import Entry
from roundkeeper.text.scene import Scene


def draw_page(scene: Scene, show: Show, odds: OddsDesk, width: int) -> Iterator[RenderableType]:
    for block in page(scene, show, lambda: odds.awaited(scene) if show.what == "odds" else odds.known):
        match block:
            case Table(rows, headings, numbers):
                cells = [[inked(cell, "  ") for cell in row] for row in rows]
                yield table(headings or [""] * max(map(len, rows), default=0), cells, numbers)
            case Board(focus):
                yield from draw_table(scene, width, UNLIMITED, [focus] if focus else [], focus)
                yield from draw_facts(scene)
            case Sheet(card, explanation):
                yield draw_sheet(card, explanation)
            case LogLine():
                yield draw_line(block)
            case Entry():
                yield draw_rule(block)
            case _:
                yield inked(block, "  ")
