"""The real table server on threads of this process, and pages for it that need no browser."""

import asyncio
import json
import logging
import os
import ssl
import threading
import time
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

import numpy as np

from tests.support import PATIENCE_SECONDS
from voicecoach import paths
from voicecoach.audio.sound import RATE
from voicecoach.games.registry import SPECS
from voicecoach.session.options import DeviceOptions
from voicecoach.table.client import Client
from voicecoach.table.network import LOOPBACK, Network
from voicecoach.table.serving import serving

# Another loopback address plays the part of the Wi-Fi.
PRETEND_LAN = Network((LOOPBACK, "127.0.0.2"), "127.0.0.2")
SILENT = DeviceOptions(speak=False)
_PACKET = RATE // 25


@contextmanager
def served(home=None, games=SPECS, lan=False, options=SILENT):
    """A fault that the server survives still fails the test, unless it clears `table.faults`."""
    faults = BufferingHandler(1000)
    faults.setLevel(logging.ERROR)
    logging.getLogger().addHandler(faults)
    with patch.dict(os.environ, {"VOICECOACH_HOME": str(home)} if home else {}):
        table = Served(games, PRETEND_LAN if lan else Network(), options, faults.buffer)
        try:
            table.start()
            yield table
        finally:
            table.close()
            logging.getLogger().removeHandler(faults)
    assert not table.faults, "\n".join(map(logging.Formatter().format, table.faults))


@contextmanager
def attached(running):
    """Pages for `voicecoach table --json` in a process of its own, as real sound devices need."""
    table = Served(SPECS, Network(), SILENT, [])
    table.url = json.loads(running.wait_for('"serving"'))["url"]
    table.address = table.url.partition("/#")[0]
    with closing(table):
        yield table


class Served:
    def __init__(self, games, network, options, faults):
        self.port, self.faults = 0, faults
        self._games, self._network, self._options = games, network, options
        self._pages, self._tokens, self._host, self._thread = [], {}, None, None
        self._loop = asyncio.new_event_loop()
        self._clients = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._clients.start()

    def start(self):
        started, self._ended = Future(), Future()

        def run():
            try:
                with serving(self._options, self._network, self.port, self._games) as each:
                    started.set_result(each)
                    each.table.run()
                self._ended.set_result(None)
            except BaseException as error:
                (self._ended if started.done() else started).set_exception(error)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        self._serving, self._thread = started.result(PATIENCE_SECONDS), thread
        self.url, self.address = self._serving.url, self._serving.address
        self.port = urlsplit(self.url).port

    def stop(self):
        thread, self._thread, self._host = self._thread, None, None
        if thread:
            self._serving.table.stop()
            self._ended.result(PATIENCE_SECONDS)

    def restart(self):
        """On the same port. Pages made before it are lost; `page` gets their seats back."""
        self.stop()
        self.start()

    def close(self):
        try:
            for page in self._pages:
                page.close()
            self.stop()
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._clients.join()
            self._loop.close()

    @property
    def host(self):
        self._host = self._host or self.join(self.url)
        return self._host

    @property
    def certificate(self):
        return Path(paths.home(), "table", "certificate.pem")

    def hear(self, happening):
        """It reaches the game as speech does."""

        def feed():
            yield happening
            inbox.closing.wait()

        inbox = self._serving.table._play.inbox
        inbox.add(feed())

    def link(self, seat):
        """What the seat's QR code holds."""
        state = self.host.until(lambda state: seat_in(state, seat)["link"])
        return seat_in(state, seat)["link"]

    def page(self, seat="host"):
        if seat == "host":
            return self.join(self.url)
        if seat in self._tokens:
            page = self.join(f"{self.address}/#", self._tokens[seat])
            if page.state["status"] == "open":
                return page
        page = self.join(self.link(seat))
        self._tokens[seat] = page.state["token"]
        return page

    def join(self, link, token="", seat=""):
        is_secure = link.startswith("https")
        trust = ssl.create_default_context(cafile=self.certificate) if is_secure else True
        self._pages.append(Page(self, self.wait(Client.join(link, token, trust, seat))))
        return self._pages[-1]

    def begin(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def wait(self, coroutine):
        return self.begin(asyncio.wait_for(coroutine, PATIENCE_SECONDS)).result()


def seat_in(state, seat):
    return {each["id"]: each for each in state["seats"]}[seat]


class Page:
    """A refusal is raised as a VoicecoachError."""

    def __init__(self, table, client):
        self._table, self.client = table, client
        self._microphone = None
        self._to_say = np.zeros(0, np.float32)

    state = property(lambda self: self.client.state)
    view = property(lambda self: self.client.state["view"])
    moment = property(lambda self: self.client.state["moment"])
    received = property(lambda self: self.client.received)

    def send(self, do, **fields):
        return self._table.wait(self.client.send(do, **fields))

    def start(self, game, choices=None):
        self.send("start", game=game, choices=choices or {})

    def resume(self, game, journal):
        self.send("resume", game=game, journal=journal)

    def ask(self, game, question=None):
        return self.send("ask", game=game, question=question or {})

    def act(self, action, moment=None):
        """`moment` is an earlier `page.moment`, for a tap that was aimed then."""
        self.send("act", action=action, moment=moment)

    def leave(self):
        self.send("leave")

    def until(self, is_so):
        """A state that does not yet have what `is_so` looks for is simply not so."""

        def check(state):
            with suppress(LookupError, TypeError):
                return is_so(state)

        try:
            return self._table.wait(self.client.until(check))
        except TimeoutError:
            raise AssertionError(f"It never came to that: {self.state}") from None

    def stream(self, samples=()):
        """Turns the microphone on, and returns once `samples` have been sent, in real time.

        It goes on sending silence until `mute` or `close`.
        """
        if not self._microphone:
            self.send("microphone", on=True)
            self._microphone = self._table.begin(self._record())
        self._to_say = np.asarray(samples, np.float32)
        while len(self._to_say) and not self._microphone.done():
            time.sleep(0.02)

    def mute(self):
        self.stall()
        self.send("microphone", on=False)

    def stall(self):
        """The sound stops, and the table is not told."""
        if self._microphone:
            self._microphone.cancel()
        self._microphone = None

    def close(self):
        self.stall()
        self._table.wait(self.client.close())

    async def _record(self):
        began, position = time.monotonic(), 0
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(began + (position + _PACKET) / RATE - time.monotonic())
                if len(packet := self._to_say[:_PACKET]):
                    self._to_say = self._to_say[_PACKET:]
                await self.client.send_sound(position, np.pad(packet, (0, _PACKET - len(packet))))
                position += _PACKET


def say(page, *lines):
    for line in lines:
        page.act({"say": line})
    return page.view
