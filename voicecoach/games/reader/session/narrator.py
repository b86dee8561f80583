"""Saying what is read out."""

from collections.abc import Sequence

from voicecoach.announcer.lines import Line
from voicecoach.games.reader.events import Reading
from voicecoach.session.devices import Devices
from voicecoach.session.narrator import Narrator
from voicecoach.storage.settings import saved

COACH = "coach"


class ReaderNarrator(Narrator[Reading]):
    """If it `interrupts`, each reading cuts off the one before."""

    def __init__(self, devices: Devices, interrupts: bool = True) -> None:
        super().__init__(devices)
        self._interrupts = interrupts
        self._has_headphones = bool(devices.options.headphones or saved("headphones"))

    def lines(self, event: Reading) -> Sequence[Line]:
        return event.lines()

    def audience(self, event: Reading) -> object:
        """Headphones that were chosen and have gone missing are no reason to tell the room."""
        return COACH if event.secret and self._has_headphones else None

    def announce(self, event: Reading, said: Sequence[Line], moment: float) -> None:
        if self._interrupts:
            self.devices.hush()
        super().announce(event, said, moment)
