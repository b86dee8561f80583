"""Saying what is read out."""

from collections.abc import Sequence

from voicecoach.announcer.lines import Line
from voicecoach.cli.preferences import saved
from voicecoach.games.reader.events import Reading
from voicecoach.session.devices import Stage
from voicecoach.session.narrator import Presenter

_COACH = "coach"


class Reciter(Presenter[Reading]):
    """If `interrupts`, each reading cuts off the one before."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, _COACH)
        self.interrupts = True
        self._has_headphones = bool(stage.wiring.headphones or saved("headphones"))

    def lines(self, event: Reading) -> Sequence[Line]:
        return event.lines()

    def audience(self, event: Reading) -> object:
        """Headphones that were chosen and have gone missing are no reason to tell the room."""
        return _COACH if event.secret and self._has_headphones else None

    def present(self, event: Reading, moment: float = 0.0) -> None:
        if self.interrupts:
            for announcer in self.stage.voices:
                announcer.hush()
        super().present(event, moment)
