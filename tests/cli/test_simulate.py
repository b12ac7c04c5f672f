import json
import os
import signal
import subprocess
import sys

import pytest

from roundkeeper import Database, Fight, load_encounter
from roundkeeper.cli.main import run
from tests.analysis.simulation.duels import duel, duel_installed  # noqa: F401
from tests.live.fights import started

ENCOUNTER = "tests/encounters/action-points.yaml"


@pytest.fixture
def duel_file(tmp_path):
    path = tmp_path / "duel.json"
    path.write_text(json.dumps(duel(2, 2, omens=True).sheet.as_written()))
    return str(path)


def simulated(capsys, *arguments):
    assert run(["simulate", *arguments, "--jobs", "1", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_json_keeps_its_contract(capsys):
    found = simulated(capsys, ENCOUNTER, "-n", "5", "--seed", "1", "--enemy-tactics", "Random")
    assert found["fights"] == sum(found["outcomes"].values()) == 5
    assert list(found["outcomes"]) == ["party", "enemies", "draw"]
    assert min(found["actions"], found["seconds"]) > 0
    assert isinstance(found["compiled"], bool)
    assert found["tactics"] == {"party": "default", "enemies": "random"}


def test_the_report_gives_the_verdict_and_what_it_rests_on(capsys, duel_file, tmp_path):
    files = ["--html", str(tmp_path / "r.html"), "--csv", str(tmp_path / "r.csv")]
    assert run(["simulate", duel_file, "--precision", "5%", "--seed", "1", "-j", "1", *files]) == 0
    out = capsys.readouterr().out
    for words in ("400 fights, seed 1", "the party wins", "Goes down", "default tactics", "An omen"):
        assert words in out
        assert words in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert (tmp_path / "r.csv").read_bytes().startswith(b"\xef\xbb\xbfmeasure,")


def test_a_sweep_shows_its_table(capsys, duel_file):
    arguments = ["simulate", duel_file, "-n", "20", "-j", "1", "--vary", "odds=0,10"]
    assert run(arguments) == 0
    rows = [line.split()[:3] for line in capsys.readouterr().out.splitlines()]
    assert ["0", "hopeless", "0.0%"] in rows
    assert ["10", "easy", "100.0%"] in rows
    assert run([*arguments, "--csv", "-"]) == 0
    assert [line[:6] for line in capsys.readouterr().out.splitlines()] == ["odds,f", "0,20,0", "10,20,"]


def test_the_worst_fight_is_saved_and_can_be_simulated_from_any_step(capsys, duel_file):
    saved = simulated(capsys, duel_file, "-n", "50", "--seed", "1", "--open", "worst")["opened"]["worst"]
    with Database.at_home() as database:
        assert Fight(database, saved).outcome == "enemies"
    # The hero has lost the first clash of three, and must win both of the others.
    later = simulated(capsys, "--fight", saved, "--step", "1", "-n", "1000", "--seed", "1")
    assert later["chances"]["party"]["chance"] == pytest.approx(0.25, abs=0.04)


def test_a_campaigns_party_stands_in(capsys):
    with Database.at_home() as database:
        started(ENCOUNTER, database, campaign="Tuesdays")
    found = simulated(capsys, "action-points-easy", "--campaign", "Tuesdays", "-n", "1")
    party = [one["name"] for one in found["combatants"] if one["side"] == "party"]
    assert party == [member.name for member in load_encounter(ENCOUNTER).sheet.party]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["-n", "0"], "from 1 to 100,000,000"),
        (["-n", "5", "--precision", "1%"], "not both"),
        (["--precision", "tight"], "like 0.7 or 70%"),
        (["--precision", "0"], "precision must be"),
        (["--jobs", "0"], "number of jobs"),
        (["--tactics", "randm"], "Did you mean 'random'"),
        (["--open", "wrst"], "Did you mean 'worst'"),
        (["--html", "no/such/folder.html"], "there is no folder"),
        (["--csv", "-", "--json"], "not both"),
        (["--step", "3"], "--fight"),
        (["--campaign", "Nobody's"], "no campaign"),
        (["--cluster", " "], "Dask"),
    ],
)
def test_bad_input_exits_2_with_its_cause(capsys, duel_file, arguments, complaint):
    assert run(["simulate", duel_file, *arguments]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert complaint in err


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group, as a terminal does.")
def test_ctrl_c_reports_the_fights_so_far_and_leaves_no_process(capsys):
    program = "from roundkeeper.cli.main import main; main()"
    # An easy fight reaches the first verdict, which shows that it is under way, in the fewest fights.
    arguments = ["simulate", "action-points-easy", "--seed", "1", "-n", "50000", "--jobs", "2", "--json"]
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background of a shell inherits a Ctrl-C that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert any("the party wins" in line for line in command.stderr)
        os.killpg(command.pid, signal.SIGINT)
        out, err = command.communicate(timeout=60)
    partial = json.loads(out)
    assert (command.returncode, partial["complete"], err) == (130, False, "")
    with pytest.raises(ProcessLookupError):
        os.killpg(command.pid, 0)
    whole = simulated(capsys, "action-points-easy", "--seed", "1", "-n", str(partial["fights"]))
    assert (whole["outcomes"], whole["actions"]) == (partial["outcomes"], partial["actions"])
