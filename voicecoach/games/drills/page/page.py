"""A drill at the table."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from voicecoach.announcer.lines import Line
from voicecoach.games.drills import events
from voicecoach.games.drills.commentary import RIVAL
from voicecoach.games.drills.events import Event
from voicecoach.games.drills.inputs import Steer
from voicecoach.games.drills.page.record import Record, record
from voicecoach.games.drills.session.history import History
from voicecoach.games.drills.session.session import DrillNarrator, DrillSession
from voicecoach.games.drills.session.trainee import Trainee
from voicecoach.games.drills.state import Training
from voicecoach.games.drills.view import View
from voicecoach.session.devices import Devices
from voicecoach.storage.settings import saved
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import Hears, Seat
from voicecoach.table.talk import Caption, Captions

COACH = Seat("trainee", "Coach's phone", Hears.ROOM)


class Outcome(Struct, frozen=True):
    """The last verdict or roll. It stays up, since with no voice the next prompt comes at once."""

    number: int
    text: str
    is_good: bool
    stars: int = 0
    roll: int | None = None


class DrillView(Struct, frozen=True):
    """There is a `record` once the drill is over. `again` are the choices for another like it."""

    drill: View
    has_begun: bool
    outcome: Outcome | None
    captions: Sequence[Caption]
    record: Record | None
    again: dict[str, Any]
    steers: tuple[Steer, ...] = tuple(Steer)
    rival: str = RIVAL


class DrillPage(GamePage[Training, Event]):
    """It closes `history` when it is closed itself."""

    session: DrillSession

    def __init__(
        self, devices: Devices, trainee: Trainee, history: History, seed: int, again: dict[str, Any]
    ) -> None:
        super().__init__(DrillNarrator(devices, trainee.setup))
        state, language = Training.waiting(trainee.setup), saved("language") or "en"
        self.session = DrillSession(trainee, state, self, language, seed)
        self._trainee, self._history, self._again = trainee, history, again
        self._captions = Captions()
        self._outcome: Outcome | None = None
        self._progress: Record | None = None

    def seats(self) -> Sequence[Seat]:
        return [COACH]

    def show(self, event: Event, said: Sequence[Line]) -> None:
        said = [line for line in said if line.text]
        if isinstance(event, events.Verdict | events.Roll):
            self._outcome = self._outcome_of(event, " ".join(line.text for line in said))
        else:
            self._captions.add(said, self.loop.now)
        if isinstance(event, events.Summary):
            self._captions.latest = self._captions.latest[-len(said) :]
            if event.level:
                # With no level given, it is the one that has just been opened.
                self._again = self._again | {"level": None}
            self._progress = record(self._history, self._trainee.profile)

    def view(self, seat: str) -> DrillView:
        state = self.loop.state
        seen = self.session.view()
        seen = replace(seen, seconds=int(seen.seconds))
        captions = self._captions.latest
        return DrillView(
            seen, bool(state.briefed), self._outcome, captions, self._progress, self._again
        )

    def close(self) -> None:
        with self._history:
            super().close()

    def _outcome_of(self, event: events.Verdict | events.Roll, text: str) -> Outcome:
        number = self._outcome.number + 1 if self._outcome else 1
        if isinstance(event, events.Roll):
            return Outcome(number, text, event.goal != event.by_rival, roll=event.roll)
        return Outcome(number, text, event.correct, event.stars)
