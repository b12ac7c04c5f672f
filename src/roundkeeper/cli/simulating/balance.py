"""`roundkeeper balance`: change an encounter's enemies to give a wanted chance of winning."""

from itertools import count
from pathlib import Path
from typing import Annotated, Literal, cast

import typer

from roundkeeper.analysis import balancing
from roundkeeper.analysis.balancing.wish import DEFAULT_TOLERANCE, MOST_OFFERS
from roundkeeper.analysis.simulation import open_workers
from roundkeeper.analysis.simulation.reports.tables import left_out_notes
from roundkeeper.cli.arguments import EncounterArgument, JsonFlag, Words, option
from roundkeeper.cli.output import print_json, say
from roundkeeper.cli.simulating import flags
from roundkeeper.cli.simulating.progress import follow
from roundkeeper.cli.simulating.saving import check_writable, write_file
from roundkeeper.cli.streams import tell
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.words import counted, look_up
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
    offers: Annotated[int | None, option("N", "How many different line-ups to find. 3 by default.")] = None,
    pick: Annotated[int | None, option("N", "Which of them to write. The first by default.")] = None,
    seed: flags.Seed = None,
    tactics: flags.Tactics = "default",
    party_tactics: flags.SideTactics = None,
    enemy_tactics: flags.SideTactics = None,
    campaign: flags.Campaign = None,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    as_json: JsonFlag = False,
) -> None:
    """It offers up to three line-ups, confirmed on fresh seeds, and writes one to a new file with your
    comments kept. If it cannot get there it says so, writes nothing and exits with 1.
    """
    picked = 1 if pick is None else pick
    if not 1 <= picked <= MOST_OFFERS:
        raise RoundkeeperError(f"--pick takes the number of a line-up, from 1 to {MOST_OFFERS}.")
    wish = balancing.Wish(
        flags.read_share(win, "--win", bare_one=1),
        DEFAULT_TOLERANCE if tolerance is None else flags.read_share(tolerance, "--tolerance"),
        cast(Literal["number", "strength"] | None, only and look_up(only, ["number", "strength"], "choice")),
        keep or (),
        None if max_losses is None else flags.read_share(max_losses, "--max-losses"),
        (pick or MOST_OFFERS) if offers is None else offers,
    )
    if picked > wish.offers:
        raise RoundkeeperError(f"--pick {picked} needs --offers to be at least {picked}.")
    bots = flags.read_bots(tactics, party_tactics, enemy_tactics)
    loaded, source = flags.read_encounter(encounter, campaign), open_source(encounter)
    origin = Path(source.name)
    out = out or _unused_name(origin)
    check_writable(out, force)

    with open_workers(jobs, cluster) as workers:
        search = balancing.balance(loaded, wish, workers, seed=seed, bots=bots)
        last = follow(search, _describe_progress, lambda news: bool(news.likeliest) and not news.complete)
    found = last.cut_short()
    chosen = found.offers[picked - 1] if picked <= len(found.offers) else None
    if not last.complete and chosen is None:
        tell(f"Stopped at line-up {found.tried}. Nothing was written.")
        raise KeyboardInterrupt

    # The file comes first, since whoever reads the output may leave. The findings show even if it fails.
    try:
        if chosen:
            rewritten = balancing.rewrite(source.data, chosen.lineup, (origin.parent, out.parent))
            check_writable(out, force)
            write_file(out, rewritten.text)
    finally:
        if not as_json:
            _show(found, picked)
    if chosen:
        tell(f"Wrote {out}, with line-up {picked}." if len(found.offers) > 1 else f"Wrote {out}.")
        if not rewritten.in_place:
            tell("The original's layout could not be kept, so its comments are gathered at the top.")
    if as_json:
        print_json(found.as_json() | {"out": chosen and str(out), "picked": chosen and picked})
    if not last.complete:
        raise KeyboardInterrupt
    if not chosen:
        tell(f"Nothing was written. {_why_not(found)}")
        raise typer.Exit(1)


def _why_not(found: balancing.Balance) -> str:
    if found.reached:
        return f"It found only {counted(len(found.offers), 'line-up')} to pick from."
    too_costly = found.wish.is_too_costly(found.result.losses)
    return f"The closest needs a {'higher --max-losses' if too_costly else 'wider --tolerance'}."


def _unused_name(origin: Path) -> Path:
    """Beside the original, and never in place of another file."""
    labels = ("balanced" if number == 1 else f"balanced-{number}" for number in count(1))
    names = (origin.with_name(f"{origin.stem}-{label}{origin.suffix or '.yaml'}") for label in labels)
    return next(name for name in names if not name.exists())


def _describe_progress(news: balancing.Balance) -> str:
    lineup = news.offers[0].lineup if news.offers else news.likeliest
    if lineup is None:
        return news.message
    lead = "Confirmed, and Ctrl-C keeps it" if news.offers else "Likeliest, and not yet confirmed"
    return f"{news.message} {lead}: {'; '.join(map(str, lineup.changes)) or 'as written'}."


def _show(found: balancing.Balance, picked: int) -> None:
    say(found.message)
    several = len(found.offers) > 1
    if several:
        say(f"1. {found.offers[0].title}")
    for change in found.changes:
        say(f"  {change}")
    say(f"The verdict is {found.result.grade}. {found.result.summary}")
    say(" ".join([*found.result.assumptions, *found.result.arrival_note]))
    for note in left_out_notes(found.result):
        say(note)
    for number, offer in enumerate(found.offers[1:], 2):
        say(f"\n{number}. {offer.title}. {offer.message}")
        for change in offer.changes:
            say(f"  {change}")
    say("\n" * several + found.method)
    if several and picked == 1:
        picks = " or ".join(f"--pick {number}" for number in range(2, len(found.offers) + 1))
        say(f"To write another in place of the first, run this again with --seed {found.seed} and {picks}.")
