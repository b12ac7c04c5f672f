"""The entry point, and the list of commands."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from inspect import getdoc
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from roundkeeper.cli.stopping import stopping_in_order
from roundkeeper.cli.streams import give_up_output, is_closed_pipe, prepare_streams, tell
from roundkeeper.engine.errors import RoundkeeperError

BAD_INPUT = 2
INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_COMMANDS = {
    "serve": ("serve:serve", "Run the web table, and print the GM's link."),
    "play": ("play:play", "Run a fight in the terminal."),
    "resume": ("play:resume", "Go on with a saved fight, from where it stopped."),
    "fights": ("saved:fights", "List the saved fights, the most recently played first."),
    "log": ("saved:log", "Print all that has happened in a fight, each line with its rule."),
    "export": ("saved:export", "Write a whole fight to standard output as JSON."),
    "import": ("saved:import_", "Store an export as a new fight, or as a new campaign."),
    "delete": ("saved:delete", "Delete a saved fight for good."),
    "backup": ("backup:backup", "Copy every fight and campaign to one file."),
    "check": ("check:check", "Find every problem in a file, and explain everyone in it."),
    "examples": ("reference:examples", "List the bundled encounters."),
    "new": ("reference:new", "Print a commented encounter file to start from."),
    "rules": ("reference:rules", "List a game's rules."),
    "schema": ("reference:schema", "Print the JSON Schema of a game's encounter files."),
    "odds": ("odds:odds", "Show the exact odds of a dice sum, or of a game's check."),
    "simulate": (
        "simulating.simulate:simulate",
        "Have bots play a fight many times, and say how it tends to go.",
    ),
    "balance": ("simulating.balance:balance", "Change the enemies to give the party a chosen chance."),
    "campaign": ("campaigns.commands:app", "Keep a party from fight to fight."),
    "discord": ("discord:discord", "Run the Discord bot, so that a channel is the table."),
    "post": ("post:app", "Play by post, with queued turns, deadlines and Discord."),
}
"""Where each is, and the first sentence of its help. Its docstring is the rest."""


@cache
def _load(name: str) -> Any:
    place, summary = _COMMANDS[name]
    command, holder = resolve_name(f"roundkeeper.cli.{place}"), typer.Typer(rich_markup_mode=None)
    if isinstance(command, typer.Typer):
        holder.add_typer(command, name=name, help=f"{summary}\n\n{command.info.help or ''}")
    else:
        # Each game's odds have flags of their own, which Typer cannot know.
        settings = {"ignore_unknown_options": name == "odds"}
        holder.command(name, help=f"{summary}\n\n{getdoc(command) or ''}", context_settings=settings)(command)
    return typer.main.get_group(holder).commands[name]


class _LazyGroup(TyperGroup):
    """It imports only the command that is run, and none to list them."""

    def __init__(self, **settings: Any) -> None:
        settings["commands"] = dict.fromkeys(_COMMANDS)  # The names alone, for guessing at a misspelt one.
        super().__init__(**settings)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return _load(cmd_name) if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])


app = typer.Typer(
    cls=_LazyGroup,
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from roundkeeper.engine import table

        build = "pure Python" if table.__file__.endswith(".py") else "compiled"
        print(f"roundkeeper {version('roundkeeper')} ({build})")
        raise typer.Exit


# An eager callback runs before Typer loads pydantic to check values, which would double the wait.
_VERSION = typer.Option(
    "--version", callback=_show_version, is_eager=True, help="Show the version and the kind of build."
)


@app.callback(invoke_without_command=True)
def _roundkeeper(context: typer.Context, version: Annotated[bool, _VERSION] = False) -> None:
    """Run tabletop role-playing games by their rules.

    With no command it starts the web table. For the terminal, try `roundkeeper play pause-easy`.

    Data lives in $ROUNDKEEPER_HOME, or else in your data folder.
    """
    if context.invoked_subcommand is None:
        resolve_name("roundkeeper.cli.serve:serve")()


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
    # Starting is mostly importing, which makes a great many objects and hardly any garbage.
    gc.set_threshold(200_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.
    prepare_streams()
    try:
        with stopping_in_order():
            status = run()
        sys.stdout.flush()
    except OSError as error:
        if is_closed_pipe(error):  # Whoever was reading has seen enough.
            status = 1
        elif error.errno in _NO_ROOM:
            with suppress(OSError):
                tell(f"Cannot write all of {error.filename or 'the output'}: {error.strerror}.")
            status = BAD_INPUT
        else:
            raise
        give_up_output()
    gc.freeze()  # Python would search them all once more on its way out.
    sys.exit(status)
