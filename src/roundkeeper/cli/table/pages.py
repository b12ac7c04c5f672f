"""Laying out what the commands that only look have to show."""

from roundkeeper.cli.output import table
from roundkeeper.cli.table.cards import draw_rule, draw_sheet
from roundkeeper.cli.table.ink import inked
from roundkeeper.cli.table.odds import OddsDesk
from roundkeeper.cli.table.printer import Printer, draw_lines
from roundkeeper.cli.table.screen import UNLIMITED, draw_facts, draw_table
from roundkeeper.engine.log import LogLine
from roundkeeper.text.intents import Show
from roundkeeper.text.pages import Board, Sheet, page
from roundkeeper.text.phrases import Table, Verbatim
from roundkeeper.text.rulebook import Entry
from roundkeeper.text.scene import Scene


def show_page(printer: Printer, scene: Scene, show: Show, odds: OddsDesk) -> None:
    if show.what == "options" and scene.is_open_floor:
        odds.start(scene)
    for block in page(scene, show, lambda: odds.awaited(scene) if show.what == "odds" else odds.known):
        printer.paged = True
        match block:
            case Table(rows, headings, numbers):
                cells = [[inked(cell, "  ") for cell in row] for row in rows]
                printer.draw(table(headings or [""] * max(map(len, rows), default=0), cells, numbers))
            case Board(focus):
                board = draw_table(
                    scene, printer.console.width, UNLIMITED, {focus: None} if focus else {}, focus
                )
                printer.draw(*board, *draw_facts(scene))
                if scene.view.clues and scene.view.clues.cards:
                    show_page(printer, scene, Show("clues"), odds)
            case Sheet(card, explanation):
                printer.draw(draw_sheet(card, explanation))
            case LogLine():
                printer.draw(draw_lines(block))
            case Entry():
                printer.draw(draw_rule(block))
            case Verbatim():
                printer.verbatim(block)
            case _:
                printer.draw(inked(block, "  "))
