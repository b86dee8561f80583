"""What is said of a match's events, and what is repeated."""

from collections.abc import Sequence
from dataclasses import replace

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.games.match import events
from voicecoach.games.match.events import Event
from voicecoach.games.match.lines import lines
from voicecoach.games.match.readings import in_full, readings
from voicecoach.games.match.reasons import is_a_ruling, reason
from voicecoach.games.match.rules import REPLAYED
from voicecoach.games.match.session.evidence import Evidence
from voicecoach.games.match.setup import Setup, Team
from voicecoach.session.devices import Devices
from voicecoach.session.narrator import Narrator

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
    events.Replay: "REPLAY",
}
_NOT_REPEATED = (
    *(events.Repeat, events.GetReady, events.Countdown, events.PlayOn, events.LetGo),
    *(events.Replay, events.AskedAgain),
)
_ASIDES = (
    *(events.Name, events.HalfName, events.Pass, events.PassQueried, events.Warned),
    *(events.WarmedUp, events.Refused, events.Status, events.HouseRule),
    *(events.CardRead, events.Help, events.NoPass, events.Why),
)


class MatchNarrator(Narrator[Event]):
    """The coach at `seat` is told each scheme as it is dealt."""

    def __init__(self, devices: Devices, setup: Setup, seat: Team | None = None) -> None:
        super().__init__(devices)
        self.setup, self.seat = setup, seat
        self.evidence = Evidence(has_speaker=bool(devices.announcer))
        self._latest_aside: list[Line] = []
        self._overruled: Event | None = None

    def lines(self, event: Event) -> list[Line]:
        if isinstance(event, events.SchemeShown) and not (event.asked or event.team == self.seat):
            return []
        said = self.wording(event)
        return in_full(event, said) if self.accessible else said

    def wording(self, event: Event) -> list[Line]:
        """Its lines, even if it is a secret, and before `in_full` has added to them."""
        match event:
            case events.Repeat():
                return self.again()
            case events.Why() if self._overruled:
                return [Line(lines(self._overruled, self.setup)[0].spoken, Urgency.URGENT)]
            case events.Why():
                return [Line(self._reason(), Urgency.URGENT)]
            case events.Replay(None):
                return [Line(f"I have no sound to play. {self._reason()}", Urgency.URGENT)]
            case events.Replay(number):
                exhibit = self.evidence.exhibit(number)
                sound = exhibit.sound if exhibit else None
                played = Line(self._reason(number), Urgency.SWEEPING, receipt=REPLAYED, sound=sound)
                return (
                    [replace(played, text="Replay."), Line(played.text)]
                    if self.accessible
                    else [played]
                )
        return readings(event, self.setup) or lines(event, self.setup)

    def _reason(self, number: int | None = None) -> str:
        exhibit = self.evidence.exhibit(number)
        return reason(exhibit.ruling if exhibit else None)

    def audience(self, event: Event) -> Team | None:
        return event.audience

    def remember(self, event: Event, said: Sequence[Line]) -> None:
        self.evidence.add(event)
        if is_a_ruling(event) or isinstance(event, events.Overruled | events.Rematch):
            self._overruled = event if isinstance(event, events.Overruled) else None
        if isinstance(event, _NOT_REPEATED):
            return
        if isinstance(event, _ASIDES):
            is_wanted = self.accessible or isinstance(
                event, events.CardRead | events.Help | events.Why
            )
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
