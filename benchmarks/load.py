"""Many tables at once: how soon each answer reaches every screen, and how much memory the server takes.

    python benchmarks/load.py [--fights 50] [--seconds 30] [--odds] [--encounter ENCOUNTER ...]

It starts a server of its own on loopback, with a scratch database, and stops it at the end. Each fight has
six screens on the stream that the pages use (the GM, four players, a spectator), and an answer a second.
Each fight is first rehearsed here with the same seed, which tells exactly what every screen should receive.
An update's time runs from when its answer was due to be sent, and one that never comes as rehearsed is lost.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from statistics import quantiles
from time import perf_counter
from urllib.parse import urlsplit

import httpx
import psutil
from pydantic_core import to_json

from roundkeeper import GM, SPECTATOR, Encounter, Fight, Viewer, load_encounter
from roundkeeper.service.library import Library
from roundkeeper.web.streams import differences
from roundkeeper.web.table.screen import Painter

USUAL = ["pause-fair", "paper-story-deadly", "dungeons-of-olde-fair", "action-points-fair"]
"""Each lasts for 30 answers."""
PLAYERS = 4
SEEDS = 3
"""For each encounter."""
MOST_FIGHTS, MOST_SECONDS = 100, 60
PATIENCE = 10


@dataclass
class Script:
    encounter: Encounter
    seed: int
    viewers: list[Viewer]
    questions: list[tuple[str, int]] = field(default_factory=list)
    """Each with the place among `viewers` of who answers it."""
    updates: list[list[tuple[int, bytes]]] = field(default_factory=list)
    """For each viewer, the number of each answer that they can see, and what it sends them."""


def rehearse(encounter: Encounter, seed: int, answers: int) -> Script | None:
    """None if the fight is over too soon."""
    fight = Fight.start(encounter, seed=seed)
    party = cycle(card.id for card in fight.view().cards if card.side == "party")
    viewers = [GM, *(Viewer(holds=(next(party),)) for _ in range(PLAYERS)), SPECTATOR]
    script = Script(encounter, seed, viewers, updates=[[] for _ in viewers])
    library = Library(fight.database)
    painter = Painter(library)
    screens = [differences(painter.parts, viewer) for viewer in viewers]
    for changes in screens:
        changes(library.fight(fight.id))
    for number in range(answers):
        if fight.finished:
            return None
        question = fight.questions()[0]
        seat = next((place for place, viewer in enumerate(viewers) if question.who in viewer.holds), 0)
        script.questions.append((question.id, seat))
        fight.answer(question.id, viewer=viewers[seat])
        for changes, updates in zip(screens, script.updates, strict=True):
            if parts := changes(library.fight(fight.id)):
                updates.append((number, to_json(parts)))
    return script


def scripts_of(source: str, answers: int) -> list[Script]:
    encounter = load_encounter(source)
    found = list(islice(filter(None, (rehearse(encounter, seed, answers) for seed in range(1, 20))), SEEDS))
    return found or sys.exit(f"{source} is over before {answers} answers. Ask for fewer seconds.")


class Table:
    """Speaks HTTP by hand, so that this process takes little from the server that it measures."""

    def __init__(self, gm: httpx.Client, script: Script) -> None:
        self.script, self.port = script, gm.base_url.port
        body = {"encounter": script.encounter.sheet.as_written(), "seed": script.seed}
        self.path = f"/api/fights/{gm.post('/api/fights', json=body).raise_for_status().json()['fight']}"
        seats = [gm.post(f"{self.path}/seats", json={"holds": one.holds}) for one in script.viewers[1:]]
        self.tokens = [gm.params["token"], *(seat.json()["token"] for seat in seats)]
        self.due: list[float] = []
        self.delays: list[float] = []
        self.connected = asyncio.Barrier(len(self.tokens) + 1)

    async def connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection("127.0.0.1", self.port, limit=2**24)

    def request(self, method: str, path: str, seat: int, body: str = "", key: str = "") -> bytes:
        headers = {
            "Host": f"127.0.0.1:{self.port}",
            "Authorization": f"Bearer {self.tokens[seat]}",
            "Content-Type": "application/json",
            "Content-Length": len(body),
        } | ({"Idempotency-Key": f"{self.path}{key}"} if key else {})
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{method} {self.path}/{path} HTTP/1.1\r\n{lines}\r\n{body}".encode()

    async def watch(self, seat: int) -> None:
        reader, writer = await self.connect()
        writer.write(self.request("GET", "parts", seat))

        async def update() -> bytes:
            await reader.readuntil(b"event: update\ndata: ")
            return (await reader.readline()).rstrip()

        try:
            await update()
            await self.connected.wait()
            expected = list(self.script.updates[seat])
            while expected:
                received = await update()
                for place, (number, sent) in enumerate(expected):
                    if sent == received and number < len(self.due):
                        self.delays.append(perf_counter() - self.due[number])
                        del expected[: place + 1]
                        break
        finally:
            writer.close()

    async def ask_odds(self, question: str, seat: int) -> None:
        reader, writer = await self.connect()
        writer.write(self.request("GET", f"odds?question={question}", seat))
        try:
            await reader.readline()
        finally:
            writer.close()

    async def play(self, start: float, odds: bool) -> None:
        reader, writer = await self.connect()
        async with asyncio.TaskGroup() as group:
            for number, (question, seat) in enumerate(self.script.questions):
                for asker in {0, seat} if odds and number else ():
                    group.create_task(self.ask_odds(question, asker))
                await asyncio.sleep(start + number - perf_counter())
                self.due.append(start + number)
                writer.write(
                    self.request("POST", "answer", seat, json.dumps({"question": question}), question)
                )
                reply = await reader.readuntil(b"\r\n\r\n")
                if not reply.startswith(b"HTTP/1.1 204"):
                    raise RuntimeError(f"An answer was refused: {reply.decode()}")
        writer.close()


async def measure(tables: list[Table], server: psutil.Process, seconds: int, odds: bool) -> None:
    screens = [asyncio.create_task(one.watch(seat)) for one in tables for seat in range(len(one.tokens))]
    await asyncio.wait_for(asyncio.gather(*(table.connected.wait() for table in tables)), 6 * PATIENCE)
    began, cpu, phases = perf_counter() + 0.2, sum(server.cpu_times()[:2]), Random(1)
    players = asyncio.gather(*(table.play(began + phases.random(), odds) for table in tables))
    memory = 0
    while not players.done() and perf_counter() < began + seconds + PATIENCE:
        memory = max(memory, sum(one.memory_info().rss for one in [server, *server.children()]))
        await asyncio.wait([players], timeout=0.5)
    await asyncio.wait_for(players, 1)
    await asyncio.wait(screens, timeout=2)

    cost = 1000 * (sum(server.cpu_times()[:2]) - cpu) / (len(tables) * seconds)
    delays = [1000 * delay for table in tables for delay in table.delays]
    expected = sum(len(updates) for table in tables for updates in table.script.updates)
    cuts = quantiles(delays, n=100, method="inclusive")
    print(f"{len(tables)} fights, {len(screens)} screens, {len(tables) * seconds} answers in {seconds} s")
    print(f"updates: {expected} expected, {expected - len(delays)} lost")
    print(f"delay in ms: median {cuts[49]:.0f}, 95% {cuts[94]:.0f}, worst {max(delays):.0f}")
    print(f"within 100 ms: {sum(delay <= 100 for delay in delays) / expected:.1%}")
    print(f"server: {memory / 1e6:.0f} MB at most, {cost:.1f} ms of processor time for each answer")


@contextmanager
def scratch_server() -> Iterator[tuple[httpx.Client, psutil.Process]]:
    """Gives the GM's client too."""
    command = [sys.executable, "-m", "roundkeeper", "serve", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"ROUNDKEEPER_HOME": home}
        server = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        try:
            link = urlsplit(server.stdout.readline().strip())
            address = f"http://{link.netloc}"
            with httpx.Client(base_url=address, params=link.query, trust_env=False, timeout=300) as gm:
                yield gm, psutil.Process(server.pid)
        finally:
            server.terminate()
            server.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--fights", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--odds", action="store_true", help="ask for each question's odds too, as pages do")
    parser.add_argument("--encounter", nargs="+", default=USUAL)
    asked = parser.parse_args()
    if not (1 <= asked.fights <= MOST_FIGHTS and 1 <= asked.seconds <= MOST_SECONDS):
        parser.error(f"at most {MOST_FIGHTS} fights and {MOST_SECONDS} seconds")
    scripts = [script for source in asked.encounter for script in scripts_of(source, asked.seconds)]

    with scratch_server() as (gm, server):
        tables = [Table(gm, scripts[number % len(scripts)]) for number in range(asked.fights)]
        asyncio.run(measure(tables, server, asked.seconds, asked.odds))


if __name__ == "__main__":
    main()
