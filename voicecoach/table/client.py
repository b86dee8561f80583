"""A page without a browser, for the benchmark and the tests."""

import asyncio
import json
import ssl
import struct
import time
from collections.abc import Callable
from itertools import count
from typing import Any, Self

import aiohttp

from voicecoach.audio.sound import Samples, pcm16
from voicecoach.errors import VoicecoachError

State = dict[str, Any]


class Client:
    """`state` is as connection.js has it. `changed_at` is when its view last did, by the
    `time.perf_counter` clock, and `received` has every message."""

    def __init__(self, session: aiohttp.ClientSession, socket: aiohttp.ClientWebSocketResponse):
        self.state: State = {"status": "connecting"}
        self.received: list[str] = []
        self.changed_at = 0.0
        self.socket = socket
        self._session = session
        self._ids = count(1)
        self._replies: dict[int, dict[str, Any]] = {}
        self._change = asyncio.Condition()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def join(
        cls, link: str, token: str = "", trust: ssl.SSLContext | bool = True, seat: str = ""
    ) -> Self:
        """Returns once it is seated, or has been refused."""
        address, _, key = link.partition("/#")
        session = aiohttp.ClientSession()
        try:
            client = cls(session, await session.ws_connect(f"{address}/socket", ssl=trust))
        except BaseException:
            await session.close()
            raise
        await client.socket.send_json({"do": "hello", "key": key, "token": token, "seat": seat})
        await client.until(lambda state: state["status"] != "connecting")
        return client

    async def send(self, do: str, **fields: object) -> Any:
        """The result, by which time `state` shows its effects. A refusal is raised."""
        number = next(self._ids)
        await self.socket.send_json({"do": do, "id": number, **fields})
        await self.until(lambda state: number in self._replies or state["status"] != "open")
        reply = self._replies.pop(number, {"problem": "The table hung up."})
        if "problem" in reply:
            raise VoicecoachError(reply["problem"])
        return reply.get("result")

    async def send_sound(self, position: int, samples: Samples) -> None:
        await self.socket.send_bytes(struct.pack("<I", position) + pcm16(samples))

    async def until(self, is_so: Callable[[State], object]) -> State:
        async with self._change:
            await self._change.wait_for(lambda: is_so(self.state))
            return self.state

    async def close(self) -> None:
        await self.socket.close()
        await self._session.close()
        await self._reader

    async def _read(self) -> None:
        async for frame in self.socket:
            if frame.type == aiohttp.WSMsgType.TEXT:
                self.received.append(frame.data)
                await self._update(self._changes(json.loads(frame.data)))
        if self.state["status"] != "unseated":
            await self._update({"status": "lost"})

    def _changes(self, message: dict[str, Any]) -> State:
        if "unseated" in message:
            return {"status": "unseated", "problem": message["unseated"]}
        if "view" in message:
            self.changed_at = time.perf_counter()
        self._replies |= {reply["id"]: reply for reply in message.pop("replies", ())}
        seated = {"status": "open", **message.pop("you")} if "you" in message else {}
        return {**seated, **message.pop("table", {}), **message}

    async def _update(self, changes: State) -> None:
        async with self._change:
            self.state = self.state | changes
            self._change.notify_all()
