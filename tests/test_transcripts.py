"""A whole fight of each game, stored, so that a change to a rule or a bot shows as a diff.

After a change that is meant, `python -m tests.test_transcripts` writes them again.
"""

from pathlib import Path

import pytest

from roundkeeper import Control
from tests.live.fights import GAMES, start

FOLDER = Path(__file__).parent / "transcripts"
FIGHTS = [*GAMES, "paper-story-1.6.2"]


def transcript(game):
    fight = start(game, seed=1, controls={"@all": Control(bot="default")})
    return "".join(f"{line.rule:<4}{line.text}\n" for line in fight.log())


@pytest.mark.parametrize("game", FIGHTS)
def test_the_fight_goes_as_stored(game):
    assert transcript(game) == (FOLDER / f"{game}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    for name in FIGHTS:
        (FOLDER / f"{name}.txt").write_text(transcript(name), encoding="utf-8")
