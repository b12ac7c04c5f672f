"""The line that tells how a long job is going."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain
from time import monotonic
from typing import TypeVar

from rich.live import Live

from roundkeeper.cli.output import console, text
from roundkeeper.cli.streams import tell

T = TypeVar("T")

_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_BETWEEN_LINES = 10


def follow(news: Iterator[T], describe: Callable[[T], str], matters: Callable[[T], bool]) -> T:
    """Show progress on standard error, and give the last of the news, even if Ctrl-C cuts it short.

    A terminal has its line redrawn. A log gets one now and then, and one when the news first `matters`.
    """
    on_screen = sys.stderr.isatty()
    pause = _SECONDS_BETWEEN_FRAMES if on_screen else _SECONDS_BETWEEN_LINES
    due, mattered = monotonic() + pause, False
    with _redrawn() if on_screen else nullcontext(tell) as show:
        first = latest = next(news)
        with suppress(KeyboardInterrupt):
            for latest in chain([first], news):
                first_to_matter = not mattered and matters(latest)
                if first_to_matter or monotonic() >= due:
                    with suppress(BrokenPipeError):  # Its reader has gone, but files are still to be written.
                        show(describe(latest))
                    due, mattered = monotonic() + pause, mattered or first_to_matter
    return latest


@contextmanager
def _redrawn() -> Iterator[Callable[[str], None]]:
    # Without a thread of its own, which would keep worker processes from starting the quick way.
    with Live(console=console(stderr=True), auto_refresh=False, transient=True) as live:
        live.update(text("Playing the first fights..."), refresh=True)
        yield lambda words: live.update(text(words), refresh=True)
