"""Everything that scrolls: the log as it happens, answers to commands, and errors."""

from collections.abc import Collection, Iterable

from rich.console import RenderableType
from rich.text import Text

from roundkeeper.cli.output import console, print_json, rows_of, text
from roundkeeper.cli.streams import tell
from roundkeeper.cli.table.ink import QUIET, flow, ink, joined
from roundkeeper.engine.log import LogLine, lines_in_common
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.words import counted
from roundkeeper.live.snapshot import Snapshot

_MOST_STRUCK = 3


def line_json(line: LogLine) -> dict[str, object]:
    extras = {"detail": line.detail, "heading": line.heading, "faces": line.faces, "sides": line.sides}
    return {"text": line.text, "rule": line.rule} | {key: value for key, value in extras.items() if value}


def summary_json(fight: Snapshot) -> dict[str, object]:
    return {"fight": fight.id, "outcome": fight.outcome or None, "rounds": fight.rounds}


def draw_lines(*lines: LogLine) -> Text:
    """Run together, with their rules at the end."""
    parts = []
    for line in lines:
        style = "bold underline" if line.heading else "italic" if line.rule == GM_RULE.id else ""
        parts += [ink(line.text, style), ink(f"({line.detail})" if line.detail else "", QUIET)]
    return joined([*parts, ink(f"[{' '.join(dict.fromkeys(line.rule for line in lines))}]", QUIET)])


class Printer:
    """With `as_json`, standard output gets the log as JSON lines and all else goes to standard error."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.console = console(stderr=as_json)
        self.fresh = 0
        """How many rows have been printed since the last line was entered."""
        self.paged = False
        """Whether those hold something that was asked for, and that the table must not push out of sight."""
        self.notices: list[str] = []
        """From other threads, which must not print over the prompt."""
        self.shown: list[LogLine] = []

    def show(self, lines: Iterable[Text]) -> None:
        """Long lines wrap at a terminal, and stay whole in a file."""
        whole: list[Text] = []
        for line in lines:
            line.rstrip()
            wraps = self.console.is_terminal and line.cell_len > self.console.width
            whole += line.wrap(self.console, self.console.width) if wraps else [line]
        if whole:
            self.fresh += len(whole)
            self.console.print(Text("\n").join(whole), soft_wrap=True)

    def draw(self, *renderables: RenderableType) -> None:
        self.show(row for one in renderables for row in rows_of(self.console, one))

    def verbatim(self, words: str) -> None:
        self.fresh += words.count("\n") + 1
        self.console.print(text(words), soft_wrap=True)

    def remark(self, words: str) -> None:
        self.show([ink(words, "yellow")])

    def tell_notices(self) -> None:
        while self.notices:
            tell(self.notices.pop(0))

    def complain(self, message: str) -> None:
        if self.console.is_terminal:
            self.show(ink(line, "red") for line in message.splitlines())
        else:
            tell(message)

    def follow(self, log: list[LogLine], openings: Collection[int] | None = None) -> bool:
        """Print what is new in the log, take back what has gone from it, and say whether there was any.

        Given the `id`s of the lines that open a step, each step is one paragraph, which saves half the rows.
        """
        shown, self.shown = self.shown, log
        kept = lines_in_common(shown, log)
        gone, new = shown[kept:], log[kept:]
        if self.as_json:
            if gone:
                told = f"{counted(len(gone), 'line')} taken back."
                print_json({"text": told, "rule": GM_RULE.id, "retract": len(gone)})
            for line in new:
                print_json(line_json(line))
        if not self.as_json or self.console.is_terminal:
            struck = [ink(line.text, "dim strike") for line in gone if line not in new[:50]]
            self.show(ink("Taken back: ", QUIET) + line for line in struck[:_MOST_STRUCK])
            self.show([ink(f"  and {len(struck) - _MOST_STRUCK} more", QUIET)] * (len(struck) > _MOST_STRUCK))
            self.show(map(draw_lines, new) if openings is None else self._paragraphs(new, openings))
        return bool(gone or new)

    def _paragraphs(self, lines: list[LogLine], openings: Collection[int]) -> list[Text]:
        paragraphs: list[list[LogLine]] = []
        for line in lines:
            if not paragraphs or id(line) in openings or _stands_apart(line, paragraphs[-1]):
                paragraphs.append([])
            paragraphs[-1].append(line)
        words = (draw_lines(*paragraph).split(" ") for paragraph in paragraphs)
        return [row for some in words for row in flow(list(some), self.console.width - 1, " ", indent=2)]


def _stands_apart(line: LogLine, paragraph: list[LogLine]) -> bool:
    """Headings and the GM's doings do, and so does each person's roll where several roll at once."""
    rollers = {one.text.partition(" ")[0] for one in [*paragraph, line] if one.faces and line.faces}
    return len(rollers) > 1 or any(one.heading or one.rule == GM_RULE.id for one in (line, paragraph[-1]))
