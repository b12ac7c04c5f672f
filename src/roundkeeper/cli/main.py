"""The entry point, and the list of commands."""

import codecs
import gc
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Annotated
from unicodedata import normalize

import typer

from roundkeeper.cli import campaign, post, reference, saved
from roundkeeper.cli.balance import balance
from roundkeeper.cli.check import check
from roundkeeper.cli.odds import ODDS_SETTINGS, odds
from roundkeeper.cli.output import say, tell
from roundkeeper.cli.play import play, resume
from roundkeeper.cli.serve import serve
from roundkeeper.cli.simulate import simulate
from roundkeeper.engine.errors import RoundkeeperError

BAD_INPUT = 2
INTERRUPTED = 130
_STAND_INS = dict(zip("·█─━╌▶▸◂✓■◪□●↑↔↕", ".#-=->><v#+-o^++", strict=True))
_COMMANDS: dict[str, Callable[..., None] | typer.Typer] = {
    "serve": serve,
    "play": play,
    "resume": resume,
    "fights": saved.fights,
    "log": saved.log,
    "export": saved.export,
    "import": saved.import_,
    "delete": saved.delete,
    "check": check,
    "examples": reference.examples,
    "new": reference.new,
    "rules": reference.rules,
    "schema": reference.schema,
    "odds": odds,
    "simulate": simulate,
    "balance": balance,
    "campaign": campaign.app,
    "post": post.app,
}


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from roundkeeper.engine import table

        build = "pure Python" if table.__file__.endswith(".py") else "compiled"
        say(f"roundkeeper {version('roundkeeper')} ({build})")
        raise typer.Exit


def _roundkeeper(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="Show the version and the kind of build."
        ),
    ] = False,
) -> None:
    """Run tabletop role-playing combat by the rules.

    With no command it starts the web table. For the terminal, try `roundkeeper play pause-easy`.

    Data lives in $ROUNDKEEPER_HOME, or else in your data folder.
    """
    if context.invoked_subcommand is None:
        serve()


def _app(names: Iterable[str]) -> typer.Typer:
    made = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    made.callback(invoke_without_command=True)(_roundkeeper)
    for name in names:
        command = _COMMANDS[name]
        if isinstance(command, typer.Typer):
            made.add_typer(command, name=name)
        else:
            made.command(name, context_settings=ODDS_SETTINGS if command is odds else None)(command)
    return made


app = _app(_COMMANDS)


@cache
def _command_line(name: str | None) -> Callable[..., object]:
    """Typer builds the parser of every command that it has, so it gets only the one that is wanted."""
    return typer.main.get_command(app if name is None else _app([name])).main


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    words = sys.argv[1:] if arguments is None else arguments
    try:
        _command_line(words[0] if words and words[0] in _COMMANDS else None)(
            arguments, prog_name="roundkeeper"
        )
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except RoundkeeperError as error:
        tell(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """A name or a drawing that the terminal's encoding lacks is no reason to stop a fight."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = (normalize("NFKD", letter)[0] for letter in error.object[error.start : error.end])
    return "".join(
        letter if letter.isascii() else _STAND_INS.get(letter, "?") for letter in letters
    ), error.end


def main() -> None:
    # Starting is mostly importing, which makes a great many objects and hardly any garbage.
    gc.set_threshold(200_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.
    codecs.register_error("nearest-ascii", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest-ascii")
    try:
        status = run()
        sys.stdout.flush()
    except BrokenPipeError:
        # Whoever was reading has seen enough. Python would complain as it flushed again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    gc.freeze()  # Python would search them all once more on its way out.
    sys.exit(status)
