"""What `simulate` and `balance` share: their flags, the line of progress, and writing files."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from roundkeeper.cli.output import console, tell, tell_warnings, text
from roundkeeper.engine.errors import Malformed, RoundkeeperError

if TYPE_CHECKING:
    from roundkeeper.analysis.simulation import Bots
    from roundkeeper.files import Encounter

T = TypeVar("T")

_SHARE = re.compile(r"([0-9]{1,3}(?:[.,][0-9]*)?|[.,][0-9]+) *(%?)")
_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_BETWEEN_LINES = 10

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


def read_share(written: str, flag: str) -> float:
    """`0.7`, `70%` and `70` are all the same."""
    match = _SHARE.fullmatch(written.strip())
    if match is None:
        raise Malformed(f"{flag} takes a chance like 0.7 or 70%, not '{written[:40]}'.")
    number = float(match[1].replace(",", "."))
    return round(number / 100, 8) if match[2] or number > 1 else number


def read_bots(both: str, party: str | None, enemies: str | None) -> "Bots":
    from roundkeeper.analysis.simulation import Bots

    return Bots(party or both, enemies or both).checked()


def read_encounter(source: str, campaign: str | None) -> "Encounter":
    if campaign is None:
        from roundkeeper.files import load_encounter

        encounter = load_encounter(source)
    else:
        from roundkeeper.live.campaigns.fights import campaign_encounter
        from roundkeeper.store.database import Database

        with Database.at_home() as database:
            encounter = campaign_encounter(database, campaign, source)
    tell_warnings(encounter)
    return encounter


def follow(news: Iterator[T], describe: Callable[[T], str], matters: Callable[[T], bool]) -> T:
    """Show progress on standard error, and give the last of the news, even if Ctrl-C cuts it short.

    A terminal has its line redrawn. A log gets one now and then, and one when the news first `matters`.
    """
    on_screen = sys.stderr.isatty()
    pause = _SECONDS_BETWEEN_FRAMES if on_screen else _SECONDS_BETWEEN_LINES
    due, mattered = monotonic() + pause, False
    with _redrawn() if on_screen else nullcontext(tell) as show:
        first = latest = next(news)
        with suppress(KeyboardInterrupt):
            for latest in chain([first], news):
                first_to_matter = not mattered and matters(latest)
                if first_to_matter or monotonic() >= due:
                    show(describe(latest))
                    due, mattered = monotonic() + pause, mattered or first_to_matter
    return latest


@contextmanager
def _redrawn() -> Iterator[Callable[[str], None]]:
    from rich.live import Live

    # Without a thread of its own, which would keep worker processes from starting the quick way.
    with Live(console=console(stderr=True), auto_refresh=False, transient=True) as live:
        live.update(text("Playing the first fights..."), refresh=True)
        yield lambda words: live.update(text(words), refresh=True)


def check_writable(path: Path) -> None:
    """Asked before the work, so that a slip in a name does not waste it."""
    try:
        if path.is_dir():
            raise RoundkeeperError(f"'{path}' is a folder. Give the name of a file.")
        if not path.parent.is_dir():
            raise RoundkeeperError(f"Cannot write '{path}': there is no folder '{path.parent}'.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise RoundkeeperError(f"Cannot write '{path}': permission denied.")
    except OSError as error:
        raise RoundkeeperError(f"Cannot write '{path}': {error.strerror}.") from None


def write_file(path: Path, content: str, encoding: str = "utf-8") -> None:
    """All or nothing, since the file may be the GM's only copy."""
    data, target = content.encode(encoding), path.resolve()
    draft = target.with_name(f".roundkeeper-{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise RoundkeeperError(f"Cannot write '{path}': {error.strerror}.") from None
