"""The two ways to carry a page's connection: a WebSocket, or a relay of ordinary requests.

Safari on iPhones has long refused a WebSocket to a certificate that was only accepted at a warning.
"""

import asyncio
import secrets
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import WSCloseCode, WSMsgType, web

from voicecoach.table import limits
from voicecoach.table.connection import Connection, Post, ProtocolError

# Is given a connection's peer, and a way to ask whether it still has a use for the connection.
Hold = Callable[[object, Callable[[], bool]], None]

# Before each message in a batch: whether it is text, and its length.
_FRAME = struct.Struct("<?H")


@dataclass
class _Relay:
    connection: Connection
    writer: asyncio.Task[None]
    has_called: asyncio.Event = field(default_factory=asyncio.Event)


class Transports:
    def __init__(self, post: Post, hold: Hold) -> None:
        self._post, self._hold = post, hold
        self._connections: set[Connection] = set()
        self._relays: dict[str, _Relay] = {}

    async def socket(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            # aiohttp refuses a message of exactly its limit.
            max_msg_size=limits.MESSAGE_BYTES + 1,
            heartbeat=limits.STALLED_SECONDS / 1.5,
            compress=False,
            timeout=1,
        )

        async def write() -> None:
            await connection.write(socket.send_str)
            await socket.close(drain=False)

        with self._connection(request) as connection:
            await socket.prepare(request)
            writer = asyncio.create_task(write())
            try:
                async for frame in socket:
                    if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                        connection.take(frame.data)
            except ProtocolError as error:
                why = str(error).encode()
                await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=why, drain=False)
            finally:
                writer.cancel()
        return socket

    async def relay_out(self, request: web.Request) -> web.StreamResponse:
        """A message a line, without end. A header names the relay for `relay_in`."""
        name = secrets.token_urlsafe(32)
        # Safari holds back the start of any other type, to guess what it is.
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "Relay": name})
        with self._connection(request) as connection:
            await response.prepare(request)
            writer = asyncio.create_task(
                connection.write(lambda text: response.write(f"{text}\n".encode()))
            )
            relay = self._relays[name] = _Relay(connection, writer)
            writer.add_done_callback(lambda _: relay.has_called.set())
            try:
                with suppress(TimeoutError):
                    while not writer.done():
                        await asyncio.wait_for(relay.has_called.wait(), limits.STALLED_SECONDS)
                        relay.has_called.clear()
            finally:
                del self._relays[name]
                writer.cancel()
        return response

    async def relay_in(self, request: web.Request) -> web.StreamResponse:
        """A batch of messages. An empty one shows that the page is still there."""
        batch = await request.read()
        if not (relay := self._relays.get(request.headers.get("Relay", ""))):
            raise web.HTTPNotFound
        self._hold(request.get_extra_info("peername"), lambda: not relay.writer.done())
        relay.has_called.set()
        try:
            for message in _unbatched(batch):
                relay.connection.take(message)
        except ProtocolError as error:
            relay.writer.cancel()
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.Response(status=204)

    @contextmanager
    def _connection(self, request: web.Request) -> Iterator[Connection]:
        if len(self._connections) >= limits.PAGES:
            raise web.HTTPServiceUnavailable(text=f"The table has {limits.PAGES} pages already.")
        connection = Connection(request.remote or "", self._post)
        self._connections.add(connection)
        peer = request.get_extra_info("peername")
        self._hold(
            peer, lambda: connection in self._connections and connection.page.seat is not None
        )
        try:
            yield connection
        finally:
            self._connections.remove(connection)
            connection.end()


def _unbatched(batch: bytes) -> Iterator[str | bytes]:
    end = 0
    while end < len(batch):
        try:
            is_text, size = _FRAME.unpack_from(batch, end)
            start, end = end + _FRAME.size, end + _FRAME.size + size
            if size > limits.MESSAGE_BYTES or end > len(batch):
                raise ProtocolError("Message too long.")
            yield batch[start:end].decode() if is_text else batch[start:end]
        except (struct.error, UnicodeDecodeError):
            raise ProtocolError("Malformed message.") from None
