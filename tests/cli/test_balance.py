import json

import pytest

from roundkeeper.cli.main import run
from tests.analysis.simulation.duels import duel_installed  # noqa: F401

# The hero must win every clash, at 0.8 each: 0.512 against three rats.
CELLAR = """\
game: duel
rules: {odds: 8}
party: [{name: Hero}]
enemies:
  - name: Rat  # squeaks
"""


@pytest.fixture
def cellar(tmp_path):
    path = tmp_path / "cellar.yaml"
    path.write_text(CELLAR)
    return path


def balanced(cellar, *arguments):
    return run(["balance", str(cellar), "--seed", "1", "--jobs", "1", "--tolerance", "5%", *arguments])


def test_it_reports_the_changes_and_writes_them_with_the_comments(capsys, cellar):
    out = cellar.with_name("new.yaml")
    assert balanced(cellar, "--win", "0.5", "--out", str(out), "--json") == 0
    found = json.loads(capsys.readouterr().out)
    assert found["changes"] == [{"enemy": "Rat", "key": "count", "before": 1, "after": 3}]
    assert found["win_rate"] == pytest.approx(0.512, abs=0.05)
    assert out.read_text() == CELLAR + "    count: 3\n"


def test_by_default_it_overwrites_nothing(capsys, cellar):
    taken = cellar.with_name("cellar-balanced.yaml")
    taken.write_text("mine")
    assert balanced(cellar, "--win", "50%", "--only", "strength") == 0
    assert "Rat: hp from 1 to 3" in capsys.readouterr().out
    assert (cellar.read_text(), taken.read_text()) == (CELLAR, "mine")
    assert cellar.with_name("cellar-balanced-2.yaml").read_text() == CELLAR + "    hp: 3\n"


def test_out_of_reach_it_says_so_and_writes_nothing(capsys, cellar):
    assert balanced(cellar, "--win", "97") == 1
    assert "Cannot get within 5 points of 97%" in capsys.readouterr().out
    assert list(cellar.parent.glob("*.yaml")) == [cellar]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--win", "170%"], "from 1% to 99%"),
        (["--win", "nan"], "like 0.7 or 70%"),
        (["--only", "numbers"], "Did you mean 'number'"),
        (["--keep", "Cat"], "There is no enemy 'Cat'"),
        (["--out", "."], "is a folder"),
    ],
)
def test_bad_input_exits_2_with_its_cause(capsys, cellar, arguments, complaint):
    assert balanced(cellar, *arguments) == 2
    assert complaint in capsys.readouterr().err
