"""Pausing a game while one of the room's microphones is missing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicecoach.audio.track import Track
from voicecoach.games.game import MICROPHONE_LOST, Deadline, Input, Interrupted, Recovered

# This computer's own microphones.
LOCAL = "room"


@dataclass(frozen=True)
class Source:
    """`name` is a seat's id, or `LOCAL`."""

    name: str
    label: str
    track: Track


class Dropouts:
    """`awaited` names the sources that dropped out without being switched off."""

    def __init__(self) -> None:
        self.awaited: set[str] = set()
        self._is_news = self._was_told = self._was_waiting = False
        self._told_before: Deadline | None = None

    def notice(self, before: Sequence[Source], present: Sequence[Source], now: float) -> None:
        names = {source.name for source in present}
        dropped = {
            source.name
            for source in before
            if not (source.name in names or source.track.is_live(now) or source.track.is_finished)
        }
        self._is_news |= bool(dropped)
        self.awaited = (self.awaited | dropped) - names
        if present and LOCAL not in names:
            # The phones are doing without it.
            self.awaited.discard(LOCAL)

    def excuse(self, name: str) -> None:
        self.awaited.discard(name)

    def inputs(self, at: float, is_waiting: bool, deadline: Deadline | None) -> Iterator[Input]:
        """`is_waiting` is whether the game is paused for a microphone, and `deadline` its next."""
        if self._was_waiting and not is_waiting and not self._is_news:
            # The players chose to play on without them.
            self.awaited.clear()
        is_news, self._is_news, self._was_waiting = self._is_news, False, is_waiting
        if not self.awaited:
            if self._was_told:
                self._was_told = self._was_waiting = False
                yield Recovered(at)
        # A drop during a stoppage pauses nothing, so it is told again once a clock is running.
        elif not is_waiting and (is_news or deadline not in (None, self._told_before)):
            self._was_told, self._told_before = True, deadline
            yield Interrupted(at, MICROPHONE_LOST)
