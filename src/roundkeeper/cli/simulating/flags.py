"""The flags that `simulate` and `balance` share."""

import re
from typing import Annotated

import typer

from roundkeeper.analysis.simulation import Bots
from roundkeeper.campaigns.casting import cast
from roundkeeper.cli.arguments import option
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import tell_warnings
from roundkeeper.engine.errors import Malformed
from roundkeeper.files import Encounter, load_encounter

_SHARE = re.compile(r"([0-9]{1,3}(?:[.,][0-9]*)?|[.,][0-9]+) *(%?)")

Seed = Annotated[int | None, option("N", "The same seed gives the same results.")]
Jobs = Annotated[int | None, option("N", "Processes to use. One for each core by default.", "--jobs", "-j")]
Cluster = Annotated[str | None, option("ADDRESS", "Play on the Dask cluster with this scheduler.")]
Campaign = Annotated[str | None, option("NAME", "Take the party from this campaign.")]
Tactics = Annotated[
    str, option("NAME", "For both sides: default, random, look-ahead, or a style of the game's.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file even if it is an encounter.")]
SideTactics = Annotated[str | None, option("NAME", "For this side alone.")]


def read_share(written: str, flag: str, bare_one: float = 0.01) -> float:
    """`0.7`, `70%` and `70` are all the same. `1` is 1% as a margin, but a certainty as a chance."""
    match = _SHARE.fullmatch(written.strip())
    if match is None:
        raise Malformed(f"{flag} takes a chance like 0.7 or 70%, not '{written[:40]}'.")
    number = float(match[1].replace(",", "."))
    if match[2] or number > 1:
        return round(number / 100, 8)
    return bare_one if number == 1 else number


def read_bots(both: str, party: str | None, enemies: str | None) -> Bots:
    return Bots(party or both, enemies or both)


def read_encounter(source: str, campaign: str | None) -> Encounter:
    if campaign is None:
        encounter = load_encounter(source)
    else:
        with home() as service:
            encounter = cast(service.read.campaign_named(campaign), source)
    tell_warnings(encounter)
    return encounter
