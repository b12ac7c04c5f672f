"""Quick, seeded versions of the commands in stress/."""

import pytest

from stress.kills import kill_repeatedly
from stress.random_fights import play_random_fights
from tests.live.fights import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_fights_over_random_sheets_all_end(game):
    assert play_random_fights(game, 16, per_encounter=2).total() == 16


def test_no_acknowledged_answer_is_lost_to_a_kill(tmp_path):
    acknowledged, lost = kill_repeatedly(tmp_path / "fights.sqlite", 3)
    assert (acknowledged >= 3, lost) == (True, 0)
