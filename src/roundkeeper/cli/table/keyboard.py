"""A person at a terminal. The panel lives under the log, and is wiped when a line is entered."""

import sys
from asyncio import sleep
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle
from time import monotonic

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import create_output
from rich.text import Text

from roundkeeper.cli.table.ink import QUIET, cut, draw_hint, ink
from roundkeeper.cli.table.printer import Printer
from roundkeeper.cli.table.prompt import Prompt
from roundkeeper.cli.table.screen import draw_panel
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.service.library import Library
from roundkeeper.text.completion import complete
from roundkeeper.text.hints import typing_hint
from roundkeeper.text.odds import Odds

_POLL_SECONDS = 0.1
_SETTLE_SECONDS = 0.7
"""After the question changes from elsewhere, an Enter this soon was meant for the one before."""


class _Tab:
    """Each press gives the next completion, at once: prompt_toolkit's own would lose to keys typed ahead."""

    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt
        self._last: Document | None = None
        self._next: Iterator[Document] = iter(())

    def press(self, typed: Document) -> Document:
        if typed != self._last:
            before = typed.text_before_cursor
            found = complete(self._prompt.scene, before, self._prompt.unfinished)
            starts = [f"{before[: len(before) - replaced]}{phrase} " for phrase, replaced in found]
            self._next = cycle([Document(start + typed.text_after_cursor, len(start)) for start in starts])
            if len(starts) == 1:
                return next(self._next)
        self._last = next(self._next, typed)
        return self._last


class Keyboard:
    def __init__(self, printer: Printer, library: Library) -> None:
        self._library = library
        self._printer = printer
        self._history = InMemoryHistory()
        self._half_typed = Document()
        self._interrupted_at = 0.0
        self._interrupted_question = ""
        self._output = create_output(sys.stderr if printer.as_json else sys.stdout)
        # Nothing here needs the cursor's position, and a late report of it would be echoed into the log.
        self._output.enable_cpr = False  # type: ignore[attr-defined]

    def read(self, prompt: Prompt) -> str | None:
        """A line; or None if the fight changed elsewhere first. What was typed by then is kept."""
        buffer = Buffer(history=self._history, document=self._half_typed, multiline=False)
        application = self._application(prompt, buffer)
        line = application.run(pre_run=lambda: self._watch(application, prompt))
        self._half_typed = buffer.document if line is None else Document()
        if line is None:
            self._interrupted_at, self._interrupted_question = monotonic(), prompt.question_id
            return None
        if line.strip():
            self._history.append_string(line)
        self._printer.fresh, self._printer.paged = 0, False
        self._printer.show([ink(f"{prompt.label}{line.strip() or prompt.default_words()}", QUIET)])
        return line

    def _application(self, prompt: Prompt, buffer: Buffer) -> Application[str | None]:
        scene, odds, unfinished = prompt.scene, prompt.odds, prompt.unfinished
        fresh, paged, size = self._printer.fresh, self._printer.paged, self._output.get_size

        @lru_cache(maxsize=1)
        def panel(rows: int, columns: int, known: Odds) -> ANSI:
            return self._ansi(draw_panel(scene, known, unfinished, columns - 1, rows, fresh, paged))

        @lru_cache(maxsize=1)
        def hint(line: str, columns: int, known: Odds) -> ANSI:
            words = typing_hint(scene, known, unfinished, line)
            return self._ansi([cut(draw_hint(words, columns - 1), columns - 1)])

        label = BeforeInput(prompt.label, "bold ansiyellow")
        rows = [
            Window(FormattedTextControl(lambda: panel(*size(), odds.known)), dont_extend_height=True),
            Window(BufferControl(buffer, [label]), dont_extend_height=True, wrap_lines=True),
            Window(FormattedTextControl(lambda: hint(buffer.text, size().columns, odds.known)), height=1),
        ]
        return Application(
            Layout(HSplit(rows)), key_bindings=self._keys(prompt), erase_when_done=True, output=self._output
        )

    def _ansi(self, lines: list[Text]) -> ANSI:
        with self._printer.console.capture() as capture:
            self._printer.console.print(Text("\n").join(lines), end="", soft_wrap=True)
        return ANSI(capture.get())

    def _keys(self, prompt: Prompt) -> KeyBindings:
        keys, completions = KeyBindings(), _Tab(prompt)

        @keys.add("enter")
        def enter(event: KeyPressEvent) -> None:
            recent = monotonic() - self._interrupted_at < _SETTLE_SECONDS
            if not (recent and self._interrupted_question != prompt.question_id):
                event.app.exit(result=event.current_buffer.text)

        @keys.add("tab")
        def tab(event: KeyPressEvent) -> None:
            event.current_buffer.document = completions.press(event.current_buffer.document)

        @keys.add("c-c")
        def interrupt(event: KeyPressEvent) -> None:
            if event.current_buffer.text:
                event.current_buffer.text = ""
            elif prompt.unfinished is not None:
                event.app.exit(result="/back")
            else:
                event.app.exit(exception=KeyboardInterrupt)

        @keys.add("c-d")
        def leave(event: KeyPressEvent) -> None:
            if event.current_buffer.text:
                event.current_buffer.delete()
            else:
                event.app.exit(exception=EOFError)

        return keys

    def _watch(self, application: Application[str | None], prompt: Prompt) -> None:
        """Draw odds that come late, and notice what the browser or another terminal does to the fight."""

        async def watch() -> None:
            drawn, fight = None, prompt.scene.fight
            while not application.is_done:
                if prompt.odds.known is not drawn:
                    drawn = prompt.odds.known
                    application.invalidate()
                try:
                    if self._library.fight(fight.id).revision != fight.revision:
                        application.exit(result=None)
                except RoundkeeperError as error:
                    application.exit(exception=error)
                await sleep(_POLL_SECONDS)

        application.create_background_task(watch())
