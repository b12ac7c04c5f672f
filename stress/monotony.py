"""Checks over random encounters that more health, a better weapon or an ally never makes a verdict worse.

    python -m stress.monotony [GAME ...] [--encounters 20] [--fights 1000]

One character gets each boon in turn. It prints whichever lowers the party's chance by over three standard
errors, or raises its losses so, and exits with 1 if any does. An ally is one more who can be lost, so its
losses are not compared.
"""

import argparse
from copy import deepcopy
from itertools import islice
from math import hypot
from random import Random

from roundkeeper import encounter_from_data
from roundkeeper.analysis.simulation import Goal, Scenario, open_workers, simulate
from roundkeeper.analysis.simulation.chance import Z_95
from roundkeeper.files import to_yaml
from stress.contests import contests, is_legal, last

NOISE = 3


def raised(holder, key, by, usual=0):
    return holder | {key: holder.get(key, usual) + by}


def pause_boons(written, sheet):
    damage = sheet.anchor.damage or {"melee": 1, "ranged": 2}[sheet.anchor.weapon]
    anchor = sheet.anchor.as_written() | {"damage": damage + 1}
    return raised(written, "extra_boxes", 1), written | {"anchor": anchor}


def paper_story_boons(written, sheet):
    return written | {"stats": raised(written.get("stats", {}), "heart", 1, 1)}, raised(written, "attack", 1)


def olde_boons(written, sheet):
    weapon = raised(sheet.weapon.as_written() | {"name": sheet.weapon.name}, "damage_bonus", 2)
    brawn, nerve = (sheet.build().stats()[stat] for stat in ("brawn", "nerve"))
    return raised(written, "hp", 5, brawn + nerve // 2), written | {"weapon": weapon}


def action_points_boons(written, _):
    return raised(written, "health", 5), raised(written, "might", 3, 7)


BOONS = {
    "pause": pause_boons,
    "paper-story": paper_story_boons,
    "dungeons-of-olde": olde_boons,
    "action-points": action_points_boons,
}


def improvements(encounter, generator):
    """Each boon's name, and the encounter with it."""
    data, party = encounter.sheet.as_written(), encounter.sheet.party
    place = generator.randrange(len(party))
    health, weapon = BOONS[encounter.game.name](data["party"][place], party[place])
    for boon, sheet in (("more health", health), ("a better weapon", weapon)):
        changed = deepcopy(data)
        changed["party"][place] = sheet
        yield f"{boon} for {party[place].name}", encounter_from_data(changed)
    joined = data | {"party": [*data["party"], data["party"][place] | {"name": "Ally"}]}
    if is_legal(joined):
        yield f"an ally like {party[place].name}", encounter_from_data(joined)


def is_above(one, other):
    return one.rate - other.rate > NOISE * hypot(one.margin, other.margin) / Z_95


def faults(game_name, encounters, fights, seed=0, workers=None):
    def play(encounter):
        return last(simulate(Scenario.of(encounter, seed=seed), Goal(fights), workers))

    generator = Random(seed)
    for number, encounter in enumerate(islice(contests(game_name, seed), encounters), 1):
        before = play(encounter)
        for boon, improved in improvements(encounter, generator):
            after = play(improved)
            same_party = len(improved.sheet.party) == len(encounter.sheet.party)
            if is_above(before.win, after.win) or (same_party and is_above(after.losses, before.losses)):
                figures = (
                    f"{one.win.rate:.0%} won, {one.losses.rate:.0%} losses, as {one.scenario.styles}"
                    for one in (before, after)
                )
                yield f"{game_name} {number}, with {boon}: {'; then '.join(figures)}.", encounter


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(BOONS))
    parser.add_argument("--encounters", type=int, default=20, help="for each game")
    parser.add_argument("--fights", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--show", action="store_true", help="print each such encounter")
    given, count = parser.parse_args(), 0
    with open_workers(given.jobs) as pool:
        for name in given.games:
            for fault, encounter in faults(name, given.encounters, given.fights, given.seed, pool):
                print(fault, to_yaml(encounter.sheet.as_written()) * given.show, sep="\n" * given.show)
                count += 1
    print(f"{count} of the boons made a verdict worse.")
    raise SystemExit(bool(count))
