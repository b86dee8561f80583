"""Inputs from several threads, in real time, as one stream for the loop."""

import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator

from voicecoach.games.game import Input, Interrupted
from voicecoach.loop import Tick

# A deadline is fired at the first tick after it.
_TICK_SECONDS = 0.01
# If the loop has not come round for this long, the computer was asleep.
_ASLEEP_SECONDS = 8.0
_LONGEST_HOLD_SECONDS = 3.0


class Inbox:
    """The stream ends when any of its feeds does, and raises what a feed raised."""

    def __init__(self, now: float, wall_clock: Callable[[], float] = time.time) -> None:
        self.closing = threading.Event()
        self._zero = time.monotonic() - now
        self._wall_clock = wall_clock
        self._queue: queue.SimpleQueue[Input | Exception | None] = queue.SimpleQueue()
        self._heard_until = float("inf")
        self._looked_at, self._looked_at_wall = now, wall_clock()

    def now(self) -> float:
        return self.at(time.monotonic())

    def at(self, monotonic: float) -> float:
        return monotonic - self._zero

    def add(self, feed: Iterable[Input | Tick]) -> threading.Thread:
        """A feed's ticks say how far its speech has been decoded."""
        thread = threading.Thread(target=self._drain, args=(feed,), daemon=True)
        thread.start()
        return thread

    def __iter__(self) -> Iterator[Input | Tick]:
        self._looked_at, self._looked_at_wall = self.now(), self._wall_clock()
        while True:
            item = self._next(_TICK_SECONDS)
            yield from self._notice_sleep()
            if item is None:
                return
            yield item

    def waiting(self) -> Iterator[Input | Tick]:
        """What has come so far and then a tick, for a thread that has other things to wait for."""
        yield from self._notice_sleep()
        while isinstance(item := self._next(0), Input):
            yield item
        if item:
            yield item

    def _next(self, patience: float) -> Input | Tick | None:
        # Read before the queue is, so that every call said by then is already in it.
        heard_until = self._heard_until
        try:
            item = self._queue.get(timeout=patience)
        except queue.Empty:
            now = self.now()
            return Tick(now, min(now, max(heard_until, now - _LONGEST_HOLD_SECONDS)))
        if isinstance(item, Exception):
            raise item
        return item

    def _notice_sleep(self) -> Iterator[Interrupted]:
        # Only the wall clock runs through sleep on every system.
        if self._wall_clock() - self._looked_at_wall > _ASLEEP_SECONDS:
            yield Interrupted(self._looked_at, "The computer was asleep.")
        self._looked_at, self._looked_at_wall = self.now(), self._wall_clock()

    def _drain(self, feed: Iterable[Input | Tick]) -> None:
        try:
            for item in feed:
                if self.closing.is_set():
                    return
                if isinstance(item, Tick):
                    self._heard_until = item.heard_until
                else:
                    self._queue.put(item)
        except Exception as error:
            self._queue.put(error)
        self._queue.put(None)
