"""Kills a program that is answering as fast as it can, and checks that every acknowledged answer is there.

python -m stress.kills --kills 200
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from roundkeeper import Control, Database, Fight, load_encounter
from roundkeeper.registry import find_game, game_names
from roundkeeper.service.library import Library

LONGEST_LIFE = 60
"""Seconds, after which a victim that nobody killed stops by itself."""


def answer_until_killed(path, game):
    """Goes on with the unfinished fights. Each answer is acknowledged by a line on standard output."""
    deadline, fight = time.monotonic() + LONGEST_LIFE, None
    with Database(path) as database:
        while time.monotonic() < deadline:
            if fight is None or fight.finished:
                unfinished = [
                    one.id for one in Library(database).fights() if one.game == game and not one.finished
                ]
                controls = {"@party": Control(dice="manual")}
                encounter = load_encounter(next(iter(find_game(game).examples)))
                fight = (
                    Fight(database, unfinished[0])
                    if unfinished
                    else Fight.start(encounter, database, controls=controls)
                )
                continue
            question = fight.questions()[0].id
            fight.answer(question)
            print(fight.id, question, flush=True)


def kill_repeatedly(path, kills, seed=0):
    """Gives how many answers were acknowledged, and how many of those were lost."""
    generator, acknowledged, lost = Random(seed), 0, 0
    for _ in range(kills):
        command = [sys.executable, __file__, "--victim", str(path), generator.choice(game_names())]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as victim:
            first = victim.stdout.readline()
            time.sleep(generator.random() * 0.2)
            victim.kill()
            lines = [line.split() for line in [first, *victim.stdout] if line.endswith("\n")]
        assert lines, "the program could not go on from where it was killed"
        with Database(path) as database:
            assert database.value("PRAGMA quick_check") == "ok"
            for fight_id, question in lines:
                fight = Library(database).fight(fight_id)
                fight.game.check_invariants(fight.state())
                lost += fight.past.moment_answering(question, fight.header.cursor) is None
        acknowledged += len(lines)
    return acknowledged, lost


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--victim", nargs=2, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.victim:
        answer_until_killed(Path(given.victim[0]), given.victim[1])
        sys.exit()
    with tempfile.TemporaryDirectory() as folder:
        answers, missing = kill_repeatedly(Path(folder, "fights.sqlite"), given.kills, given.seed)
    print(f"{given.kills} kills, {answers} acknowledged answers, {missing} lost")
    sys.exit(bool(missing))
