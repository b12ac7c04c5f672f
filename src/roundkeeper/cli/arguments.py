"""Short ways to declare arguments and flags, and those that several commands take."""

from typing import Annotated, Any

import typer


def argument(metavar: str, meaning: str | None = None) -> Any:
    return typer.Argument(metavar=metavar, help=meaning)


def option(metavar: str, meaning: str, *names: str) -> Any:
    """It is named after its parameter, unless `names` are given."""
    return typer.Option(*names, metavar=metavar, help=meaning)


def flag(name: str, meaning: str) -> Any:
    return typer.Option(name, help=meaning)


Words = list[str] | None
JsonFlag = Annotated[bool, flag("--json", "Print only JSON on standard output.")]
YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
EncounterArgument = Annotated[str, argument("ENCOUNTER", "A file, or a bundled example's name.")]
FightArgument = Annotated[str, argument("FIGHT", "Its number, as `fights` lists it.")]
