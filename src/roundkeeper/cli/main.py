"""The entry point, and the list of commands."""

import errno
import gc
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated

import typer

from roundkeeper.cli import post, reference, saved
from roundkeeper.cli.campaigns import commands as campaign
from roundkeeper.cli.check import check
from roundkeeper.cli.odds import ODDS_SETTINGS, odds
from roundkeeper.cli.output import say, tell
from roundkeeper.cli.play import play, resume
from roundkeeper.cli.serve import serve
from roundkeeper.cli.simulating.balance import balance
from roundkeeper.cli.simulating.simulate import simulate
from roundkeeper.cli.streams import give_up_output, prepare_streams
from roundkeeper.engine.errors import RoundkeeperError

BAD_INPUT = 2
INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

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
    name = words[0] if words and words[0] in _COMMANDS else None
    try:
        _command_line(name)(arguments, prog_name="roundkeeper")
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except RoundkeeperError as error:
        tell(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def main() -> None:
    # Starting is mostly importing, which makes a great many objects and hardly any garbage.
    gc.set_threshold(200_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.
    prepare_streams()
    try:
        status = run()
        sys.stdout.flush()
    except BrokenPipeError:  # Whoever was reading has seen enough.
        give_up_output()
        status = 1
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        with suppress(OSError):
            tell(f"Cannot write all of {error.filename or 'the output'}: {error.strerror}.")
        give_up_output()
        status = BAD_INPUT
    gc.freeze()  # Python would search them all once more on its way out.
    sys.exit(status)
