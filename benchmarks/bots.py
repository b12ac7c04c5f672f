"""Measures the bots against each other, on even encounters that they were not tuned on.

    python -m benchmarks.bots [GAME ...] [--encounters 6] [--look-ahead-fights 25] [--seed bench]

The encounters are made by `stress/contests.py`, and then balanced to between 45 and 55% with the default on
both sides. Each pairing is played both ways round, since a game's two sides may have quite different jobs.
A draw is a win for neither. Look-ahead starts from the styles that the pilot picks.
"""

import argparse
from collections.abc import Iterator
from itertools import islice

from roundkeeper import Encounter
from roundkeeper.analysis.balancing import Wish, balance
from roundkeeper.analysis.simulation import Bots, Chance, Goal, Scenario, Workers, open_workers, simulate
from stress.contests import SIDES, contests, last

GAMES = ("pause", "paper-story", "dungeons-of-olde", "action-points")


def even_encounters(game: str, seed: str, workers: Workers) -> Iterator[Encounter]:
    for encounter in contests(game, seed):
        even = last(balance(encounter, Wish(0.5, 0.05, offers=1), workers, seed=0))
        if even.reached:
            yield even.encounter


def wins(
    encounters: list[Encounter], tactics: str, against: str, fights: int, workers: Workers
) -> list[Chance]:
    """How often some tactics win as the party, and as the enemies."""
    chances = []
    for side, bots in zip(SIDES, (Bots(tactics, against), Bots(against, tactics)), strict=True):
        scenarios = [Scenario.of(one, seed=f"pairing {at}", bots=bots) for at, one in enumerate(encounters)]
        won = [last(simulate(scenario, Goal(fights), workers)).outcomes[side].count for scenario in scenarios]
        chances.append(Chance(sum(won), fights * len(encounters)))
    return chances


def compare(game: str, options: argparse.Namespace, workers: Workers) -> None:
    encounters = list(islice(even_encounters(game, options.seed, workers), options.encounters))
    pairings = [
        ("default", "default", options.fights),
        ("default", "random", options.fights // 10),
        ("look-ahead", "default", options.look_ahead_fights),
    ]
    for tactics, against, fights in filter(all, pairings):
        cells = [
            f"{chance.rate:.0%} ({100 * chance.low:.0f} to {100 * chance.high:.0f}) of {chance.fights:,}"
            for chance in wins(encounters, tactics, against, fights, workers)
        ]
        print(f"| {game} | {tactics} against {against} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--encounters", type=int, default=6, help="for each game")
    parser.add_argument("--fights", type=int, default=500, help="for each encounter and side")
    parser.add_argument("--look-ahead-fights", type=int, default=25, help="the same; 0 leaves them out")
    parser.add_argument("--seed", default="bench")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    print("| Game | Wins, with the 95% interval | As the party | As the enemies |\n|---|---|--:|--:|")
    with open_workers(options.jobs) as workers:
        for game in options.games:
            compare(game, options, workers)


if __name__ == "__main__":
    main()
