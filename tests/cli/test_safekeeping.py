"""Our files are their owner's alone, can be backed up, and are whole after any orderly stop."""

import errno
import io
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx
import psutil
import pytest

from roundkeeper.cli.campaigns.editing import editor_command
from roundkeeper.cli.streams import is_closed_pipe, prepare_streams
from roundkeeper.store.database import Database
from tests.cli.driving import command, written

pytestmark = pytest.mark.skipif(os.name != "posix", reason="modes and signals are POSIX's")


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def saved(home, tmp_path):
    command("play", written(tmp_path), "--seed", 1)
    return home / "roundkeeper.sqlite"


def modes(folder):
    return {path.name.removeprefix("roundkeeper"): path.stat().st_mode & 0o777 for path in folder.iterdir()}


def ask(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchone()[0]


def fights_in_a_copy(home):
    return ask(shutil.copy(home / "roundkeeper.sqlite", home.parent), "SELECT count(*) FROM fights")


def test_new_and_old_files_in_a_public_folder_are_private(home):
    home.mkdir(0o755)
    private = {".sqlite": 0o600, ".sqlite-wal": 0o600, ".sqlite-shm": 0o600}
    with Database.at_home():
        assert modes(home) == private
        for path in home.iterdir():
            path.chmod(0o644)
        command("fights")
        assert modes(home) == private


def test_a_backup_is_private_and_has_what_is_only_in_the_journal(saved, home, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    with Database.at_home() as database:
        database.execute("CREATE TABLE latest AS SELECT 7")
        assert command("backup", folder / "roundkeeper.sqlite").status == 0
    assert modes(folder) == {".sqlite": 0o600}
    assert ask(folder / "roundkeeper.sqlite", "SELECT * FROM latest") == 7
    log = command("log", 1).out
    shutil.rmtree(home)
    folder.rename(home)
    assert command("log", 1).out == log != ""


def test_a_backup_leaves_an_older_database_at_its_version(saved, tmp_path):
    with closing(sqlite3.connect(saved)) as connection:
        connection.execute("PRAGMA user_version = 6")
    command("backup", tmp_path / "copy")
    assert [ask(path, "PRAGMA user_version") for path in (saved, tmp_path / "copy")] == [6, 6]


def test_a_backup_replaces_a_file_only_when_told_to_and_only_by_a_sound_copy(saved, tmp_path):
    copy = tmp_path / "copy"
    copy.write_text("Mine.")
    assert ("--force" in command("backup", copy).err, copy.read_text()) == (True, "Mine.")
    for target in (saved, f"{saved}-wal", tmp_path, tmp_path / "nowhere" / "copy"):
        assert command("backup", target, "--force").status == 2
    assert command("backup", copy, "--force").status == 0
    saved.write_bytes(saved.read_bytes()[:8192].ljust(saved.stat().st_size, b"\xff"))
    assert command("backup", copy, "--force").status == 2
    assert (ask(copy, "SELECT count(*) FROM fights"), copy.stat().st_mode & 0o777) == (1, 0o600)
    assert not list(tmp_path.glob(".roundkeeper*"))


def test_with_no_database_there_is_no_backup(tmp_path):
    assert "nothing to back up" in command("backup", tmp_path / "copy").err


@contextmanager
def running(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "roundkeeper", *arguments], text=True, **pipes) as program:
        try:
            yield program
        finally:
            program.kill()


def stop(program, name):
    program.send_signal(getattr(signal, name))
    program.wait(30)
    assert "Traceback" not in program.stderr.read()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_server_that_is_stopped_leaves_one_whole_file_and_no_worker(home, name):
    with running("serve", "--port", "0", "--no-browser") as server:
        link = httpx.URL(server.stdout.readline().strip())
        site = link.copy_with(query=None)
        with httpx.Client(base_url=site, params=link.params, trust_env=False, timeout=60) as gm:
            gm.post("/api/fights", json={"example": "pause-easy", "seed": 1}).raise_for_status()
            question = gm.get("/api/fights/1").json()["questions"][0]["id"]
            gm.get("/api/fights/1/odds", params=link.params.set("question", question)).raise_for_status()
        workers = psutil.Process(server.pid).children()
        stop(server, name)
    assert [worker.is_running() for worker in workers] == [False]
    assert (modes(home), fights_in_a_copy(home)) == ({".sqlite": 0o600}, 1)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_fight_in_the_terminal_that_is_stopped_leaves_one_whole_file(home, name):
    with running("play", "pause-easy", "--json") as table:
        table.stdout.readline()
        stop(table, name)
    assert table.returncode == -getattr(signal, name)
    assert (modes(home), fights_in_a_copy(home)) == ({".sqlite": 0o600}, 1)


def test_the_file_is_whole_though_another_connection_is_left_open(home, tmp_path):
    with Database.at_home():
        command("play", written(tmp_path))
        assert fights_in_a_copy(home) == 1


def test_an_old_sqlite_is_named_before_anything_is_written(home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 29, 0))
    assert ("needs SQLite 3.30" in command("fights").err, modes(home)) == (True, {})


def test_redirected_output_is_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252"))
    prepare_streams()
    print("Łódź", end="", flush=True)
    assert sys.stdout.buffer.getvalue() == "Łódź".encode()


def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch):
    errors = [BrokenPipeError(), OSError(errno.EINVAL, ""), OSError(errno.EINVAL, "", "a?.yaml")]
    assert list(map(is_closed_pipe, errors)) == [True, False, False]
    monkeypatch.setattr(sys, "platform", "win32")
    assert list(map(is_closed_pipe, errors)) == [True, True, False]


def test_an_editor_may_be_quoted_or_have_spaces_in_its_name(tmp_path):
    program = r"C:\Program Files\Notepad++\notepad++.exe"
    assert editor_command(f'"{program}" -multiInst', windows=True) == [program, "-multiInst"]
    (tmp_path / "my editor").touch(0o700)
    assert editor_command(str(tmp_path / "my editor"), windows=False) == [str(tmp_path / "my editor")]
