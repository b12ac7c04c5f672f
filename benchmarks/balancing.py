"""Measures how soon balancing arrives, on each game's easy example.

    python benchmarks/balancing.py [ENCOUNTER ...] [--targets 30 50 70 80] [--seeds 1] [--offers 3]

Fights include every pilot and confirmation. The first count is up to the confirmation of the first line-up.
The first seconds are until a line-up is shown, which is not yet confirmed; they leave out Python's start.
"""

import argparse
from itertools import product
from time import perf_counter

from roundkeeper import load_encounter
from roundkeeper.analysis.balancing import Wish, balance
from roundkeeper.analysis.simulation import Workers, open_workers
from roundkeeper.analysis.simulation.result import COMPILED

USUAL = [f"{game}-easy" for game in ("pause", "paper-story", "dungeons-of-olde", "action-points")]
MOST_FIGHTS = 4000


def measure(source: str, wish: Wish, seed: int, workers: Workers) -> int | None:
    """Prints a row, and gives the fights to the first line-up if it was reached."""
    encounter, began, shown, confirmed = load_encounter(source), perf_counter(), "", ""
    for news in balance(encounter, wish, workers, seed=seed):
        now = f"{perf_counter() - began:.1f}"
        shown, confirmed = shown or now * bool(news.likeliest), confirmed or now * bool(news.offers)
    first = news.offers[0].fights if news.reached else None
    cells = [
        *(
            source,
            f"{wish.win:.0%}",
            seed,
            "yes" if news.reached else "**no**",
            f"{news.result.win.rate:.1%}",
        ),
        *(f"{first:,}" if first else "", f"{news.fights:,}", len(news.offers), shown, confirmed, now),
    ]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
    return first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("encounters", nargs="*", default=USUAL, metavar="ENCOUNTER")
    parser.add_argument("--targets", type=int, nargs="+", default=[30, 50, 70, 80], help="in per cent")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--offers", type=int, default=3)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    print(
        "| Encounter | Target | Seed | Reached | Confirmed at | Fights: to the first | in all | Line-ups "
        "| Seconds: to show one | to confirm it | in all |\n|---|--:|--:|---|--:|--:|--:|--:|--:|--:|--:|"
    )
    with open_workers(options.jobs) as workers:
        counts = [
            measure(source, Wish(target / 100, offers=options.offers), seed, workers)
            for source, target, seed in product(options.encounters, options.targets, options.seeds)
        ]
    reached = [fights for fights in counts if fights]
    within = sum(fights <= MOST_FIGHTS for fights in reached)
    build = "Compiled" if COMPILED else "Uncompiled"
    print(f"\n{build}. Reached {len(reached)} of {len(counts)}, and {within} within {MOST_FIGHTS:,} fights.")


if __name__ == "__main__":
    main()
