"""Showing and saying a match's events."""

from collections.abc import Callable, Sequence

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cli.screen import clock, ruling
from voicecoach.games.match import events
from voicecoach.games.match.events import Event
from voicecoach.games.match.lines import lines
from voicecoach.games.match.readings import in_full, readings
from voicecoach.games.match.setup import Setup, Team
from voicecoach.session.devices import Stage
from voicecoach.session.narrator import Presenter

LABELS: dict[type[Event], str] = {
    events.Name: "NAME",
    events.HalfName: "HALF NAME",
    events.Pass: "PASS",
    events.NoPass: "NO PASS",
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
_NOT_REPEATED = (events.Repeat, events.GetReady, events.Countdown, events.PlayOn, events.LetGo)
_ASIDES = (
    *(events.Name, events.HalfName, events.Pass, events.PassQueried, events.Warned),
    *(events.WarmedUp, events.Refused, events.Status, events.HouseRule),
    *(events.CardRead, events.Help, events.NoPass),
)
_NO_HEADPHONES = Line(
    "That card is secret, and I have no headphones. Quit, then resume with the headphones option."
)


class MatchPresenter(Presenter[Event]):
    def __init__(self, stage: Stage, setup: Setup, seat: Team | None = None) -> None:
        super().__init__(stage, seat)
        self.setup = setup
        # Where a card that is asked for goes, when there is a scoreboard.
        self.show_card: Callable[[events.SchemeShown], None] | None = None
        self._latest_aside: list[Line] = []

    def lines(self, event: Event) -> list[Line]:
        if isinstance(event, events.Repeat):
            return self.again()
        if isinstance(event, events.SchemeShown) and not (event.asked or event.team == self.seat):
            return []
        said = readings(event, self.setup) or lines(event, self.setup)
        return in_full(event, said) if self.screen.accessible else said

    def audience(self, event: Event) -> Team | None:
        return event.audience

    def show(self, event: Event, said: Sequence[Line]) -> None:
        if self.screen.accessible:
            super().show(event, said)
            return
        for index, line in enumerate(said):
            label = "" if index else LABELS.get(type(event), "")
            self.write(ruling(clock(event.clock_seconds), label, shown(event, line)))

    def show_secret(self, event: Event, said: Sequence[Line]) -> None:
        assert isinstance(event, events.SchemeShown)
        if self.stage.headphones:
            if event.asked:
                self.remark(Line(f"{event.team.title()}'s scheme is in the headphones."))
        elif self.screen.accessible:
            # A screen reader may be speaking to the room, unless a seat says whose it is.
            if event.team == self.seat:
                super().show(event, said)
            elif event.asked and not self.show_card:
                self.remark(_NO_HEADPHONES)
        elif event.asked and self.show_card:
            self.show_card(event)
        elif said:
            self.screen.say("\n".join(f"        {row}" for row in event.scheme.drawing()))

    def remember(self, event: Event, said: Sequence[Line]) -> None:
        if isinstance(event, _NOT_REPEATED):
            return
        if isinstance(event, _ASIDES):
            is_wanted = self.screen.accessible or isinstance(event, events.CardRead | events.Help)
            # One question about a shirt is answered for each team in turn.
            earlier = [] if self._is_fresh else self._latest_aside
            self._latest_aside, self._is_fresh = [*earlier, *said] if is_wanted else [], False
            return
        for line in said:
            # A ruling is an urgent line and whatever follows from it.
            if line.urgency >= Urgency.URGENT or isinstance(event, events.Goal | events.Miss):
                self._to_repeat.clear()
            if line.urgency >= Urgency.NORMAL:
                self._to_repeat.append(line)
                self._latest_aside = []

    def again(self) -> list[Line]:
        """The last ruling and then, so that a pass does not bury it, the last small thing since."""
        asides = [Line(line.text) for line in self._latest_aside]
        return [*super().again(), *asides] if self._to_repeat or not asides else asides


def shown(event: Event, line: Line) -> str:
    """The spoken acknowledgement has no time for the name."""
    return f"{line.text} to {event.name}." if isinstance(event, events.Pass) else line.text
