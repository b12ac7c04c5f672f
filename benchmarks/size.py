"""How opening, answering, undoing and exports grow with a fight, and how quickly commands start.

python benchmarks/size.py
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from roundkeeper import Control, Database, Fight, Reply, encounter_from_data, export_fight, load_encounter
from roundkeeper.service.library import Library

PAUSE = Path(__file__).parents[1] / "tests" / "encounters" / "pause.yaml"
USUAL = {"copies": 1, "steps": 500, "fights": 100}


def milliseconds(action, times=15):
    def once():
        started = perf_counter()
        action()
        return 1000 * (perf_counter() - started)

    return median(once() for _ in range(times))


def endless_pause(copies, rounds=9999):
    """Eight combatants for each copy, in a fight that nobody can finish."""
    data = load_encounter(PAUSE).sheet.as_written()
    for member in data["party"] + data["enemies"]:
        member["count"] = member.get("count", 1) * copies
    return encounter_from_data(data | {"rules": {"max_rounds": rounds}})


def measure(folder, copies, steps, fights):
    with Database(Path(folder, f"{copies}-{steps}-{fights}.sqlite")) as database:
        small = endless_pause(1)
        for _ in range(fights - 1):
            Fight.start(small, database)
        fight = Fight.start(endless_pause(copies), database, seed=1)
        library = Library(database)
        while library.fight(fight.id).steps < steps:
            fight.answer(fight.questions()[0].id, Reply("end"))

        def screen(shown):
            return shown.view(), shown.log(), shown.questions()

        def answer():
            fight.answer(fight.questions()[0].id, Reply("end"))
            screen(fight)

        def undo():
            fight.undo()
            screen(fight)

        return {
            "list": milliseconds(lambda: Library(database).fights()),
            "open": milliseconds(lambda: screen(Fight(database, fight.id))),
            "answer": milliseconds(answer),
            "undo": milliseconds(undo),
        }


def export_of_a_crowd(folder):
    """Bots play a Pause of 80 combatants. Gives the MB of its export, and of memory to import it (Linux)."""
    encounter = endless_pause(10, rounds=50)
    path = Path(folder, "crowd.json")
    path.write_text(export_fight(Fight.start(encounter, seed=1, controls={"@all": Control(bot="default")})))
    peak = (
        "import sys; from roundkeeper.cli.main import run; run(sys.argv[1:]);"
        "print(open('/proc/self/status').read())"
    )
    status = subprocess.check_output(
        [sys.executable, "-c", peak, "import", path], env=os.environ | {"ROUNDKEEPER_HOME": folder}, text=True
    )
    return path.stat().st_size / 1e6, int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1e3


def start_up(folder, *arguments):
    command = [sys.executable, "-m", "roundkeeper", *arguments]
    environment = os.environ | {"ROUNDKEEPER_HOME": folder}
    return milliseconds(lambda: subprocess.run(command, capture_output=True, check=True, env=environment), 5)


def main():
    with tempfile.TemporaryDirectory() as folder:
        usual = measure(folder, **USUAL)
        print("usual size:", ", ".join(f"{name} {time:.1f} ms" for name, time in usual.items()))
        for grown, number in USUAL.items():
            times = measure(folder, **(USUAL | {grown: 10 * number}))
            ratios = ", ".join(
                f"{name} {time:.1f} ms ({time / usual[name]:.1f}x)" for name, time in times.items()
            )
            print(f"10x the {grown}: {ratios}", flush=True)
        print(
            "80 combatants: an export of {:.1f} MB, imported in {:.0f} MB".format(*export_of_a_crowd(folder))
        )
        for arguments in (["--help"], ["check", str(PAUSE)]):
            print(f"roundkeeper {arguments[0]}: {start_up(folder, *arguments):.0f} ms")


if __name__ == "__main__":
    main()
