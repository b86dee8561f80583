"""A server of models on this machine, with the faults of a real one."""

import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Hub(ThreadingHTTPServer):
    """Serves `body` at every path. Each request meets the next of `faults`, and then `always`.

    A fault has a `status` and `headers`, or the byte to `cut_at`. With `stalls` it says nothing
    more until `hang_up` is set, and with `ignores_range` it starts from the beginning.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.body, self.faults, self.always = b"", [], {}
        self.starts, self.times = [], []
        self.hang_up = threading.Event()

    @contextmanager
    def serving(self):
        with self:
            threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
            yield self
            self.hang_up.set()
            self.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        fault = hub.faults.pop(0) if hub.faults else hub.always
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        hub.starts.append(start)
        hub.times.append(time.time())
        start, status = (0, 200) if fault.get("ignores_range") else (start, 206)
        body = b"" if "status" in fault else hub.body
        self.send_response(fault.get("status", status))
        for header in {"Content-Length": len(body[start:]), **fault.get("headers", {})}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body[start : fault.get("cut_at")])
        if fault.get("stalls"):
            hub.hang_up.wait(90)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with Hub().serving() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        yield hub
