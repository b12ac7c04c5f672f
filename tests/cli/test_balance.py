import json
import sys

import pytest

from roundkeeper.analysis import balancing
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
    assert found["changes"] == [
        {"enemy": "Rat", "key": "count", "before": 1, "after": 3, "label": "Copies", "copies": None}
    ]
    assert found["win_rate"] == pytest.approx(0.512, abs=0.05)
    assert out.read_text() == CELLAR + "    count: 3\n"


def test_another_of_the_line_ups_can_be_picked(capsys, cellar):
    assert balanced(cellar, "--win", "0.5") == 0
    shown = capsys.readouterr().out
    assert "2. Tougher enemies. Confirmed with a tolerance of 6 points" in shown
    assert "--seed 1 and --pick 2" in shown
    out = cellar.with_name("new.yaml")
    assert balanced(cellar, "--win", "0.5", "--pick", "2", "--out", str(out)) == 0
    assert out.read_text() == CELLAR + "    hp: 3\n"


def test_a_line_up_that_was_not_found_cannot_be_picked(capsys, cellar):
    assert balanced(cellar, "--win", "0.5", "--only", "number", "--pick", "2") == 1
    assert "only 1 line-up to pick from" in capsys.readouterr().err
    assert list(cellar.parent.glob("*.yaml")) == [cellar]


@pytest.mark.parametrize("offers", [0, 1])
def test_ctrl_c_keeps_what_has_been_confirmed(monkeypatch, cellar, offers):
    def interrupted(*arguments, search=balancing.balance, **options):
        for news in search(*arguments, **options):
            yield news
            if len(news.offers) == offers:
                raise KeyboardInterrupt

    monkeypatch.setattr(balancing, "balance", interrupted)
    assert balanced(cellar, "--win", "0.5") == 130
    written = [path.read_text() for path in cellar.parent.glob("*-balanced.yaml")]
    assert written == [CELLAR + "    count: 3\n"] * offers


def test_by_default_it_overwrites_nothing(capsys, cellar):
    taken = cellar.with_name("cellar-balanced.yaml")
    taken.write_text("mine")
    assert balanced(cellar, "--win", "50%", "--only", "strength") == 0
    assert "Rat: HP from 1 to 3" in capsys.readouterr().out
    assert (cellar.read_text(), taken.read_text()) == (CELLAR, "mine")
    assert cellar.with_name("cellar-balanced-2.yaml").read_text() == CELLAR + "    hp: 3\n"


def test_a_cap_on_losses_is_kept(capsys, cellar):
    cellar.write_text(CELLAR.replace("odds: 8", "odds: 8, mortal: true"))
    assert balanced(cellar, "--win", "0.5", "--max-losses", "42%", "--json") == 0
    # Two rats kill in 36% of fights, and three in 49%.
    found = json.loads(capsys.readouterr().out)
    assert (found["changes"][0]["after"], found["losses"]["chance"] < 0.42) == (2, True)


WRITERS = [
    ["balance", "--win", "0.5", "--tolerance", "9%", "--out"],
    ["simulate", "-n", "3", "--csv"],
    ["simulate", "-n", "3", "--html"],
]


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    ("name", "content"), [("cellar.yaml", CELLAR), ("other.txt", CELLAR), ("broken.YML", "game: [duel")]
)
def test_an_encounter_is_replaced_only_by_force(capsys, cellar, writer, name, content):
    target = cellar.with_name(name)
    target.write_text(content)
    arguments = [*writer, str(target), str(cellar), "--seed", "1", "-j", "1"]
    assert (run(arguments), target.read_text()) == (2, content)
    assert "--force" in capsys.readouterr().err
    assert run([*arguments, "--force"]) == 0
    assert target.read_text(encoding="utf-8") != content


@pytest.mark.parametrize("writer", WRITERS[1:])
def test_a_report_is_written_again_without_force(cellar, writer):
    assert [run([*writer, str(cellar.with_name("report")), str(cellar), "-j", "1"]) for _ in range(2)] == [
        0,
        0,
    ]


@pytest.mark.parametrize("writer", WRITERS)
def test_the_file_is_written_though_nobody_reads_the_output(monkeypatch, cellar, writer):
    def gone(words):
        raise BrokenPipeError

    target = cellar.with_name("new")
    with monkeypatch.context() as patch:
        for stream in (sys.stdout, sys.stderr):
            patch.setattr(stream, "write", gone)
        with pytest.raises(BrokenPipeError):
            run([*writer, str(target), str(cellar), "--seed", "1", "-j", "1"])
    assert "Rat" in target.read_text(encoding="utf-8")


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
        (["--max-losses", "0"], "cap on losses must be"),
        (["--offers", "0"], "from 1 to 3"),
        (["--pick", "0"], "from 1 to 3"),
        (["--pick", "3", "--offers", "2"], "needs --offers to be at least 3"),
        (["--out", "."], "is a folder"),
    ],
)
def test_bad_input_exits_2_with_its_cause(capsys, cellar, arguments, complaint):
    assert balanced(cellar, *arguments) == 2
    assert complaint in capsys.readouterr().err
