import pytest

from roundkeeper import load_encounter
from roundkeeper.analysis.simulation import Goal, Scenario, simulate
from roundkeeper.analysis.simulation.result import COMPILED
from tests.analysis.simulation.duels import last


@pytest.mark.skipif(not COMPILED, reason="Uncompiled, so many fights would take minutes.")
@pytest.mark.whole_pilot
@pytest.mark.parametrize("name", ["easy", "fair", "deadly"])
@pytest.mark.parametrize("game", ["pause", "paper-story", "dungeons-of-olde", "action-points"])
def test_the_examples_deserve_their_names(game, name):
    encounter = load_encounter(f"{game}-{name}")
    assert not encounter.warnings
    assert last(simulate(Scenario.of(encounter, seed=1), Goal(400))).grade == name
