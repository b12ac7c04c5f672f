"""The entry point, and the list of commands."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from roundkeeper.cli.balance import balance
from roundkeeper.cli.odds import ODDS_SETTINGS, odds
from roundkeeper.cli.output import say, tell
from roundkeeper.cli.simulate import simulate
from roundkeeper.engine.errors import RoundkeeperError

BAD_INPUT = 2
INTERRUPTED = 130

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

    Try `roundkeeper play pause-easy`. Data lives in $ROUNDKEEPER_HOME, or else in your data folder.
    """
    if context.invoked_subcommand is None:
        say(context.get_help())


app.command(context_settings=ODDS_SETTINGS)(odds)
app.command()(simulate)
app.command()(balance)


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    try:
        typer.main.get_command(app).main(arguments, prog_name="roundkeeper")
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except RoundkeeperError as error:
        tell(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal's encoding lacks is no reason to stop a fight.
            stream.reconfigure(errors="replace")
    try:
        status = run()
        sys.stdout.flush()
    except BrokenPipeError:
        # Whoever was reading has seen enough. Python would complain as it flushed again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
