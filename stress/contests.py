"""New encounters that either side might win, made by recasting the known ones."""

from collections import deque
from copy import deepcopy
from dataclasses import replace
from random import Random

from roundkeeper import InvalidFile, encounter_from_data, load_encounter
from roundkeeper.analysis.simulation import Goal, Scenario, simulate
from roundkeeper.analysis.simulation.scenario import Pilot
from roundkeeper.files.merging import merged
from roundkeeper.registry import find_game
from stress.random_fights import ENCOUNTERS

SIDES = ("party", "enemies")
KEPT_BY_A_ROLE = ("name", "at", "count")
MOST_STEPS = 16


def last(news):
    return deque(news, maxlen=1)[0]


def recast(stock, generator):
    """One of the stock, with about half of its combatants played by those of the others."""
    data = deepcopy(generator.choice(stock))
    for side in SIDES:
        for place, role in enumerate(data[side]):
            actor = generator.choice([one for other in stock for one in other[side]])
            sheet = {key: value for key, value in actor.items() if key not in KEPT_BY_A_ROLE}
            changed = deepcopy(data)
            changed[side][place] = sheet | {key: role[key] for key in KEPT_BY_A_ROLE if key in role}
            if generator.random() < 0.5 and is_legal(changed):
                data = changed
    return encounter_from_data(data)


def is_legal(data):
    try:
        encounter_from_data(data)
    except InvalidFile:
        return False
    return True


def strengthened(encounter, steps):
    enemies = [
        merged(one.as_dice(encounter.game.strengthen(one, steps)), one.as_written())
        for one in encounter.sheet.enemies
    ]
    return encounter_from_data(encounter.sheet.as_written() | {"enemies": enemies})


def in_doubt(encounter):
    """At a strength at which the party wins 25 to 75% of a few fights, if it has one."""
    weakest, strongest = -MOST_STEPS, MOST_STEPS
    while weakest <= strongest:
        steps = (weakest + strongest) // 2
        tried = strengthened(encounter, steps)
        win = last(simulate(replace(Scenario.of(tried, seed=0), pilot=Pilot()), Goal(50))).win.rate
        if 0.25 <= win <= 0.75:
            return tried
        weakest, strongest = (steps + 1, strongest) if win > 0.5 else (weakest, steps - 1)
    return None


def contests(game_name, seed):
    """As many as are asked for."""
    sources = [ENCOUNTERS / f"{game_name}.yaml", *find_game(game_name).examples]
    sheets = [load_encounter(source).sheet for source in sources]
    stock, generator = [one.as_written() for one in sheets if not one.scene], Random(f"{game_name}/{seed}")
    while True:
        if found := in_doubt(recast(stock, generator)):
            yield found
