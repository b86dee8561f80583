"""Showing and saying a match's events."""

from collections.abc import Callable, Sequence

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cli.presenter import Presenter
from voicecoach.cli.screen import clock, ruling
from voicecoach.cli.stage import Stage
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
_NOT_REPEATED = (
    events.Repeat,
    events.Refused,
    events.Status,
    events.GetReady,
    events.Countdown,
    events.PlayOn,
)


class MatchPresenter(Presenter[Event]):
    def __init__(self, stage: Stage, setup: Setup, seat: Team | None = None) -> None:
        super().__init__(stage, seat)
        self.setup = setup
        # Where a card that is asked for goes, when there is a scoreboard.
        self.show_card: Callable[[events.SchemeShown], None] | None = None

    def lines(self, event: Event) -> list[Line]:
        return self.again() if isinstance(event, events.Repeat) else lines(event, self.setup)

    def audience(self, event: Event) -> Team | None:
        return event.audience

    def show(self, event: Event, said: Sequence[Line]) -> None:
        for index, line in enumerate(said):
            label = "" if index else _LABELS.get(type(event), "")
            self.write(ruling(clock(event.clock_seconds), label, _shown(event, line)))

    def show_secret(self, event: Event, said: Sequence[Line]) -> None:
        assert isinstance(event, events.SchemeShown)
        if event.asked and self.show_card:
            self.show_card(event)
        elif event.asked or event.team == self.seat:
            self.screen.say("\n".join(f"        {row}" for row in event.scheme.drawing()))

    def remember(self, event: Event, said: Sequence[Line]) -> None:
        if isinstance(event, _NOT_REPEATED):
            return
        for line in said:
            # A ruling is an urgent line and whatever follows from it.
            if line.urgency >= Urgency.URGENT or isinstance(event, events.Goal | events.Miss):
                self._to_repeat.clear()
            if line.urgency >= Urgency.NORMAL:
                self._to_repeat.append(line)


def _shown(event: Event, line: Line) -> str:
    """The spoken acknowledgement has no time for the name."""
    return f"{line.text} to {event.name}." if isinstance(event, events.Pass) else line.text
