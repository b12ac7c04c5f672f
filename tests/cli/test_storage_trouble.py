"""Real programs on a disk that refuses them: a clear message, and nothing overwritten."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.driving import command, written

resource = pytest.importorskip("resource")


def program(*arguments, room=None, prefix=(), **streams):
    """With `room`, no file can grow past that many bytes, which is how a full disk looks to a program."""

    def limit():
        if room is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return subprocess.run(
        [*prefix, sys.executable, "-B", "-m", "roundkeeper", *map(str, arguments)],
        **{"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
        text=True,
        preexec_fn=limit,
        timeout=60,
    )


def refusal(result):
    assert result.returncode == 2
    assert "Traceback" not in result.stderr
    return result.stderr.splitlines()[-1]


@pytest.fixture
def saved(home, tmp_path):
    """The database, with fight 1 under way, and beside the home that fight's export."""
    command("play", written(tmp_path), "--seed", 1)
    (tmp_path / "export.json").write_text(command("export", 1).out)
    return home / "roundkeeper.sqlite"


def test_a_disk_that_fills_in_mid_fight_stops_a_script_and_keeps_what_was_told(saved):
    told = command("log", 1, "--json").lines
    result = program("resume", "--json", input="\n" * 200, room=saved.stat().st_size + 50_000)
    assert "full" in refusal(result)
    kept = command("log", 1, "--json").out.splitlines()
    assert (result.stdout.splitlines(), len(kept) > len(told)) == (kept[:-1], True)
    assert result.stderr.count("Cannot use the database") == 1
    assert command("resume", "--auto", "--json").lines[-1]["outcome"]


def test_an_export_to_a_full_disk_says_so(saved, tmp_path):
    with (tmp_path / "copy.json").open("w") as copy:
        copy.seek(1_000_000)
        assert "Cannot write all of the output" in refusal(program("export", 1, stdout=copy, room=1_000_100))


def test_a_fight_can_be_rescued_from_a_disk_with_no_room_at_all(saved, tmp_path):
    assert program("export", 1, room=0).stdout == (tmp_path / "export.json").read_text()


def test_a_report_that_does_not_fit_leaves_the_old_one(tmp_path):
    report = tmp_path / "report.html"
    report.write_text("Last week's.")
    result = program("simulate", written(tmp_path), "-n", 2, "-j", 1, "--html", report, room=100)
    assert f"Cannot write '{report}'" in refusal(result)
    assert "2 fights" in result.stdout
    assert report.read_text() == "Last week's."
    assert sorted(path.name for path in tmp_path.iterdir()) == ["encounter.yaml", "report.html"]


def test_a_report_that_is_written_again_stays_as_private_as_it_was(tmp_path):
    report = tmp_path / "report.csv"
    report.touch(0o600)
    assert command("simulate", written(tmp_path), "-n", 2, "-j", 1, "--csv", report).status == 0
    assert (report.stat().st_mode & 0o777, report.stat().st_size > 0) == (0o600, True)


@pytest.mark.parametrize("arguments", ["resume --auto", "balance pause-easy --out {home}/new.yaml"])
def test_a_read_only_folder(saved, home, arguments):
    # The superuser writes anywhere, unless it gives that up.
    prefix = ("setpriv", "--bounding-set", "-dac_override") if os.geteuid() == 0 else ()
    if prefix and (not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode):
        pytest.skip("no folder is read-only to this user")
    before = saved.read_bytes()
    home.chmod(0o555)
    try:
        result = program(*(word.format(home=home) for word in arguments.split()), prefix=prefix)
    finally:
        home.chmod(0o755)
    assert "read-only" in refusal(result)
    assert (list(home.iterdir()), saved.read_bytes()) == ([saved], before)


def from_a_newer_version(path: Path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")


DAMAGE = {
    "newer Roundkeeper": from_a_newer_version,
    "is no database": lambda path: path.write_bytes(b"\xff" * 100 + path.read_bytes()[100:]),
    "It is damaged": lambda path: path.write_bytes(path.read_bytes()[:5000]),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_database_that_cannot_be_used_is_left_as_it_is(saved, tmp_path, cause):
    DAMAGE[cause](saved)
    before = saved.read_bytes()
    uses = ["play pause-easy", "resume", "fights", "delete 1 -y", "campaign new Saga pause-easy"]
    uses.append("serve --port 0 --no-browser")
    for arguments in [*map(str.split, uses), ["import", tmp_path / "export.json"]]:
        result = command(*arguments)
        assert (result.status, cause in result.err) == (2, True), arguments
    assert saved.read_bytes() == before


def test_closed_streams_are_empty_ones(saved):
    closing_all = ("sh", "-c", '"$@" <&- >&-', "sh")
    result = program("delete", 1, prefix=closing_all)
    assert (result.returncode, result.stderr.splitlines()[-1]) == (1, "It has been kept.")
