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
    """The stream ends when any source does, and raises what a source raised."""

    def __init__(self, now: float, wall_clock: Callable[[], float] = time.time) -> None:
        self.closing = threading.Event()
        self._zero = time.monotonic() - now
        self._wall_clock = wall_clock
        self._queue: queue.SimpleQueue[Input | Exception | None] = queue.SimpleQueue()
        self._heard_until = float("inf")

    def now(self) -> float:
        return time.monotonic() - self._zero

    def add(self, source: Iterable[Input | Tick]) -> threading.Thread:
        """A source's ticks say how far its speech has been decoded."""
        thread = threading.Thread(target=self._drain, args=(source,), daemon=True)
        thread.start()
        return thread

    def __iter__(self) -> Iterator[Input | Tick]:
        last, last_wall = self.now(), self._wall_clock()
        while True:
            # Read before the queue is, so that every call said by then is already in it.
            heard_until = self._heard_until
            item: Input | Tick | Exception | None
            try:
                item = self._queue.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                now = self.now()
                item = Tick(now, min(now, max(heard_until, now - _LONGEST_HOLD_SECONDS)))
            # Only the wall clock runs through sleep on every system.
            if self._wall_clock() - last_wall > _ASLEEP_SECONDS:
                yield Interrupted(last, "The computer was asleep.")
            last, last_wall = self.now(), self._wall_clock()
            if item is None:
                return
            if isinstance(item, Exception):
                raise item
            yield item

    def _drain(self, source: Iterable[Input | Tick]) -> None:
        try:
            for item in source:
                if self.closing.is_set():
                    return
                if isinstance(item, Tick):
                    self._heard_until = item.heard_until
                else:
                    self._queue.put(item)
        except Exception as error:
            self._queue.put(error)
        self._queue.put(None)
