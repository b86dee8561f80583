"""What is said of the game's events, and what is repeated."""

from collections.abc import Sequence
from dataclasses import replace

from voicecoach.announcer.lines import Line
from voicecoach.games.lasso import events
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.lines import lines
from voicecoach.games.lasso.setup import Setup
from voicecoach.session.devices import Devices
from voicecoach.session.narrator import Narrator

_NOT_REPEATED = (events.Repeat, events.Refused, events.TimeCall, events.TimeLeft)


class LassoNarrator(Narrator[Event]):
    typists_wait = True

    def __init__(self, devices: Devices, setup: Setup) -> None:
        super().__init__(devices)
        self._setup = setup

    def lines(self, event: Event) -> Sequence[Line]:
        if isinstance(event, events.Repeat):
            *first, last = self.again()
            return [*first, replace(last, receipt=event.receipt)]
        return lines(event, self._setup, in_full=self.accessible)

    def remember(self, event: Event, said: Sequence[Line]) -> None:
        if not isinstance(event, _NOT_REPEATED):
            super().remember(event, said)
