"""The arguments and flags that several commands take."""

from typing import Annotated

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
EncounterArgument = Annotated[
    str, typer.Argument(metavar="ENCOUNTER", help="A file, or a bundled example's name.", show_default=False)
]
FightArgument = Annotated[
    str, typer.Argument(metavar="FIGHT", help="Its number, as `fights` lists it.", show_default=False)
]
GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A game's name, as `examples` lists it.", show_default=False)
]
