"""Showing and saying a match's events."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import msgspec
from rich.text import Text

from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cli.screen import Screen, clock, ruling
from voicecoach.games.match import events
from voicecoach.games.match.events import Event
from voicecoach.games.match.lines import lines
from voicecoach.games.match.setup import Setup, Team

_LABELS: dict[type[Event], str] = {
    events.Name: "NAME",
    events.HalfName: "HALF NAME",
    events.Pass: "PASS",
    events.Shoot: "SHOOT",
    events.WhoseShot: "SHOOT",
    events.Foul: "FOUL",
    events.Warned: "WARNING",
    events.Penalty: "PENALTY",
    events.NoShot: "NO SHOT",
    events.Goal: "GOAL",
    events.Miss: "MISS",
    events.Overruled: "OVERRULED",
}
_NOT_REPEATED = (events.Refused, events.Status, events.GetReady, events.Countdown, events.PlayOn)


@dataclass
class Presenter:
    """With a `patient` source, each line is said in full before the match goes on."""

    setup: Setup
    screen: Screen
    announcer: Announcer | None = None
    seat: Team | None = None
    patient: bool = False
    # Where text and secret cards go instead of the screen, when there is a scoreboard.
    write: Callable[[Text], None] | None = None
    show_card: Callable[[events.SchemeShown], None] | None = None
    hand_back: Callable[[str], None] = lambda receipt: None
    # Typists need not wait for a line to be spoken.
    prompt_receipts: bool = False
    _to_repeat: list[Line] = field(default_factory=list)

    def present(self, event: Event, moment: float = 0.0) -> None:
        said = self._lines(event)
        if self.screen.as_json:
            if event.audience in (None, self.seat):
                text = " ".join(line.text for line in said)
                self.screen.report(msgspec.to_builtins(event) | {"said": text}, text)
        elif isinstance(event, events.SchemeShown):
            self._reveal(event)
        else:
            for index, line in enumerate(said):
                label = "" if index else _LABELS.get(type(event), "")
                row = ruling(clock(event.clock_seconds), label, _shown(event, line))
                (self.write or self.screen.say)(row)
        for line in said:
            self._say(line, moment)

    def remark(self, line: Line) -> None:
        """Advice that is no event of the match."""
        (self.write or self.screen.say)(Text(line.text))
        self._say(line, None)

    def _lines(self, event: Event) -> list[Line]:
        if isinstance(event, events.Repeat):
            again = [replace(line, whistle=None, receipt=None) for line in self._to_repeat]
            return again or [Line("There is nothing to repeat.")]
        said = lines(event, self.setup)
        if not isinstance(event, _NOT_REPEATED):
            for line in said:
                # A ruling is an urgent line and whatever follows from it.
                if line.urgency >= Urgency.URGENT or isinstance(event, events.Goal | events.Miss):
                    self._to_repeat.clear()
                if line.urgency >= Urgency.NORMAL:
                    self._to_repeat.append(line)
        return said

    def _reveal(self, event: events.SchemeShown) -> None:
        if event.asked and self.show_card:
            self.show_card(event)
        elif event.asked or event.team == self.seat:
            self.screen.say("\n".join(f"        {row}" for row in event.scheme.drawing()))

    def _say(self, line: Line, moment: float | None) -> None:
        def over() -> None:
            if line.receipt:
                self.hand_back(line.receipt)

        if self.prompt_receipts or not self.announcer:
            over()
        if self.announcer:
            self.announcer.say(line, moment, None if self.prompt_receipts else over)
            if self.patient:
                self.announcer.wait()


def _shown(event: Event, line: Line) -> str:
    """The spoken acknowledgement has no time for the name."""
    return f"{line.text} to {event.name}." if isinstance(event, events.Pass) else line.text
