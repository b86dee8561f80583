"""What the big screen should tell people about the table itself."""

import threading
import time

from voicecoach.notes import note

_SHOWN_SECONDS = 30.0


class Notices:
    """Any thread may `warn`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._until: dict[str, float] = {}

    def warn(self, problem: str) -> None:
        """It is shown for a while, and printed."""
        if problem not in self.current():
            note(problem)
        with self._lock:
            self._until[problem] = time.monotonic() + _SHOWN_SECONDS

    def current(self) -> list[str]:
        now = time.monotonic()
        with self._lock:
            self._until = {text: until for text, until in self._until.items() if until > now}
            return list(self._until)
