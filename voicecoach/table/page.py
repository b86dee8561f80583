"""One open page, as the loop's thread sees it. Nothing here waits for the network."""

import threading
from collections.abc import Callable, Mapping, Sequence

import msgspec

from voicecoach.audio.track import Track


class Page:
    """A newer part replaces an unsent one, so a stalled page holds one of each and no more.

    `wake` tells the web's thread that there is something to `collect`.
    """

    def __init__(self, address: str, wake: Callable[[], object]) -> None:
        self.address = address
        self.seat: str | None = None
        # Where its sound goes, while its microphone is on.
        self.track: Track | None = None
        # Whether it is the host's, and only stands in for its seat's device.
        self.is_window = False
        self.is_dismissed = False
        self._wake = wake
        self._lock = threading.Lock()
        self._shown: dict[str, bytes] = {}
        self._parts: dict[str, bytes] = {}
        self._replies: list[bytes] = []

    def show(self, parts: Mapping[str, bytes], replies: Sequence[bytes] = ()) -> None:
        """Each part is JSON. Those that the page already has are left out."""
        changed = {name: part for name, part in parts.items() if self._shown.get(name) != part}
        if changed or replies:
            self._shown |= changed
            with self._lock:
                self._parts |= changed
                self._replies += replies
            self._wake()

    def dismiss(self, problem: str) -> None:
        """Its seat is gone, or it never had one. It is told why, and then closed."""
        self.seat = self.track = None
        with self._lock:
            self._parts = {"unseated": msgspec.json.encode(problem)}
            self.is_dismissed = True
        self._wake()

    def collect(self) -> tuple[str, int, bool]:
        """All that is unsent as one message, its count of replies, and whether it is the last."""
        with self._lock:
            parts, replies, is_last = self._parts, self._replies, self.is_dismissed
            self._parts, self._replies = {}, []
        message: dict[str, object] = {name: msgspec.Raw(part) for name, part in parts.items()}
        if replies:
            message["replies"] = [msgspec.Raw(reply) for reply in replies]
        return msgspec.json.encode(message).decode(), len(replies), is_last
