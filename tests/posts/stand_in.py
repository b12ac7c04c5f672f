"""A server on loopback that answers as Discord's documentation says a webhook does."""

import json
from collections import deque
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from time import monotonic

SECRET = "s3cret-T0ken"


class StandIn(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{SECRET}"
        self.script = deque()
        """The next answers, as (status, body, headers). After them every post is accepted."""
        self.requests = []
        """(when, path, message, status)"""
        self.user_agents = set()

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def accepted(self):
        return [message for _, _, message, status in self.requests if status == 200]

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.accepted)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        fits = 0 < len(message["content"].encode("utf-16-le")) // 2 <= 2000 and "allowed_mentions" in message
        usual = (200, '{"id": "1"}', {}) if fits else (400, '{"code": 50035}', {})
        status, body, headers = self.server.script.popleft() if self.server.script else usual
        self.server.requests.append((monotonic(), self.path, message, status))
        self.server.user_agents.add(self.headers["User-Agent"])
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
