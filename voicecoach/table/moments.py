"""What the pages were shown lately, so that a tap can be judged by what it was aimed at."""

import time
from typing import Any

from voicecoach.errors import VoicecoachError
from voicecoach.table.game_page import GamePage

# A few seconds of the busiest board, and many minutes of any other game.
_KEPT = 500


class StaleError(VoicecoachError):
    def __init__(self) -> None:
        super().__init__("The game moved on just as you tapped, so nothing was done.")


class Moments:
    """Numbers each state that pages are shown. A message with no moment is meant for now."""

    def __init__(self) -> None:
        # From the clock, so that a number from before a restart is not taken for a new one.
        self._latest = self._first = time.time_ns() // 1000
        self._page: GamePage[Any, Any] | None = None
        self._steps: int | None = None
        self._states: dict[int, object] = {}

    def now(self, page: GamePage[Any, Any] | None) -> int:
        """`page` is the game in play, or None in the lobby."""
        if page is not self._page:
            self._latest = self._first = self._latest + 1
            self._page, self._steps, self._states = page, None, {}
        if page and page.loop.steps != self._steps:
            self._latest, self._steps = self._latest + 1, page.loop.steps
            self._states[self._latest] = page.loop.state
            self._states.pop(self._latest - _KEPT, None)
        return self._latest

    def check_same_game(self, page: GamePage[Any, Any] | None, moment: int | None) -> None:
        latest = self.now(page)
        if moment is not None and not self._first <= moment <= latest:
            raise StaleError

    def check_same_target(
        self, page: GamePage[Any, Any], seat: str, action: dict[str, Any], moment: int | None
    ) -> None:
        if moment is None or moment == self.now(page):
            return
        # If the moment is forgotten, only an action that is always fair is taken.
        then = page.target(self._states[moment], seat, action) if moment in self._states else None
        if then != page.target(page.loop.state, seat, action):
            raise StaleError
