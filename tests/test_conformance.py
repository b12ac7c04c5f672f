import pytest

from roundkeeper import load_encounter
from roundkeeper.engine.errors import BrokenInvariant
from roundkeeper.testing import check_conformance
from tests.live.fights import ENCOUNTERS


@pytest.mark.parametrize("path", sorted(ENCOUNTERS.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_game_conforms(path):
    check_conformance(load_encounter(path), fights=1, answers=24)


def test_a_game_that_loses_dice_does_not(monkeypatch):
    encounter = load_encounter(ENCOUNTERS / "pause.yaml")
    honest_step = encounter.game.step

    def leaky_step(pause, table):
        honest_step(pause, table)
        pause.external_time = 0

    monkeypatch.setattr(encounter.game, "step", leaky_step)
    with pytest.raises(BrokenInvariant, match="dice are conserved"):
        check_conformance(encounter)
