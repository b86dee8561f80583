"""The pages' messages on their way to the loop's thread."""

import threading
from collections import deque
from itertools import islice

from voicecoach.table.messages import Message
from voicecoach.table.page import Page

# A script may send a few messages and hang up without waiting for the replies.
_LAST_WORDS = 8


class Backlog:
    """Pages take turns, so one that sends a great deal keeps nobody else waiting."""

    def __init__(self) -> None:
        self._waiting: dict[Page, deque[tuple[Message | None, float]]] = {}
        self._change = threading.Condition()

    @property
    def is_empty(self) -> bool:
        return not self._waiting

    def put(self, page: Page, message: Message | None, arrived: float) -> None:
        """None says that the page has gone, and its backlog goes with it."""
        with self._change:
            if message is None:
                self._waiting[page] = deque(islice(self._waiting.get(page, ()), _LAST_WORDS))
            self._waiting.setdefault(page, deque()).append((message, arrived))
            self._change.notify()

    def get(self, patience: float) -> tuple[Page, Message | None, float] | None:
        with self._change:
            if not self._change.wait_for(lambda: self._waiting, patience):
                return None
            page = next(iter(self._waiting))
            its_own = self._waiting.pop(page)
            message, arrived = its_own.popleft()
            if its_own:
                self._waiting[page] = its_own
            return page, message, arrived
