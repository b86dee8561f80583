"""The room's lines, one at a time, so that no screen shows a result before it is read out."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line
from voicecoach.games.eurologica.events import Event, Result, Reveal, SetBegan, Table

# With no voice, a line stays for as long as it takes to read from the screen.
_LEAST_SECONDS = 1.0
_LETTERS_A_SECOND = 25


@dataclass
class Cue:
    """Line `index` of what is said of an event. It is on the air `until` then."""

    number: int
    event: Event
    index: int
    text: str
    until: float = math.inf

    def end(self) -> None:
        self.until = -math.inf


class ReadOut:
    """`skip` and `is_reading_results` may be used from any thread."""

    def __init__(
        self, announcer: Announcer | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._announcer, self._clock = announcer, clock
        self._cues: list[Cue] = []
        self._count = 0

    @property
    def to_come(self) -> list[Cue]:
        """The first is on the air."""
        now = self._clock()
        return [cue for cue in self._cues if cue.until > now]

    @property
    def is_reading_results(self) -> bool:
        return any(isinstance(c.event, SetBegan | Result | Table | Reveal) for c in self.to_come)

    def add(self, event: Event, said: Sequence[Line]) -> None:
        cues = self.to_come
        for index, line in enumerate(said):
            self._count += 1
            cue = Cue(self._count, event, index, line.text)
            if self._announcer:
                self._announcer.say(line, when_over=cue.end)
            else:
                begins = max(cues[-1].until if cues else 0, self._clock())
                cue.until = begins + _LEAST_SECONDS + len(line.text) / _LETTERS_A_SECOND
            cues.append(cue)
        self._cues = cues

    def skip(self) -> None:
        for cue in self._cues:
            cue.end()
        if self._announcer:
            self._announcer.hush()
