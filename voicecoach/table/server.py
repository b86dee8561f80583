"""The web's thread: one port that takes both plain and secure connections, within limits."""

import asyncio
import logging
import socket
import ssl
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from voicecoach.table import limits
from voicecoach.table.camera.routes import CameraRoutes
from voicecoach.table.connection import Post
from voicecoach.table.network import LOOPBACK
from voicecoach.table.site import application
from voicecoach.table.transports import Transports

_TLS_HANDSHAKE = b"\x16"
_LOOK_SECONDS = 1.0

# What aiohttp would log is a stranger's bad request, with whatever was in it.
_UNHEARD = logging.Logger("unheard", logging.CRITICAL)


@dataclass
class _Peer:
    connection: socket.socket
    address: str
    came_at: float
    may_stay: Callable[[], bool] = lambda: False

    def disconnect(self) -> None:
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)


class Server:
    """The host's own browser needs no certificate, so it is spared the warning that phones get."""

    def __init__(
        self,
        listeners: Sequence[socket.socket],
        secure: ssl.SSLContext | None,
        post: Post,
        games: Mapping[str, Path],
        camera: CameraRoutes,
    ) -> None:
        """`games` has each game's folder of static files."""
        self._games, self._camera = games, camera
        self._listeners, self._secure = listeners, secure
        self._transports = Transports(post, self._hold)
        self._peers: dict[object, _Peer] = {}
        self._handshakes: set[asyncio.Task[None]] = set()
        self._closing = asyncio.Event()

    @contextmanager
    def opened(self) -> Iterator[None]:
        # Windows's usual loop cannot watch a socket without reading from it.
        loop = asyncio.SelectorEventLoop()

        def run() -> None:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(self._serve())

        thread = threading.Thread(target=run, name="web", daemon=True)
        thread.start()
        try:
            yield
        finally:
            loop.call_soon_threadsafe(self._closing.set)
            thread.join(timeout=5)

    async def _serve(self) -> None:
        site = application(self._transports, self._games)
        site.add_routes(self._camera.routes(self._hold))
        runner = web.AppRunner(
            site,
            access_log=None,
            auto_decompress=False,
            logger=_UNHEARD,
            keepalive_timeout=5,
            shutdown_timeout=0.5,
        )
        await runner.setup()
        assert runner.server
        tasks = [asyncio.create_task(self._accept(each, runner.server)) for each in self._listeners]
        tasks.append(asyncio.create_task(self._disconnect_idlers()))
        await self._closing.wait()
        for task in (*tasks, *self._handshakes):
            task.cancel()
        for each in self._peers.values():
            each.disconnect()
        await runner.cleanup()

    async def _accept(self, listener: socket.socket, server: web.Server) -> None:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                connection, peer = await loop.sock_accept(listener)
            except OSError:
                # Out of files, or the caller gave up. Neither lasts.
                await asyncio.sleep(0.1)
                continue
            if self._has_room_for(peer[0]):
                self._peers[peer] = _Peer(connection, peer[0], loop.time())
                task = asyncio.create_task(self._handshake(connection, server))
                self._handshakes.add(task)
                task.add_done_callback(self._handshakes.discard)
            else:
                connection.close()
            # Accepting never waits while there is a queue, and a flood must not starve the pages.
            await asyncio.sleep(0)

    def _has_room_for(self, address: str) -> bool:
        self._peers = {
            peer: each for peer, each in self._peers.items() if each.connection.fileno() >= 0
        }
        its_own = sum(each.address == address for each in self._peers.values())
        is_greedy = address != LOOPBACK and its_own >= limits.CONNECTIONS_A_DEVICE
        return len(self._peers) < limits.CONNECTIONS and not is_greedy

    async def _handshake(self, connection: socket.socket, server: web.Server) -> None:
        try:
            # Small messages must not wait for the last one to be acknowledged.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            is_secure = await _first_byte(connection) == _TLS_HANDSHAKE
            await asyncio.get_running_loop().connect_accepted_socket(
                server, connection, ssl=self._secure if is_secure else None
            )
        except OSError:
            # A phone hangs up in mid-handshake to show its warning.
            connection.close()
        except asyncio.CancelledError:
            connection.close()
            raise

    def _hold(self, peer: object, may_stay: Callable[[], bool]) -> None:
        if each := self._peers.get(peer):
            each.may_stay = may_stay

    async def _disconnect_idlers(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            since = asyncio.get_running_loop().time() - limits.UNSEATED_SECONDS
            for each in self._peers.values():
                if each.came_at < since and not each.may_stay():
                    each.disconnect()


async def _first_byte(connection: socket.socket) -> bytes:
    """It is left to be read again."""
    loop, has_come = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, has_come.set)
    try:
        await has_come.wait()
    finally:
        loop.remove_reader(connection)
    return connection.recv(1, socket.MSG_PEEK)
