"""Plays bots' fights over random legal sheets and house rules, with the invariants checked at every step.

    python -m stress.random_fights --fights 100000
    python -m stress.random_fights dungeons-of-olde --edition 2017

It stops at the first crash, broken invariant or fight that fails to end, and prints that encounter.
"""

import argparse
from collections import Counter, defaultdict
from copy import deepcopy
from pathlib import Path
from random import Random

from roundkeeper import InvalidFile, encounter_from_data, load_encounter
from roundkeeper.bots.tactics import RandomTactics, Tactics, random_move
from roundkeeper.engine.words import split_list
from roundkeeper.files import to_yaml
from roundkeeper.registry import find_game, game_names
from roundkeeper.testing.conformance import check_bot_fight

ENCOUNTERS = Path(__file__).parents[1] / "tests" / "encounters"
MUTATIONS = 12
WHIMS = 0.1


class Whimsical(Tactics):
    """Sound play reaches the late stages of a fight, and a random move now and then reaches its corners."""

    def answer(self, question, state, generator):
        if generator.random() < WHIMS:
            return random_move(question.options(), generator)
        return question.suggest()


def slots(value):
    """Every place in nested data, as its holder and key."""
    for key in (
        list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from slots(value[key])


class Breeder:
    """Makes new encounters by changing known ones at random, and keeping each change that is legal."""

    def __init__(self, game_name, edition=""):
        game = find_game(game_name)
        sources = [*sorted(ENCOUNTERS.glob(f"{game_name}*.yaml")), *game.examples]
        self.stock = [load_encounter(source).sheet.as_written() for source in sources]
        self.edition = edition and game.edition(edition).name
        self.seen = defaultdict(list)
        for holder, key in slots(self.stock):
            if isinstance(key, str):
                self.seen[key].append(holder[key])
        rules = game.encounter_model().model_fields.get("rules")
        schema = rules.annotation.model_json_schema()["properties"] if rules else {}
        self.switches = {key: choices for key, field in schema.items() if (choices := self.choices(field))}

    @staticmethod
    def choices(field):
        if field.get("type") == "boolean":
            return [True, False]
        if field.get("type") == "integer":
            # Near the default, or a round cap would cut most fights short.
            usual = field.get("default", 1)
            return [usual // 2, usual - 1, usual + 1, usual + 3]
        return field.get("enum")

    def in_its_edition(self, data):
        if self.edition:
            data.setdefault("rules", {})["edition"] = self.edition
        return data

    def breed(self, generator):
        data = self.in_its_edition(deepcopy(generator.choice(self.stock)))
        encounter = encounter_from_data(data)
        for _ in range(MUTATIONS):
            changed = deepcopy(data)
            self.mutate(changed, generator)
            try:
                encounter, data = encounter_from_data(self.in_its_edition(changed)), changed
            except InvalidFile:
                continue
        return encounter

    def mutate(self, data, generator):
        if self.switches and generator.random() < 0.2:
            key = generator.choice(list(self.switches))
            data.setdefault("rules", {})[key] = generator.choice(self.switches[key])
            return
        holder, key = generator.choice(list(slots(data)))
        value = holder[key]
        other = deepcopy(generator.choice(self.seen.get(key) or [value]))
        if isinstance(value, int) and not isinstance(value, bool):
            holder[key] = generator.choice([0, 1, value - 1, value + 1, value + 3])
        elif generator.random() < 0.2:
            del holder[key]
        elif isinstance(value, list) and isinstance(other, list) and other:
            value.append(generator.choice(other))
        elif isinstance(value, str) and isinstance(other, str) and other and generator.random() < 0.5:
            holder[key] = f"{value}, {generator.choice(split_list(other))}"
        else:
            holder[key] = other


def play_random_fights(game_name, fights, seed=0, per_encounter=25, edition=""):
    """Gives a count of the outcomes. The first fight of each encounter is played wholly at random."""
    breeder, outcomes = Breeder(game_name, edition), Counter()
    for number in range(fights):
        generator = Random(f"{seed}/{number}")
        first = number % per_encounter == 0
        if first:
            encounter = breeder.breed(generator)
        tactics = RandomTactics() if first else Whimsical()
        try:
            outcomes[check_bot_fight(encounter, generator, tactics).outcome] += 1
        except Exception as error:
            error.add_note(f"Fight {number} of seed {seed}, of:\n{to_yaml(encounter.sheet.as_written())}")
            raise
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--fights", type=int, default=100_000, help="for each game")
    parser.add_argument("--per-encounter", type=int, default=25)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--edition", default="", help="play only this one")
    given = parser.parse_args()
    for name in given.games:
        outcomes = play_random_fights(name, given.fights, given.seed, given.per_encounter, given.edition)
        print(name, dict(outcomes), flush=True)
