import signal
import socket
import subprocess
import sys

import httpx
import psutil

from roundkeeper.cli.main import run


def test_serve_prints_the_link_listens_on_loopback_and_stops_on_ctrl_c_with_a_stream_open():
    program = "from roundkeeper.cli.main import main; main()"
    command = [sys.executable, "-c", program, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            link = httpx.URL(server.stdout.readline().strip())
            assert [one.laddr.ip for one in psutil.Process(server.pid).net_connections()] == ["127.0.0.1"]
            with httpx.Client(
                base_url=link.copy_with(query=None), params=link.params, trust_env=False, timeout=30
            ) as gm:
                fight = gm.post("/api/fights", json={"example": "pause-easy"}).json()["fight"]
                with gm.stream("GET", f"/api/fights/{fight}/events") as response:
                    server.send_signal(signal.SIGINT)
                    assert b'"stopping"' in response.read()
            rest, errors = server.communicate(timeout=30)
        finally:
            server.kill()
    assert (server.returncode, rest) == (0, "")
    assert "Traceback" not in errors
    assert link.params["token"] not in errors


def test_a_port_in_use_is_a_clear_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["serve", "--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "another program is using it" in capsys.readouterr().err


def test_a_hosted_table_keeps_the_gms_link_out_of_its_log(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(tmp_path))
    program = "from roundkeeper.cli.main import main; main()"
    options = ["--port", "0", "--no-browser", "--public-url", "table.example"]
    command = [sys.executable, "-c", program, "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            log = server.stdout.readline()
            server.send_signal(signal.SIGINT)
            log += server.communicate(timeout=30)[0]
        finally:
            server.kill()
    file = tmp_path / "gm-link.txt"
    assert file.read_text().startswith("https://table.example/?token=")
    assert file.stat().st_mode & 0o077 == 0
    assert "gm-link.txt" in log
    assert file.read_text().strip().partition("=")[2] not in log
