"""`roundkeeper simulate`: how a fight, or several in a row, tends to go."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from roundkeeper.analysis import simulation
from roundkeeper.analysis.simulation import Arc, ArcResult, Bots, Goal, Result, Scenario
from roundkeeper.analysis.simulation.reports.spreadsheet import to_csv
from roundkeeper.campaigns.line_up import as_steps
from roundkeeper.cli.arguments import JsonFlag, Words, argument, option
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import print_json, say, tell_notice
from roundkeeper.cli.simulating import flags
from roundkeeper.cli.simulating.progress import follow
from roundkeeper.cli.simulating.report import Findings, describe_progress, show_findings
from roundkeeper.cli.simulating.saving import check_writable, write_file
from roundkeeper.cli.streams import tell
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.words import look_up
from roundkeeper.files import Encounter
from roundkeeper.service.service import THE_GM
from roundkeeper.service.starting import OpenSimulated

_STANDARD_OUTPUT = Path("-")
_FIRST_VERDICT_MARGIN = 0.05


def simulate(
    steps: Annotated[
        Words,
        argument(
            "[ENCOUNTER]...", "A file, or a bundled example's name. Several make an arc, with any rests."
        ),
    ] = None,
    fights: Annotated[int | None, option("N", "How many to play.", "--fights", "-n")] = None,
    precision: Annotated[
        str | None, option("SHARE", "Or play until every 95% interval is this tight. 2% by default.")
    ] = None,
    seed: flags.Seed = None,
    tactics: flags.Tactics = "default",
    party_tactics: flags.SideTactics = None,
    enemy_tactics: flags.SideTactics = None,
    vary: Annotated[Words, option("PATH=VALUES", "Sweep a value or a house rule. May be repeated.")] = None,
    campaign: flags.Campaign = None,
    fight: Annotated[
        str | None, option("FIGHT", "Start from where this saved fight stands.", "--fight")
    ] = None,
    step: Annotated[int | None, option("N", "Or from after this step of it.")] = None,
    to_open: Annotated[
        Words, option("WHICH", "Save one as a fight: typical, worst, or its number.", "--open")
    ] = None,
    html: Annotated[Path | None, option("FILE", "Write a report with charts.")] = None,
    csv: Annotated[Path | None, option("FILE", "Write CSV; - is standard output.")] = None,
    force: flags.Force = False,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    as_json: JsonFlag = False,
) -> None:
    """Ctrl-C stops early and reports on the fights so far.

    \b
    roundkeeper simulate pause-fair
    roundkeeper simulate ambush.yaml -n 5000 --html ambush.html --open worst
    roundkeeper simulate gate.yaml hall.yaml rest throne.yaml
    roundkeeper simulate --campaign Saga    (its line-up)
    roundkeeper simulate pause-fair --vary pt_cap=off,on --vary 'enemies.*.count=1..3'
    """
    encounter, is_arc = next(iter(steps or ()), None), len(steps or ()) > 1 or bool(campaign and not steps)
    _refuse_together({"an arc of encounters": is_arc or None, "--vary": vary})
    _refuse_together({"an arc of encounters": is_arc or None, "--open": to_open})
    _refuse_together({"-n": fights, "--precision": precision})
    _refuse_together({"ENCOUNTER": encounter, "--fight": fight})
    _refuse_together({"--campaign": campaign, "--fight": fight})
    _refuse_together({"--vary": vary, "--fight": fight})
    _refuse_together({"--vary": vary, "--open": to_open})
    _refuse_together({"--jobs": jobs, "--cluster": cluster})
    files = {"--csv": csv, "--html": html}
    piped = {f"{name} -": True for name, path in files.items() if path == _STANDARD_OUTPUT}
    _refuse_together({"--json": as_json or None, **piped})
    if fight is None and (not (steps or campaign) or step is not None):
        raise Malformed("Give an ENCOUNTER, or a saved fight with --fight (and then perhaps a --step).")
    _check_files(html, csv, force)
    goal = Goal(fights) if precision is None else Goal(precision=flags.read_share(precision, "--precision"))
    bots = flags.read_bots(tactics, party_tactics, enemy_tactics)
    wanted = [_read_choice(which) for which in to_open or ()]
    variations = [simulation.Variation.parse(written) for written in vary or ()]

    arc = _arc(steps or [], campaign, seed, bots) if is_arc else None
    loaded = None if encounter is None or arc else flags.read_encounter(encounter, campaign)
    found: Findings
    with simulation.open_workers(jobs, cluster) as workers:
        if arc is not None:
            found = follow(simulation.simulate_arc(arc, goal, workers), describe_progress, _has_a_verdict)
        elif loaded is not None and variations:
            tables = simulation.sweep(loaded, variations, goal, workers, seed=seed, bots=bots)
            found = follow(tables, describe_progress, lambda table: 0.1 < table.progress < 1)
        else:
            scenario = _scenario(loaded or str(fight), step, seed, bots)
            found = follow(simulation.simulate(scenario, goal, workers), describe_progress, _has_a_verdict)

    # Saving comes first, since whoever reads the output may leave. The findings show even if it fails.
    reports, done = list(_reports(found, html, csv)), list[str]()
    try:
        for path, content, encoding in reports:
            if path != _STANDARD_OUTPUT:
                write_file(path, content, encoding)
                done.append(f"Wrote {path}.")
        opened = _open(found, wanted, done) if isinstance(found, Result) and wanted else {}
    finally:
        if piped:
            say(next(content for path, content, _ in reports if path == _STANDARD_OUTPUT).removesuffix("\n"))
        elif not as_json:
            show_findings(found)
        for line in done:
            tell(line)
    if as_json:
        print_json(found.as_json() | ({"opened": opened} if opened else {}))
    if not found.complete:
        raise KeyboardInterrupt


def _refuse_together(values: dict[str, object]) -> None:
    given = [name for name, value in values.items() if value is not None]
    if len(given) > 1:
        raise RoundkeeperError(f"Give {given[0]} or {given[1]}, not both.")


def _check_files(html: Path | None, csv: Path | None, force: bool) -> None:
    for path in filter(None, {html, csv} - {_STANDARD_OUTPUT}):
        check_writable(path, force)
    if html and csv and html.resolve() == csv.resolve():
        raise Malformed("Give --html and --csv a file each.")


def _read_choice(which: str) -> str | int:
    if which.isdecimal() and len(which) < 10 and int(which):
        return int(which)
    return look_up(which, ["typical", "worst"], "simulated fight")


def _has_a_verdict(result: Result | ArcResult) -> bool:
    return result.margin <= _FIRST_VERDICT_MARGIN and not result.complete


def _scenario(source: Encounter | str, step: int | None, seed: int | None, bots: Bots) -> Scenario:
    """Of an encounter, or of the saved fight with this id."""
    if isinstance(source, Encounter):
        return Scenario.of(source, seed=seed, bots=bots)
    with home() as service:
        fight = service.read.fight(source)
        tell_notice(fight.game)
        return Scenario.of_fight(fight, seed=seed, bots=bots, step=step)


def _arc(steps: list[str], campaign: str | None, seed: int | None, bots: Bots) -> Arc:
    if campaign is None:
        arc = Arc.of(steps, seed=seed, bots=bots)
    else:
        with home() as service:
            kept = service.read.campaign_named(campaign)
        arc = Arc.of(steps or as_steps(kept), seed=seed, bots=bots, campaign=kept)
    tell_notice(arc.game)
    for warning in arc.warnings:
        tell(f"warning: {warning}")
    return arc


def _reports(found: Findings, html: Path | None, csv: Path | None) -> Iterator[tuple[Path, str, str]]:
    """Each with its place and its encoding."""
    if html is not None:
        from roundkeeper.analysis.simulation.reports.page import to_html  # Jinja is slow to load.

        yield html, to_html(found), "utf-8"
    if csv is not None:
        yield csv, to_csv(found), "utf-8-sig"  # Excel takes a file for UTF-8 only with the mark.


def _open(result: Result, wanted: list[str | int], done: list[str]) -> dict[str, str]:
    """The id of the saved fight for each choice."""
    opened = {}
    with home() as service:
        for which in dict.fromkeys(wanted):
            number = which if isinstance(which, int) else result.worst if which == "worst" else result.typical
            opened[str(which)] = saved = service.execute(THE_GM, OpenSimulated(result.scenario, number))
            done.append(
                f"Simulated fight {number} is saved as fight {saved}. Read it with: roundkeeper log {saved}"
            )
    return opened
