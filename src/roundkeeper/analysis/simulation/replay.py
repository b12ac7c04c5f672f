"""Opening a simulated fight as an ordinary saved one."""

import json
from typing import TYPE_CHECKING

from roundkeeper.analysis.simulation.scenario import Scenario
from roundkeeper.engine.codec import clone
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.files import encounter_from_data

if TYPE_CHECKING:
    from roundkeeper.live.fight import Fight
    from roundkeeper.store.database import Database


def open_fight(scenario: Scenario, number: int, database: "Database | None" = None) -> "Fight":
    """Play one fight over again, live and with the same luck. `Result.typical` and `worst` are numbers."""
    # Imported here to spare worker processes, which never need the live table.
    from roundkeeper.live.controls import EVERYONE, THE_PARTY, Control
    from roundkeeper.live.fight import Fight
    from roundkeeper.live.luck import SequentialLuck

    label = f" (simulated fight {number})"
    title = scenario.title[: LONGEST_NAME - len(label)] + label
    return Fight.start(
        encounter_from_data(json.loads(scenario.encounter_json) | {"title": title}),
        database,
        controls={EVERYONE: Control(bot=scenario.bots.enemies), THE_PARTY: Control(bot=scenario.bots.party)},
        state=clone(scenario.start),
        luck=SequentialLuck(scenario.generator(number)),
    )
