"""A match's events as lines of text."""

from collections.abc import Callable, Sequence

from voicecoach.announcer.lines import Line
from voicecoach.cli.printer import Printer
from voicecoach.cli.screen import ruling
from voicecoach.cli.terminal import Terminal
from voicecoach.durations import clock
from voicecoach.games.match import events
from voicecoach.games.match.events import Event
from voicecoach.games.match.session.narrator import LABELS, MatchNarrator, shown
from voicecoach.games.match.setup import Setup, Team

_NO_HEADPHONES = Line(
    "That card is secret, and I have no headphones. Quit, then resume with the headphones option."
)


class MatchPrinter(Printer[Event]):
    """A card that a coach asks for goes to `show_card`, if there is one, and is not printed."""

    def __init__(
        self,
        terminal: Terminal,
        setup: Setup,
        seat: Team | None,
        show_card: Callable[[events.SchemeShown], None] | None,
    ) -> None:
        super().__init__(terminal, MatchNarrator(terminal.devices, setup, seat), seat)
        self._show_card = show_card

    def print_lines(self, event: Event, said: Sequence[Line]) -> None:
        if self.screen.accessible:
            super().print_lines(event, said)
            return
        for index, line in enumerate(said):
            label = "" if index else LABELS.get(type(event), "")
            self.write(ruling(clock(event.clock_seconds), label, shown(event, line)))

    def print_secret(self, event: Event, said: Sequence[Line]) -> None:
        assert isinstance(event, events.SchemeShown)
        if self.devices.headphones:
            if event.asked:
                self.remark(Line(f"{event.team.title()}'s scheme is in the headphones."))
        elif self.screen.accessible:
            # A screen reader may be speaking to the room, unless a seat says whose it is.
            if event.team == self.seat:
                super().print_lines(event, said)
            elif event.asked and not self._show_card:
                self.remark(_NO_HEADPHONES)
        elif event.asked and self._show_card:
            self._show_card(event)
        elif said:
            self.screen.say("\n".join(f"        {row}" for row in event.scheme.drawing()))
