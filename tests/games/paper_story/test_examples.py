from random import Random

import pytest

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.codec import clone
from roundkeeper.files import load_encounter
from roundkeeper.games.paper_story import GAME
from tests.games.paper_story.scenes import problems

FIGHTS = 50


@pytest.mark.parametrize(
    ("name", "least", "most"), [("easy", 0.9, 1), ("fair", 0.5, 0.85), ("deadly", 0.1, 0.45)]
)
def test_the_examples_deserve_their_names(name, least, most):
    encounter, wins = load_encounter(f"paper-story-{name}"), 0
    start = GAME.start(encounter.sheet)
    for seed in range(FIGHTS):
        story = clone(start)
        QuickTable(story, Random(seed), Tactics(), Tactics()).play_out(GAME)
        wins += story.outcome == "party"
    assert not encounter.warnings
    assert least <= wins / FIGHTS <= most


def test_the_ready_made_enemies_load():
    assert problems(enemies=list(GAME.encounter_model().profiles().values())) == []
