"""Showing and saying a season's events to the room."""

import threading
from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from voicecoach.announcer.lines import Line
from voicecoach.cli.printer import Printer
from voicecoach.cli.terminal import Terminal
from voicecoach.games.eurologica.events import (
    Asked,
    Event,
    Result,
    Reveal,
    SetBegan,
    Table,
    Topic,
    TurnOpened,
)
from voicecoach.games.eurologica.lines import injury_news, public_lines
from voicecoach.games.eurologica.report import table_columns
from voicecoach.games.eurologica.session.narrator import GamesMaster
from voicecoach.games.eurologica.terminal.seasons import send_round

_POLL_SECONDS = 0.05


class SeasonPrinter(Printer[Event]):
    """Results appear as they are read out, unless `hurry` is set."""

    def __init__(
        self,
        terminal: Terminal,
        master: GamesMaster | None = None,
        seat: str | None = None,
        reports: Path | None = None,
    ) -> None:
        master = master or GamesMaster(terminal.devices)
        super().__init__(terminal, master, seat)
        self.season, self._reports = master.season, reports
        self.reading = threading.Event()
        self.hurry = threading.Event()

    def write(self, text: Text) -> None:
        self.screen.write(text, wrap_words=self.screen.can_redraw)

    def present(self, event: Event, moment: float = 0.0) -> None:
        is_suspenseful = isinstance(event, SetBegan | Result | Reveal)
        if is_suspenseful and self.devices.announcer and not self.screen.as_json:
            self._read_out(event)
        else:
            super().present(event, moment)
        if isinstance(event, Table):
            self.reading.clear()
            self.hurry.clear()
            if self._reports:
                send_round(self.season(), event.turn, self._reports, self.screen)

    def print_lines(self, event: Event, said: Sequence[Line]) -> None:
        if not self.screen.accessible and (columns := self._columns(event)):
            for row in ["", *columns, ""]:
                self.write(Text(row))
            # What is said of a table adds to it, unless it is the table itself.
            said = () if isinstance(event, Asked | TurnOpened) else said
        for index, line in enumerate(said):
            self._show_line(event, line, is_last=index == len(said) - 1)

    def _show_line(self, event: Event, line: Line, is_last: bool) -> None:
        if self.screen.accessible:
            self.write(Text(line.text))
        elif isinstance(event, SetBegan):
            self.write(Text(f"\n{line.text}", "bold green"))
        elif isinstance(event, Result):
            self.write(Text(f"  {line.text}", "bold") if is_last else Text(f"    {line.text}"))
        else:
            self.write(Text(line.text, "bold" if is_last and isinstance(event, Reveal) else ""))

    def _columns(self, event: Event) -> list[str]:
        match event:
            case Table():
                return [*table_columns(event.rows), *injury_news(event.injuries)]
            case Asked(topic=Topic.TABLE) if self.season().turn:
                return table_columns(self.season().rows)
            case TurnOpened():
                return [*public_lines(event), *_side_by_side(event)]
        return []

    def _read_out(self, event: Event) -> None:
        assert self.devices.announcer
        said = self.narrator.lines(event)
        self.reading.set()
        self.narrator.remember(event, said)
        for index, line in enumerate(said):
            self._show_line(event, line, is_last=index == len(said) - 1)
            if not self.hurry.is_set():
                over = threading.Event()
                self.devices.announcer.say(line, when_over=over.set)
                while not (over.wait(_POLL_SECONDS) or self.hurry.is_set()):
                    pass


def _side_by_side(turn: TurnOpened) -> list[str]:
    first, second = (
        [f"Set {number}", *(f"{home} v {away}" for home, away in matches)]
        for number, matches in turn.fixtures.items()
    )
    width = max(map(len, first)) + 3
    return [f"  {left:<{width}}{right}" for left, right in zip(first, second, strict=True)]
