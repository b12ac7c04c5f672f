import asyncio
import multiprocessing
import socket
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from roundkeeper import RoundkeeperError, load_encounter
from roundkeeper.analysis.simulation import (
    Arc,
    Goal,
    Scenario,
    Variation,
    cluster,
    open_workers,
    simulate,
    simulate_arc,
    sweep,
)
from roundkeeper.analysis.simulation import workers as pools
from tests.analysis.simulation.duels import last, repeatable, unpiloted

ENCOUNTER = "tests/encounters/action-points.yaml"


def test_two_processes_give_what_one_does_and_then_end():
    scenario, goal = Scenario.of(load_encounter(ENCOUNTER), seed=3), Goal(precision=0.15)
    before = multiprocessing.active_children()
    with open_workers(2) as workers:
        shared = last(simulate(scenario, goal, workers))
    assert multiprocessing.active_children() == before
    assert repeatable(shared) == repeatable(last(simulate(scenario, goal)))


def test_a_worker_that_dies_is_reported():
    def lose_a_worker():
        before = set(multiprocessing.active_children())
        with open_workers(2) as workers:
            results = simulate(Scenario.of(load_encounter(ENCOUNTER)), Goal(2000), workers)
            next(results)
            (set(multiprocessing.active_children()) - before).pop().kill()
            last(results)

    with pytest.raises(RoundkeeperError, match="A worker process died"):
        lose_a_worker()


def test_a_script_with_no_main_guard_is_told_so(tmp_path):
    script = tmp_path / "script.py"
    # With another thread about, workers are spawned, as they always are on Windows and macOS.
    script.write_text(
        "import threading\n"
        "from roundkeeper import load_encounter\n"
        "from roundkeeper.analysis.simulation import *\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "with open_workers(2) as workers:\n"
        f"    list(simulate(Scenario.of(load_encounter({ENCOUNTER!r})), Goal(1), workers))\n"
    )
    err = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60).stderr
    assert "RoundkeeperError: The worker processes could not start" in err
    assert "memory" not in err


def test_windows_gets_no_more_processes_than_it_can_wait_on(monkeypatch):
    sizes = []
    monkeypatch.setattr(pools, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(pools, "_processes", lambda size: nullcontext(sizes.append(size)))
    with open_workers(100):
        assert sizes == [61]


def test_a_cluster_gives_what_one_process_does(monkeypatch):
    distributed = pytest.importorskip("distributed")
    variations = [Variation.parse("Hobgoblin.count=1,3"), Variation.parse("tactics=steady")]
    arguments = load_encounter(ENCOUNTER), variations, Goal(10)
    arc = unpiloted(Arc.of([ENCOUNTER, "rest", ENCOUNTER], seed=4))
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 2}
    with distributed.LocalCluster(n_workers=0, **settings) as local:
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "_WORKER_SECONDS", 0.1)
            with pytest.raises(RoundkeeperError, match="has no workers"):
                open_workers(cluster=local.scheduler_address).__enter__()
        local.scale(1)
        local.wait_for_workers(1)
        with open_workers(cluster=local.scheduler_address) as workers:
            remote = last(sweep(*arguments, workers, seed=4))
            assert local.scheduler.n_tasks >= 2
            remote_arc = last(simulate_arc(arc, Goal(4), workers))
        monkeypatch.setattr(cluster, "_WORKER_SECONDS", 0.1)

        async def fetch_as_the_last_worker_leaves(**request):
            results = await local.scheduler.gather(**request)
            for worker in list(local.scheduler.workers):
                await local.scheduler.remove_worker(worker, stimulus_id="leaving")
            await asyncio.sleep(0.1)  # The client hears of it before it gets the results.
            return results

        monkeypatch.setitem(local.scheduler.handlers, "gather", lambda comm, **_: comm.abort())
        with (
            pytest.raises(RoundkeeperError, match="was lost"),
            open_workers(cluster=local.scheduler_address) as workers,
        ):
            workers.wait_for(workers.submit(abs, 1))
        monkeypatch.setitem(local.scheduler.handlers, "gather", fetch_as_the_last_worker_leaves)
        with (
            pytest.raises(RoundkeeperError, match="has no workers"),
            open_workers(cluster=local.scheduler_address) as workers,
        ):
            last(simulate(Scenario.of(arguments[0]), Goal(10**6), workers))
    here = last(sweep(*arguments, seed=4))
    assert [result.tally for result in remote.results] == [result.tally for result in here.results]
    assert remote_arc.tally == last(simulate_arc(arc, Goal(4))).tally


def test_a_missing_cluster_is_reported(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(RoundkeeperError, match="No Dask scheduler answers"):
            open_workers(cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}").__enter__()
