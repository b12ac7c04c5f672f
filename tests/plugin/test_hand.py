"""The tutorial's game, which knows nothing of the GM's hand, gets all of it."""

import os
import subprocess
import sys

from tests.plugin.test_tutorial import PACKAGE

ENCOUNTER = """
game: boilerplate
party: [{name: Dan, plates: 90}]
enemies: [{name: Rat, plates: 1d1+19, count: 1d1+2}]
"""
LINES = [
    "damage rat 1, rat 2 3",
    "temp dan 5; damage dan 2; sheet dan",
    "damage rat 3 16; show health rats; post plain",
    "apply blessed to dan for 1 turn",
    "punch rat 1",
    "rats punch dan",
    "roll 4d6kh3 # why",
]


def test_a_plug_in_needs_no_change(tmp_path):
    installed = tmp_path / "boilerplate-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: boilerplate\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[roundkeeper.games]\nboilerplate = boilerplate:GAME\n")
    (tmp_path / "rats.yaml").write_text(ENCOUNTER)
    paths = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(PACKAGE)]), "ROUNDKEEPER_HOME": str(tmp_path)}
    played = subprocess.run(
        [sys.executable, "-m", "roundkeeper", "play", str(tmp_path / "rats.yaml"), "--seed", "1"],
        input="\n".join(LINES),
        env=os.environ | paths,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert played.stderr == ""
    for words in (
        "sets Rat 2's Plates from 20 to 17",
        "3 temporary",
        "Failing",
        "Blessed wears off Dan",
        "Rat 3 punches Dan",
        "The GM rolls 4d6kh3 (why)",
    ):
        assert words in played.stdout
