"""The entry point, and the list of commands."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Sequence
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

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from roundkeeper.engine import table

        build = "pure Python" if table.__file__.endswith(".py") else "compiled"
        say(f"roundkeeper {version('roundkeeper')} ({build})")
        raise typer.Exit


@app.callback(invoke_without_command=True)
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


app.command()(serve)
app.command()(play)
app.command()(resume)
app.command()(saved.fights)
app.command()(saved.log)
app.command()(saved.export)
app.command("import")(saved.import_)
app.command()(saved.delete)
app.command()(check)
app.command()(reference.examples)
app.command()(reference.new)
app.command()(reference.rules)
app.command()(reference.schema)
app.command(context_settings=ODDS_SETTINGS)(odds)
app.command()(simulate)
app.command()(balance)
app.add_typer(campaign.app, name="campaign")
app.add_typer(post.app, name="post")


@cache
def _command_line() -> Callable[..., object]:
    return typer.main.get_command(app).main


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    try:
        _command_line()(arguments, prog_name="roundkeeper")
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
    sys.exit(status)
