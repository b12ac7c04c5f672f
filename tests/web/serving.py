"""A real server on a loopback port, in a thread."""

import json
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

import httpx

from roundkeeper import Database, load_encounter
from roundkeeper.service.seats import AddSeat, SeatTheGm
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.web.server import Server, listen
from roundkeeper.web.settings import Settings
from tests.live.fights import started

ENCOUNTERS = Path(__file__).parent.parent / "encounters"


class LiveServer:
    def __init__(self, path, **settings):
        self.path, self.settings, self.port = path, settings, 0
        self.database = Database(path)
        """The test's own connection, as a terminal beside the server would have."""
        self.token = self._token_of(THE_GM, SeatTheGm())
        self._clients = []
        self.start()
        self.gm = self.client(self.token)

    def start(self):
        listener, ready = listen(self.port, lan=False), Event()
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        settings = {"requests_a_second": 10_000} | self.settings
        settings["public_url"] = settings.get("public_url", "").format(port=self.port)
        self._served = Database(self.path)
        self._server = Server(self._served, Settings(**settings), ready.set)
        self.hub = self._server.hub
        self._thread = Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        assert ready.wait(30)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(30)
        self._served.close()

    def close(self):
        for client in self._clients:
            client.close()
        self.stop()
        self.database.close()

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Loading certificates takes longer than most tests.
        client = httpx.Client(base_url=self.url, headers=headers, trust_env=False, verify=False, timeout=30)
        self._clients.append(client)
        return client

    def link(self, path="/", token=None):
        return f"{self.url}{path}{'&' if '?' in path else '?'}token={token or self.token}"

    def fight(self, encounter, seed=1, **options):
        """Start an Encounter, a file or an example. `refresh()` the result to see what the server did."""
        loaded = load_encounter(encounter) if isinstance(encounter, str | Path) else encounter
        return started(loaded, self.database, seed=seed, **options)

    def seat(self, fight, *holds):
        """The token of a new seat; with no characters, a spectator's."""
        return self._token_of(THE_GM.at(fight.id), AddSeat(list(holds)))

    def _token_of(self, actor, command):
        service = Service(self.database)
        return service.read.seat(actor, service.execute(actor, command)).token

    @contextmanager
    def events(self, path, token=None):
        """An iterator of a stream's (event, data)."""
        with self.client(token or self.token).stream("GET", path) as response:
            assert response.status_code == 200
            yield _events(response.iter_lines())


def _events(lines):
    for line in lines:
        if line.startswith("event: "):
            yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))
