"""Where a session's events go: to a screen of some kind, and then to the narrator."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from voicecoach.announcer.lines import Line
from voicecoach.games.game import Event
from voicecoach.session.narrator import Narrator


class Presenter(ABC, Generic[Event]):
    """The terminal's `Printer` and the table's `GamePage` are the two kinds."""

    def __init__(self, narrator: Narrator[Event]) -> None:
        self.narrator, self.devices = narrator, narrator.devices

    def present(self, event: Event, moment: float = 0.0) -> None:
        said = self.narrator.lines(event)
        self.show(event, said)
        self.narrator.announce(event, said, moment)

    @abstractmethod
    def show(self, event: Event, said: Sequence[Line]) -> None:
        """`said` is about to be spoken."""
