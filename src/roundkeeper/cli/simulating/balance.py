"""`roundkeeper balance`: change an encounter's enemies to give a wanted chance of winning."""

from itertools import count
from pathlib import Path
from typing import Annotated, Literal, cast

import typer

from roundkeeper.analysis import balancing
from roundkeeper.analysis.balancing.wish import DEFAULT_TOLERANCE
from roundkeeper.analysis.simulation import open_workers
from roundkeeper.analysis.simulation.reports.tables import left_out_notes
from roundkeeper.cli.arguments import EncounterArgument, JsonFlag, Words, option
from roundkeeper.cli.output import print_json, say
from roundkeeper.cli.simulating import flags
from roundkeeper.cli.simulating.progress import follow
from roundkeeper.cli.simulating.saving import check_writable, write_file
from roundkeeper.cli.streams import tell
from roundkeeper.engine.words import look_up
from roundkeeper.files.sources import open_source


def balance(
    encounter: EncounterArgument,
    win: Annotated[str, option("CHANCE", "The party's, like 0.7 or 70%.")] = "0.7",
    max_losses: Annotated[
        str | None, option("CHANCE", "A cap on that of losing a character for good. It outranks --win.")
    ] = None,
    out: Annotated[Path | None, option("FILE", "Where to write it. NAME-balanced.yaml by default.")] = None,
    force: flags.Force = False,
    tolerance: Annotated[str | None, option("SHARE", "How near is near enough. 3% by default.")] = None,
    only: Annotated[str | None, option("number|strength", "Change just this about the enemies.")] = None,
    keep: Annotated[Words, option("ENEMY", "Leave this one as it is. May be repeated.")] = None,
    seed: flags.Seed = None,
    tactics: flags.Tactics = "default",
    party_tactics: flags.SideTactics = None,
    enemy_tactics: flags.SideTactics = None,
    campaign: flags.Campaign = None,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    as_json: JsonFlag = False,
) -> None:
    """It varies their number and strength, confirms the result on fresh seeds, and writes a new file with
    your comments kept. If it cannot get there it says so, writes nothing and exits with 1.
    """
    wish = balancing.Wish(
        flags.read_share(win, "--win", bare_one=1),
        DEFAULT_TOLERANCE if tolerance is None else flags.read_share(tolerance, "--tolerance"),
        cast(Literal["number", "strength"] | None, only and look_up(only, ["number", "strength"], "choice")),
        keep or (),
        None if max_losses is None else flags.read_share(max_losses, "--max-losses"),
    )
    bots = flags.read_bots(tactics, party_tactics, enemy_tactics)
    loaded, source = flags.read_encounter(encounter, campaign), open_source(encounter)
    origin = Path(source.name)
    out = out or _unused_name(origin)
    check_writable(out, force)

    with open_workers(jobs, cluster) as workers:
        search = balancing.balance(loaded, wish, workers, seed=seed, bots=bots)
        found = follow(search, _describe_progress, lambda news: not news.complete)
    if not found.complete:
        tell(f"Stopped at line-up {found.tried}. Nothing was written.")
        raise KeyboardInterrupt

    # The file comes first, since whoever reads the output may leave. The findings show even if it fails.
    try:
        if found.reached:
            rewritten = balancing.rewrite(source.data, found.lineup, (origin.parent, out.parent))
            check_writable(out, force)
            write_file(out, rewritten.text)
    finally:
        if not as_json:
            _show(found)
    if found.reached:
        tell(f"Wrote {out}.")
        if not rewritten.in_place:
            tell("The original's layout could not be kept, so its comments are gathered at the top.")
    if as_json:
        print_json(found.as_json() | {"out": str(out) if found.reached else None})
    if not found.reached:
        remedy = "higher --max-losses" if wish.is_too_costly(found.result) else "wider --tolerance"
        tell(f"Nothing was written. The closest needs a {remedy}.")
        raise typer.Exit(1)


def _unused_name(origin: Path) -> Path:
    """Beside the original, and never in place of another file."""
    labels = ("balanced" if number == 1 else f"balanced-{number}" for number in count(1))
    names = (origin.with_name(f"{origin.stem}-{label}{origin.suffix or '.yaml'}") for label in labels)
    return next(name for name in names if not name.exists())


def _describe_progress(news: balancing.Balance) -> str:
    return f"{news.message} {'; '.join(map(str, news.changes)) or 'As written'}."


def _show(found: balancing.Balance) -> None:
    say(found.message)
    for change in found.changes:
        say(f"  {change}")
    say(f"The verdict is {found.result.grade}. {found.result.summary}")
    assumed = " ".join([*found.result.assumptions, *found.result.arrival_note])
    say(f"{assumed} It took {found.fights:,} fights, with seed {found.seed}.")
    for note in left_out_notes(found.result):
        say(note)
