"""The flags that `simulate` and `balance` share."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.opening import home
from roundkeeper.cli.output import tell_warnings
from roundkeeper.engine.errors import Malformed

if TYPE_CHECKING:
    from roundkeeper.analysis.simulation import Bots
    from roundkeeper.files import Encounter

_SHARE = re.compile(r"([0-9]{1,3}(?:[.,][0-9]*)?|[.,][0-9]+) *(%?)")

SeedOption = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same results.")]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", help="Processes to use. One for each core by default."),
]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]
CampaignOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Take the party from this campaign.")
]
TacticsOption = Annotated[
    str, typer.Option(metavar="NAME", help="For both sides: default, random or look-ahead.")
]
SideTacticsOption = Annotated[str | None, typer.Option(metavar="NAME", help="For this side alone.")]


def read_share(written: str, flag: str, bare_one: float = 0.01) -> float:
    """`0.7`, `70%` and `70` are all the same. `1` is 1% as a margin, but a certainty as a chance."""
    match = _SHARE.fullmatch(written.strip())
    if match is None:
        raise Malformed(f"{flag} takes a chance like 0.7 or 70%, not '{written[:40]}'.")
    number = float(match[1].replace(",", "."))
    if match[2] or number > 1:
        return round(number / 100, 8)
    return bare_one if number == 1 else number


def read_bots(both: str, party: str | None, enemies: str | None) -> "Bots":
    from roundkeeper.analysis.simulation import Bots

    return Bots(party or both, enemies or both).checked()


def read_encounter(source: str, campaign: str | None) -> "Encounter":
    if campaign is None:
        from roundkeeper.files import load_encounter

        encounter = load_encounter(source)
    else:
        from roundkeeper.campaigns.casting import cast

        with home() as service:
            encounter = cast(service.read.campaign_named(campaign), source)
    tell_warnings(encounter)
    return encounter
