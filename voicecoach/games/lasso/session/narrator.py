"""Showing and saying the game's events."""

from collections.abc import Sequence
from dataclasses import replace

from voicecoach.announcer.lines import Line
from voicecoach.games.lasso import events
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.lines import lines
from voicecoach.games.lasso.setup import Setup
from voicecoach.session.devices import Stage
from voicecoach.session.narrator import Presenter

_NOT_REPEATED = (events.Repeat, events.Refused, events.TimeCall, events.TimeLeft)


class LassoPresenter(Presenter[Event]):
    typists_wait = True

    def __init__(self, stage: Stage, setup: Setup) -> None:
        super().__init__(stage)
        self._setup = setup

    def lines(self, event: Event) -> Sequence[Line]:
        if isinstance(event, events.Repeat):
            *first, last = self.again()
            return [*first, replace(last, receipt=event.receipt)]
        return lines(event, self._setup, in_full=self.screen.accessible)

    def fields(self, event: Event) -> dict[str, object]:
        unwanted = ("receipt", *(("round", "morale") if self._setup.timer_only else ()))
        return {key: value for key, value in super().fields(event).items() if key not in unwanted}

    def remember(self, event: Event, said: Sequence[Line]) -> None:
        if not isinstance(event, _NOT_REPEATED):
            super().remember(event, said)
