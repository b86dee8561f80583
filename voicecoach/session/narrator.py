"""Showing and saying any game's events."""

import functools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Generic

import msgspec
from rich.text import Text

from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line, Urgency
from voicecoach.games.game import Event
from voicecoach.session.devices import Stage
from voicecoach.storage.journal import Journal


class Presenter(ABC, Generic[Event]):
    """A game gives it `lines`, and may change the rest. `seat` is whose secrets may be printed."""

    # Whether someone typing at a terminal gets a receipt only when its line has been said.
    typists_wait = False

    def __init__(self, stage: Stage, seat: object = None) -> None:
        self.stage, self.screen, self.seat = stage, stage.screen, seat
        # A live display puts its own log here.
        self.write: Callable[[Text], None] = self.screen.say
        # The table takes events here, so that none is printed.
        self.tell: Callable[[Event, Sequence[Line]], None] = self.report
        self.hand_back: Callable[[str], None] = lambda receipt: None
        # With a patient source, each line is said in full before the game goes on.
        self.patient = False
        self.prompt_receipts = False
        self._to_repeat: list[Line] = []
        self._is_fresh = True

    @abstractmethod
    def lines(self, event: Event) -> Sequence[Line]:
        """What is said of it."""

    def audience(self, event: Event) -> object:
        """The one seat that may know of it, or None for everybody."""
        return None

    def fields(self, event: Event) -> dict[str, Any]:
        """Its JSON."""
        return dict(msgspec.to_builtins(event))

    def show(self, event: Event, said: Sequence[Line]) -> None:
        for line in said:
            self.write(Text(line.text))

    def show_secret(self, event: Event, said: Sequence[Line]) -> None:
        if self.audience(event) == self.seat:
            self.show(event, said)

    def remember(self, event: Event, said: Sequence[Line]) -> None:
        """Keep the answer to the latest input that had one, leaving out asides."""
        if worth_it := [line for line in said if line.urgency >= Urgency.NORMAL]:
            self._to_repeat = worth_it if self._is_fresh else self._to_repeat + worth_it
            self._is_fresh = False

    def again(self) -> list[Line]:
        """The lines for a game's "repeat". They hold no secret."""
        again = [replace(line, whistle=None, receipt=None) for line in self._to_repeat]
        return again or [Line("There is nothing to repeat.")]

    def begin_answer(self) -> None:
        self._is_fresh = True

    def report(self, event: Event, said: Sequence[Line]) -> None:
        audience = self.audience(event)
        if not self.screen.as_json:
            (self.show if audience is None else self.show_secret)(event, said)
        elif audience in (None, self.seat):
            text = " ".join(line.text for line in said)
            self.screen.report(self.fields(event) | {"said": text}, text)

    def present(self, event: Event, moment: float = 0.0) -> None:
        said, audience = self.lines(event), self.audience(event)
        self.tell(event, said)
        if audience is None:
            self.remember(event, said)
        voice = self.stage.announcer if audience is None else self.stage.headphones
        for line in said:
            self._say(line, moment, voice)

    def remark(self, line: Line) -> None:
        """Advice that is no event of the game."""
        self.write(Text(line.text))
        self._to_repeat.append(line)
        self._say(line, None, self.stage.announcer)

    def replay(self, journal: Journal, kinds: Iterable[type[Event]]) -> None:
        for event in journal.events(functools.reduce(operator.or_, kinds)):
            self.present(event)

    def _say(self, line: Line, moment: float | None, voice: Announcer | None) -> None:
        def over() -> None:
            if line.receipt:
                self.hand_back(line.receipt)

        if self.prompt_receipts or not voice:
            over()
        if voice:
            voice.say(line, moment, None if self.prompt_receipts else over)
            if self.patient:
                voice.wait()
