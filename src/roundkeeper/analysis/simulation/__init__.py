"""Has bots play a fight many times over, and says how it tends to go.

`simulate` and `sweep` give ever better results. To cancel one, stop asking it for more.
"""

from roundkeeper.analysis.simulation.chance import Chance
from roundkeeper.analysis.simulation.result import Result
from roundkeeper.analysis.simulation.running import Goal, simulate
from roundkeeper.analysis.simulation.scenario import Bots, Scenario
from roundkeeper.analysis.simulation.sweeps import Sweep, sweep
from roundkeeper.analysis.simulation.variations import Variation
from roundkeeper.analysis.simulation.workers import Workers, open_workers

__all__ = [
    "Bots",
    "Chance",
    "Goal",
    "Result",
    "Scenario",
    "Sweep",
    "Variation",
    "Workers",
    "open_workers",
    "simulate",
    "sweep",
]
