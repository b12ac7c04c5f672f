"""Measures the bots against each other, on encounters that are even with the default on both sides.

    python benchmarks/bots.py [ENCOUNTER ...] [--fights 1000] [--look-ahead-fights 200]

Each encounter is first balanced to between 45 and 55%. Each pairing is then played both ways round, since a
game's two sides may have quite different jobs. A draw is a win for neither.
"""

import argparse
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from roundkeeper import Encounter, load_encounter
from roundkeeper.analysis.balancing import Wish, balance
from roundkeeper.analysis.simulation import Bots, Chance, Goal, Scenario, Workers, open_workers, simulate

T = TypeVar("T")

ENCOUNTERS = Path(__file__).resolve().parent.parent / "tests" / "encounters"
USUAL = [
    str(ENCOUNTERS / f"{name}.yaml") for name in ("pause", "paper-story", "dungeons-of-olde", "action-points")
]
SIDES = ("party", "enemies")


def last(news: Iterable[T]) -> T:
    return deque(news, maxlen=1)[0]


def wins(encounter: Encounter, tactics: str, against: str, fights: int, workers: Workers) -> list[Chance]:
    """How often some tactics win as the party, then as the enemies, and then in all."""
    chances = []
    for side, bots in zip(SIDES, (Bots(tactics, against), Bots(against, tactics)), strict=True):
        scenario = Scenario.of(encounter, seed="pairing", bots=bots)
        chances.append(last(simulate(scenario, Goal(fights), workers)).outcomes[side])
    return [*chances, Chance(sum(chance.count for chance in chances), 2 * fights)]


def show(pairing: str, chances: list[Chance], remark: str) -> None:
    cells = [f"{chance.rate:.0%} ({100 * chance.low:.0f} to {100 * chance.high:.0f})" for chance in chances]
    print(f"| {pairing} | {' | '.join(cells)} | {remark} |", flush=True)


def compare(source: str, options: argparse.Namespace, workers: Workers) -> None:
    even = last(balance(load_encounter(source), Wish(0.5, options.tolerance), workers, seed=0))
    print(f"\n{even.encounter.sheet.title} ({even.encounter.game.title}). {even.message}")
    print("".join(f"- {change}\n" for change in even.changes))
    if not even.reached:
        return
    print("| Wins, with the 95% interval | As the party | As the enemies | In all | Target |")
    print("|---|--:|--:|--:|---|")
    par = wins(even.encounter, "default", "default", options.fights, workers)
    show("default against default", par, "")
    sound = wins(even.encounter, "default", "random", options.fights, workers)
    show("default against random", sound, f"80%: {'met' if sound[-1].rate >= 0.8 else 'missed'}")
    if options.look_ahead_fights:
        keen = wins(even.encounter, "look-ahead", "default", options.look_ahead_fights, workers)
        clear = keen[-1].low > 0.5
        show("look-ahead against default", keen, f"clear of 50%: {'met' if clear else 'missed'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("encounters", nargs="*", default=USUAL, metavar="ENCOUNTER")
    parser.add_argument("--fights", type=int, default=1000, help="for each side of a pairing")
    parser.add_argument("--look-ahead-fights", type=int, default=200, help="0 leaves that pairing out")
    parser.add_argument("--tolerance", type=float, default=0.04, help="how far from 50%% counts as even")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    with open_workers(options.jobs) as workers:
        for source in options.encounters:
            compare(source, options, workers)


if __name__ == "__main__":
    main()
