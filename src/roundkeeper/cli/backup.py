"""`roundkeeper backup`: everything, in one file."""

from pathlib import Path
from typing import Annotated

from roundkeeper.cli.arguments import JsonFlag, argument, flag
from roundkeeper.cli.output import print_json, say
from roundkeeper.store.backups import back_up


def backup(
    file: Annotated[Path, argument("FILE", "Where the copy goes.")],
    force: Annotated[bool, flag("--force", "Replace FILE if it exists.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """It is safe while the table runs. The copy holds everyone's links, so only you can read it."""
    back_up(file, replace=force)
    print_json({"backup": str(file)}) if as_json else say(f"Everything is copied to {file}.")
