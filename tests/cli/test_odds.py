import json

import pytest

from roundkeeper.cli.main import run


def outcomes(capsys, line):
    assert run(["odds", *line.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["outcomes"]


@pytest.mark.parametrize(
    ("line", "lowest", "chance"),
    [
        ("2d6-1", "1", 1 / 36),
        ("1d6-6", "-5", 1 / 6),
        ("9+2d6", "11", 1 / 36),
        ("D8 + 1", "2", 1 / 8),
        ("2d8!-1", "1", 1 / 64),
        ("4d6kh3", "3", 1 / 1296),
        ("d%", "1", 0.01),
    ],
)
def test_dice_sums(capsys, line, lowest, chance):
    assert next(iter(outcomes(capsys, line).items())) == (lowest, pytest.approx(chance))


def test_a_pause_check(capsys):
    found = outcomes(capsys, "pause --dice 2 --tn=6 --attacker none --defender bonus")
    assert found == {"failure": pytest.approx(0.75), "success": pytest.approx(0.25)}


def test_an_outcome_that_cannot_happen_is_listed(capsys):
    assert outcomes(capsys, "pause --dice 1 --tn 6 --attacker penalty") == {"failure": 1, "success": 0}


def test_a_paper_story_check_is_given_by_grade(capsys):
    # One die with no nudges fails on a 1, 2 or 3, and on nothing else: a 6 and a 1 are only half 1s.
    assert outcomes(capsys, "paper-story --dice 1 --stat 0")["0"] == pytest.approx(0.5, abs=1e-9)


def test_bars_are_drawn_to_scale(capsys):
    assert run(["odds", "2d2"]) == 0
    assert [line.count("█") for line in capsys.readouterr().out.splitlines()[2:]] == [20, 40, 20]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0d6", "rolls no dice"),
        ("1d0", "0 sides"),
        ("999999d6", "limit is 100"),
        ("20d100kh11", "1,000 sides in all"),
        ("paws", "Did you mean 'pause'"),
        ("pause --dice 3", "Give --tn"),
        ("pause --dice 3 --tn 11", "from 1 to 10"),
        ("pause --dice 3 --tn 6 --attacker bonsu", "Did you mean 'bonus'"),
    ],
)
def test_bad_input_names_its_cause(capsys, line, cause):
    assert run(["odds", *line.split()]) == 2
    assert cause in capsys.readouterr().err
