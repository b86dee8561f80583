"""A page's connection, over any transport. Messages go to the loop, and sound to a track."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from voicecoach.table import limits
from voicecoach.table.messages import Message, read_message, read_sound
from voicecoach.table.page import Page

# Takes a page, its message or None once it has gone, and the time by `time.monotonic`.
Post = Callable[[Page, Message | None, float], None]

# A browser cannot see pings, so it knows a dead connection by the lack of these empty messages.
_PULSE_SECONDS = 2.0


class ProtocolError(Exception):
    """Why a connection must be cut."""


class Connection:
    def __init__(self, address: str, post: Post) -> None:
        self.page = Page(address, self._wake)
        self._post = post
        self._has_news = asyncio.Event()
        self._allowance = limits.Allowance()
        self._unanswered = 0
        self._loop = asyncio.get_running_loop()

    def take(self, message: str | bytes) -> None:
        if not self._allowance.spend() or self._unanswered >= limits.UNANSWERED:
            raise ProtocolError("Too many messages.")
        try:
            if isinstance(message, str):
                self._post(self.page, read_message(message), time.monotonic())
                self._unanswered += 1
            elif track := self.page.track:
                track.add(*read_sound(message), time.monotonic())
        except ValueError:
            raise ProtocolError("Malformed message.") from None

    async def write(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Until the page is dismissed, gone, or has read nothing for a long time."""
        is_last = False
        with suppress(ConnectionError, TimeoutError):
            while not is_last:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PULSE_SECONDS):
                        await self._has_news.wait()
                self._has_news.clear()
                text, replies, is_last = self.page.collect()
                async with asyncio.timeout(limits.STALLED_SECONDS):
                    await send(text)
                self._unanswered -= replies

    def end(self) -> None:
        self._post(self.page, None, time.monotonic())

    def _wake(self) -> None:
        # The web's thread may have stopped already.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._has_news.set)
