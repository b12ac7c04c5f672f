"""Measures the speed of simulation in one run, beside OpenSpiel's C++ games played at random from Python.

    python benchmarks/speed.py [--pure PYTHON] [--spiel PYTHON] [--earlier PYTHON] [--seconds 2]

Run it with the build to be measured. `--pure` is an interpreter with Roundkeeper uncompiled, and `--spiel`
one with `open-spiel`; each is this one by default. `--earlier` has version 0.1.0, built the same way.
Only the first verdict includes the pilot. Every measurement gets a fresh process. Times are CPU
time, except for the first verdict and the gain from a second process, which want a machine that is idle.
The first verdict includes starting Python, so leave it free to cache bytecode, as an installed copy does.
"""

import argparse
import json
import platform
import random
import re
import resource
import signal
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter
from pathlib import Path
from time import perf_counter, process_time
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from roundkeeper.analysis.simulation import Scenario

ENCOUNTERS = Path(__file__).resolve().parent.parent / "tests" / "encounters"
TIMES_BACKGAMMON = {
    "pause": 3,
    "paper-story": 2,
    "paper-story-1.6.2": 2,
    "dungeons-of-olde": 3,
    "action-points": 3,
}
"""The target for each game's actions a second."""
IN_THE_FIRST_VERSION = ("pause", "paper-story", "action-points")
YARDSTICKS = ("backgammon", "pig")
INTERVAL = re.compile(r"\(([0-9.]+) to ([0-9.]+)%\)")

Figures = dict[str, float]


def play_spiel(name: str, seconds: float) -> Figures:
    """Moves are the players' own. Like our dice, chance nodes take time and are not counted."""
    import pyspiel

    game, generator = pyspiel.load_game(name), random.Random(0)
    moves, began = 0, process_time()
    while process_time() - began < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, weights = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(generator.choices(outcomes, weights)[0])
            else:
                state.apply_action(generator.choice(state.legal_actions()))
                moves += 1
    return {"actions": moves / (process_time() - began)}


def scenario_of(name: str, copies: int = 1) -> "Scenario":
    """With more copies, every entry's count is multiplied and the map stays as it is."""
    from roundkeeper import encounter_from_data, load_encounter
    from roundkeeper.analysis.simulation import Scenario

    data = load_encounter(ENCOUNTERS / f"{name}.yaml").sheet.as_written()
    for member in [*data["party"], *data["enemies"]]:
        member["count"] = member.get("count", 1) * copies
    return Scenario.of(encounter_from_data(data), seed=0)


def play_for(name: str, seconds: float, copies: int) -> Figures:
    from roundkeeper.analysis.simulation import Goal, simulate
    from roundkeeper.analysis.simulation.result import COMPILED

    results = simulate(scenario_of(name, copies), Goal(10**8))
    first, began = next(results), process_time()
    result = next(result for result in results if process_time() - began >= seconds)
    spent = process_time() - began
    return {
        "actions": (result.tally.actions - first.tally.actions) / spent,
        "fights": (result.fights - first.fights) / spent,
        "rounds": result.mean_rounds,
        "compiled": COMPILED,
    }


def play_count(name: str, fights: int, jobs: int) -> Figures:
    """The clock includes starting and stopping the workers."""
    from roundkeeper.analysis.simulation import Goal, open_workers, simulate
    from roundkeeper.analysis.simulation.pilot import piloted

    scenario = piloted(scenario_of(name))
    clock, cpu = perf_counter(), process_time()
    with open_workers(jobs) as workers:
        for _ in simulate(scenario, Goal(fights), workers):
            pass
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return {"clock": perf_counter() - clock, "cpu": process_time() - cpu, "megabytes": peak}


PROBES: dict[str, Callable[..., Figures]] = {
    probe.__name__: probe for probe in (play_spiel, play_for, play_count)
}


def measure(python: str, probe: Callable[..., Figures], *arguments: Any) -> Figures:
    command = [python, __file__, "--probe", json.dumps([probe.__name__, *arguments])]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{probe.__name__}{arguments} failed under {python}:\n{done.stderr}")
    figures: Figures = json.loads(done.stdout)
    return figures


def first_verdict(python: str, name: str) -> float:
    """Seconds from starting the command to its first line of progress with a margin of 5 points."""
    program = "from roundkeeper.cli.main import main; main()"
    arguments = ["simulate", str(ENCOUNTERS / f"{name}.yaml"), "--seed", "0", "-n", "1000000"]
    began = perf_counter()
    with subprocess.Popen(
        [python, "-c", program, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as command:
        intervals = filter(None, map(INTERVAL.search, command.stderr or ()))
        # The ends are printed to a tenth of a point.
        shown = any(float(ends[2]) - float(ends[1]) < 10.11 for ends in intervals)
        waited = perf_counter() - began
        command.send_signal(signal.SIGINT)
    if not shown:
        raise SystemExit(f"Simulating {name} gave no verdict under {python}.")
    return waited


def medians(trials: Sequence[Figures]) -> Figures:
    return {key: statistics.median(trial[key] for trial in trials) for key in trials[0]}


def throughputs(options: argparse.Namespace) -> dict[str, Figures]:
    """By turns, and the best of each, since a busy spell on the machine can only slow them."""
    seconds, ours = options.seconds, sys.executable
    wanted: dict[str, tuple[Any, ...]] = {
        name: (options.spiel, play_spiel, name, seconds) for name in YARDSTICKS
    }
    for name in options.games:
        wanted[name] = (ours, play_for, name, seconds, 1)
        if not options.rates_only:
            wanted[f"{name} crowded"] = (ours, play_for, name, seconds, 10)
        if options.pure != ours:
            wanted[f"{name} pure"] = (options.pure, play_for, name, seconds, 1)
        if options.earlier and name in IN_THE_FIRST_VERSION:
            wanted[f"{name} earlier"] = (options.earlier, play_for, name, seconds, 1)
    rounds = [{key: measure(*call) for key, call in wanted.items()} for _ in range(options.repeats)]
    return {key: max((figures[key] for figures in rounds), key=itemgetter("actions")) for key in wanted}


def scaling(name: str, few: int) -> Figures:
    """Each ratio is of runs that follow each other, since a machine's speed drifts."""

    def run(fights: int, jobs: int = 1) -> Figures:
        return measure(sys.executable, play_count, name, fights, jobs)

    short, long, shared = run(few), run(10 * few), run(10 * few, 2)
    with ThreadPoolExecutor(2) as threads:
        apart = statistics.mean(half["clock"] for half in threads.map(run, [5 * few] * 2))
    return {
        "gain": long["clock"] / shared["clock"],
        "ceiling": long["clock"] / apart,
        "ten thousand": shared["clock"] * 1000 / few,
        "growth": long["cpu"] / short["cpu"],
        "small": short["megabytes"],
        "large": long["megabytes"],
    }


def rate_cells(name: str, rates: dict[str, Figures]) -> dict[str, str]:
    own, earlier = rates[name], rates.get(f"{name} earlier")
    against = {other: own["actions"] / rates[other]["actions"] for other in YARDSTICKS}
    return {
        "Actions a second": f"{own['actions']:,.0f}",
        "Against backgammon (target)": f"{against['backgammon']:.2f}x ({TIMES_BACKGAMMON[name]}x)",
        "Against pig": f"{against['pig']:.2f}x",
        "Against 0.1.0 (1.5x)": f"{own['actions'] / earlier['actions']:.2f}x" if earlier else "",
        "Fights a second": f"{own['fights']:,.0f}",
        "Mean rounds": f"{own['rounds']:.1f}",
    }


def column(name: str, rates: dict[str, Figures], options: argparse.Namespace) -> dict[str, str]:
    own, pure = rates[name], rates.get(f"{name} pure")
    # A tenth of the long run takes half of `seconds`.
    few = max(1, round(own["fights"] * options.seconds / 2))
    scaled = medians([scaling(name, few) for _ in range(options.repeats)])
    uncompiled = not (pure or own)["compiled"]
    wait = statistics.median(first_verdict(options.pure, name) for _ in range(options.repeats))
    return rate_cells(name, rates) | {
        "Gain from compiling": f"{own['actions'] / pure['actions']:.1f}x" if pure else "needs --pure",
        "First verdict within 5 points (2 s)": f"{wait:.1f} s{'' if uncompiled else ', but compiled'}",
        "Two processes against one (1.8x)": f"{scaled['gain']:.2f}x",
        "Two separate programs against one": f"{scaled['ceiling']:.2f}x",
        "10,000 fights on two, at that rate (3 s)": f"{scaled['ten thousand']:.1f} s",
        "Ten times the fights: time (10x)": f"{scaled['growth']:.1f}x",
        "Ten times the fights: memory (the same)": f"{scaled['small']:.0f} to {scaled['large']:.0f} MB",
        "Ten times the combatants: cost of an action (10x at most)": (
            f"{own['actions'] / rates[f'{name} crowded']['actions']:.1f}x"
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pure", default=sys.executable, metavar="PYTHON")
    parser.add_argument("--spiel", default=sys.executable, metavar="PYTHON")
    parser.add_argument("--earlier", metavar="PYTHON")
    parser.add_argument("--seconds", type=float, default=2, help="the length of one measurement")
    parser.add_argument("--repeats", type=int, default=3, help="of each measurement")
    parser.add_argument("--games", nargs="+", default=list(TIMES_BACKGAMMON), choices=TIMES_BACKGAMMON)
    parser.add_argument("--rates-only", action="store_true", help="which leaves time for more repeats")
    parser.add_argument("--probe", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.probe:
        name, *arguments = json.loads(options.probe)
        print(json.dumps(PROBES[name](*arguments)))
        return

    rates = throughputs(options)
    build = "compiled" if rates[options.games[0]]["compiled"] else "pure Python"
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {build}.")
    print(", ".join(f"{name} {rates[name]['actions']:,.0f}" for name in YARDSTICKS), "moves a second.\n")
    columns = [
        rate_cells(name, rates) if options.rates_only else column(name, rates, options)
        for name in options.games
    ]
    print("| Measure (target) |", " | ".join(options.games), "|")
    print("|---|" + "--:|" * len(columns))
    for label in columns[0]:
        print(f"| {label} |", " | ".join(cells[label] for cells in columns), "|")


if __name__ == "__main__":
    main()
