"""What the big screen should tell people about the table itself."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from voicecoach.notes import note

FAULT = "Something went wrong in voicecoach. Its terminal has the details."
_SHOWN_SECONDS = 30.0

_log = logging.getLogger(__name__)


class Notices:
    """Any thread may `warn`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._until: dict[str, float] = {}
        self._last_fault = ""

    def warn(self, problem: str) -> None:
        """It is shown for a while, and printed."""
        if problem not in self.current():
            note(problem)
        with self._lock:
            self._until[problem] = time.monotonic() + _SHOWN_SECONDS

    def report(self, fault: Exception) -> None:
        """A bug. One that comes at every refresh is printed only once."""
        described = repr(fault.__cause__ or fault)
        if described != self._last_fault or FAULT not in self.current():
            _log.error(FAULT, exc_info=fault)
        self._last_fault = described
        with self._lock:
            self._until[FAULT] = time.monotonic() + _SHOWN_SECONDS

    @contextmanager
    def reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as fault:
            self.report(fault)

    def current(self) -> list[str]:
        now = time.monotonic()
        with self._lock:
            self._until = {text: until for text, until in self._until.items() if until > now}
            return list(self._until)
