"""The standard streams as they really come: closed, in a poor encoding, or from a file that Notepad saved."""

import codecs
import errno
import io
import os
import sys
from functools import lru_cache
from typing import TextIO
from unicodedata import normalize

from roundkeeper.engine.words import printable
from roundkeeper.text.lines import LONGEST_LINE

_STAND_INS = dict(zip("·█─━╌▶▸◂✓■◪□●↑↔↕→…", ".#-=->><v#+-o^++>.", strict=True))
_NEAREST_ASCII = "roundkeeper-nearest-ascii"


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """A name or a drawing that the terminal's encoding lacks is no reason to stop a fight."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = (normalize("NFKD", letter)[0] for letter in error.object[error.start : error.end])
    return "".join(one if one.isascii() else _STAND_INS.get(one, "?") for one in letters), error.end


codecs.register_error(_NEAREST_ASCII, _nearest_ascii)


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115  It stays open for good.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a file or a pipe a code page that lacks most of the world's letters.
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors=_NEAREST_ASCII)


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls writing to one an invalid argument, as it does a bad name of a file."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def give_up_output() -> None:
    """Python would try to write what is left once more on its way out, and complain."""
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def next_line() -> str:
    """From standard input; raises EOFError at its end. One past the limit is cut, and is still past it."""
    stream = _decoded(sys.stdin)
    line = rest = stream.readline(LONGEST_LINE + 2)
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n") and len(line) > LONGEST_LINE:
        rest = stream.readline(LONGEST_LINE)
    return line.rstrip("\r\n")


@lru_cache(maxsize=1)
def _decoded(stream: TextIO) -> TextIO:
    """A terminal knows its encoding. That of a file or a pipe is told from what is there to be read."""
    from roundkeeper.files.decoding import encoding_of
    from roundkeeper.files.limits import LARGEST_FILE

    if not isinstance(stream, io.TextIOWrapper) or not isinstance(stream.buffer, io.BufferedReader):
        return stream
    data = io.BufferedReader(stream.buffer.raw, LARGEST_FILE)
    # Peeking reads once, so a script that waits for each prompt is never waited for in turn.
    encoding = stream.encoding if stream.isatty() else encoding_of(data.peek())
    # Its first line may say nothing of those to come.
    return io.TextIOWrapper(data, "utf-8" if encoding in (None, "ascii") else encoding, errors="replace")


def tell(words: object) -> None:
    """A line on standard error: progress, warnings and whatever else is not the command's result."""
    print(printable(str(words)), file=sys.stderr, flush=True)


def ask(prompt: str) -> str | None:
    """The answer to a prompt on standard error, or None at the end of the input."""
    print(f"{printable(prompt)} ", end="", file=sys.stderr, flush=True)
    try:
        line = next_line().strip()
    except EOFError:
        line = None
    if line is None or not sys.stdin.isatty():
        tell("")
    return line


def agrees(question: str, usually: bool = False) -> bool:
    """`usually` is what a bare Enter means. The end of the input always means no."""
    answer = ask(f"{question} {'[Y/n]' if usually else '[y/N]'}")
    return usually if answer == "" else (answer or "").casefold() in ("y", "yes")
