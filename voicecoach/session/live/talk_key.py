"""Push to talk, for a terminal, which tells when a key goes down but never when it comes up."""

import time
from collections.abc import Callable

TALK_KEY = "m"

# A held key repeats, and is slower than this to start on no system.
_HELD_SECONDS = 0.8
_TAP_SECONDS = 6.0


class TalkKey:
    """Held, it keeps the microphone open. Tapped, it opens it until something is understood.

    Whatever is understood gets printed, and a screen reader would then read it into the room.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._pressed_at = float("-inf")
        self._open_seconds = _TAP_SECONDS

    @property
    def is_open(self) -> bool:
        return self._clock() - self._pressed_at < self._open_seconds

    def press(self) -> None:
        self._pressed_at, self._open_seconds = self._clock(), _TAP_SECONDS

    def understood(self) -> None:
        self._open_seconds = _HELD_SECONDS
