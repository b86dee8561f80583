"""Any game's events as lines of text, or of JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from rich.text import Text

from voicecoach.announcer.lines import Line
from voicecoach.cli.terminal import Terminal
from voicecoach.games.game import Event
from voicecoach.session.narrator import Narrator
from voicecoach.session.presenter import Presenter


class Printer(Presenter[Event]):
    """`seat` is whose secrets may be printed."""

    def __init__(self, terminal: Terminal, narrator: Narrator[Event], seat: object = None) -> None:
        super().__init__(narrator)
        self.terminal, self.screen, self.seat = terminal, terminal.screen, seat

    def show(self, event: Event, said: Sequence[Line]) -> None:
        audience = self.narrator.audience(event)
        if not self.screen.as_json:
            (self.print_lines if audience is None else self.print_secret)(event, said)
        elif audience in (None, self.seat):
            text = " ".join(line.spoken for line in said if line.spoken)
            self.screen.report(self.fields(event) | {"said": text}, text)

    def fields(self, event: Event) -> dict[str, Any]:
        """Its JSON."""
        return dict(msgspec.to_builtins(event))

    def print_lines(self, event: Event, said: Sequence[Line]) -> None:
        for line in said:
            self.write(Text(line.text))

    def print_secret(self, event: Event, said: Sequence[Line]) -> None:
        if self.narrator.audience(event) == self.seat:
            self.print_lines(event, said)

    def write(self, text: Text) -> None:
        self.screen.write(text)

    def remark(self, line: Line) -> None:
        """Prints and says advice that is no event of the game."""
        self.write(Text(line.text))
        self.narrator.remark(line)

    def replay(self, events: Iterable[Event]) -> None:
        for event in events:
            self.present(event)
