"""What is said of a game's events, to whom, and how soon the game goes on afterwards."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic

from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line, Urgency
from voicecoach.games.game import Event
from voicecoach.loop import Receipts
from voicecoach.session.devices import Devices


class Narrator(ABC, Generic[Event]):
    """A game gives it `lines`, and may change the rest."""

    # Whether someone typing at a terminal gets a receipt only when its line has been said.
    typists_wait = False

    def __init__(self, devices: Devices) -> None:
        self.devices, self.accessible = devices, devices.options.accessible
        self.receipts = Receipts()
        self._is_patient = self._is_prompt = False
        self._to_repeat: list[Line] = []
        self._is_fresh = True

    @abstractmethod
    def lines(self, event: Event) -> Sequence[Line]:
        """What is said of it."""

    def audience(self, event: Event) -> object:
        """The one seat that may know of it, or None for everybody."""
        return None

    def remember(self, event: Event, said: Sequence[Line]) -> None:
        """Keeps the answer to the latest input that had one, leaving out asides."""
        if worth_it := [line for line in said if line.urgency >= Urgency.NORMAL]:
            self._to_repeat = worth_it if self._is_fresh else self._to_repeat + worth_it
            self._is_fresh = False

    def again(self) -> list[Line]:
        """The lines for a game's "repeat", in full. They hold no secret."""
        again = [replace(line, whistle=None, receipt=None, brief=None) for line in self._to_repeat]
        return again or [Line("There is nothing to repeat.")]

    def begin_answer(self) -> None:
        self._is_fresh = True

    def announce(self, event: Event, said: Sequence[Line], moment: float) -> None:
        """A secret goes to the headphones, or is not spoken at all."""
        is_public = self.audience(event) is None
        if is_public:
            self.remember(event, said)
        voice = self.devices.announcer if is_public else self.devices.headphones
        for line in said:
            self._say(line, moment, voice)

    def remark(self, line: Line) -> None:
        """Says advice that is no event of the game."""
        self._to_repeat.append(line)
        self._say(line, None, self.devices.announcer)

    @contextmanager
    def pacing(self, *, patient: bool, prompt: bool = False) -> Iterator[None]:
        """If `patient`, each line is said in full before the game goes on.

        If `prompt`, a line's receipt comes at once, so that no countdown waits for it.
        """
        self._is_patient, self._is_prompt = patient, prompt
        try:
            yield
        finally:
            self._is_patient = self._is_prompt = False

    def _say(self, line: Line, moment: float | None, voice: Announcer | None) -> None:
        is_prompt = self._is_prompt

        def over() -> None:
            if line.receipt:
                self.receipts.append((line.receipt, is_prompt))

        if is_prompt or not voice:
            over()
        if voice:
            voice.say(line, moment, None if is_prompt else over)
            if self._is_patient:
                voice.wait()
