from collections import Counter
from random import Random

import pytest

from roundkeeper import encounter_from_data
from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import RandomTactics, Tactics
from roundkeeper.games.dungeons_of_olde import GAME
from tests.games.dungeons_of_olde.scenes import ADVANCED, NEW, OLD
from tests.live.fights import written


def outcomes(rules, party, enemies, fights):
    """The standard party against its mirror image."""
    data = written(GAME.name) | {"rules": rules}
    data["enemies"] = [
        one | {"name": f"Dark {one['name']}", "at": [10 - one["at"][0], one["at"][1]]}
        for one in data["party"]
    ]
    sheet, counts = encounter_from_data(data).sheet, Counter()
    for seed in range(fights):
        fight = GAME.start(sheet)
        QuickTable(fight, Random(seed), party, enemies).play_out(GAME)
        counts[fight.outcome] += 1
    return counts


@pytest.mark.parametrize("rules", [OLD, NEW, ADVANCED])
def test_the_default_beats_random_play_and_does_not_draw_with_itself(rules):
    assert outcomes(rules, Tactics(), RandomTactics(), 10)["party"] >= 8
    assert outcomes(rules, Tactics(), Tactics(), 10)["draw"] == 0
