"""Has bots play a fight many times over, and says how it tends to go.

`simulate`, `simulate_arc` and `sweep` give ever better results. To cancel one, stop asking it for more.
"""

from roundkeeper.analysis.simulation.arcs.plan import Arc
from roundkeeper.analysis.simulation.arcs.result import ArcResult, simulate_arc
from roundkeeper.analysis.simulation.chance import Chance
from roundkeeper.analysis.simulation.result import Result
from roundkeeper.analysis.simulation.running import Goal, simulate
from roundkeeper.analysis.simulation.scenario import Bots, Scenario
from roundkeeper.analysis.simulation.sweeps import Sweep, sweep
from roundkeeper.analysis.simulation.variations import Variation
from roundkeeper.analysis.simulation.workers import Workers, open_workers

__all__ = [
    "Arc",
    "ArcResult",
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
    "simulate_arc",
    "sweep",
]
