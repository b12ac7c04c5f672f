"""How long another fight on the same server waits while look-ahead plays a whole fight.

    python benchmarks/waiting.py

It starts a server of its own on loopback, with a scratch database, and stops it at the end.
"""

from concurrent.futures import ThreadPoolExecutor
from time import perf_counter, sleep

from load import scratch_server

LONGEST_SECONDS = 240


def main() -> None:
    with scratch_server() as (gm, _), ThreadPoolExecutor() as threads:
        body = {"example": "pause-fair", "seed": 1}
        slow, other = (f"/api/fights/{gm.post('/api/fights', json=body).json()['fight']}" for _ in range(2))

        def think() -> float:
            began = perf_counter()
            gm.post(f"{slow}/control", json={"scope": "@all", "control": {"bot": "look-ahead"}})
            while not gm.get(slow).json()["finished"] and perf_counter() < began + LONGEST_SECONDS:
                sleep(0.2)
            return perf_counter() - began

        thinking, waits = threads.submit(think), []
        while not thinking.done():
            began = perf_counter()
            gm.post(f"{other}/note", json={"text": "Still here."}).raise_for_status()
            gm.get(other).raise_for_status()
            waits.append(perf_counter() - began)
            sleep(0.05)
    print(f"The bots thought for {thinking.result():.1f} s.")
    print(f"Of {len(waits)} changes and reads of another fight, the longest took {max(waits):.3f} s.")
    print(f"That is {max(waits) / thinking.result():.1%} of the thinking.")


if __name__ == "__main__":
    main()
