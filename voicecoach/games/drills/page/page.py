"""A drill in play. Each attempt goes into the history as it is judged."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from voicecoach.announcer.lines import Line
from voicecoach.cli.preferences import saved
from voicecoach.games.drills import events
from voicecoach.games.drills.commentary import RIVAL
from voicecoach.games.drills.events import Event
from voicecoach.games.drills.inputs import Request, Steer, Wish
from voicecoach.games.drills.lines import lines
from voicecoach.games.drills.page.record import Record, record
from voicecoach.games.drills.rules import Trainer
from voicecoach.games.drills.session.history import History
from voicecoach.games.drills.session.trainee import Trainee
from voicecoach.games.drills.setup import Setup
from voicecoach.games.drills.state import Training
from voicecoach.games.drills.view import View, view
from voicecoach.games.game import Input
from voicecoach.session.devices import Stage
from voicecoach.session.narrator import Presenter
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import Hears, Seat
from voicecoach.table.talk import Caption, Captions, Say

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


class _TrainersVoice(Presenter[Event]):
    def __init__(self, stage: Stage, setup: Setup) -> None:
        super().__init__(stage)
        self._setup = setup

    def lines(self, event: Event) -> Sequence[Line]:
        return lines(event, self._setup)


class DrillPage(GamePage[Training, Event]):
    """`closing` holds the history open."""

    def __init__(
        self, stage: Stage, trainee: Trainee, history: History, seed: int, again: dict[str, Any]
    ) -> None:
        setup = trainee.setup
        self.closing = ExitStack()
        self._trainee, self._history, self._again = trainee, history, again
        self._ears = trainee.interpreter(saved("language") or "en")
        self._captions = Captions()
        self._outcome: Outcome | None = None
        self._progress: Record | None = None
        voice = _TrainersVoice(stage, setup)
        super().__init__(Trainer(setup), Training.waiting(setup), voice, self._ears, seed=seed)
        trainee.warm_up(stage)

    def seats(self) -> Sequence[Seat]:
        return [COACH]

    def opening(self, resumed: bool) -> Iterable[Input]:
        return ()

    def watch(self, event: Event) -> None:
        self._trainee.keep(event)
        said = [line for line in self.presenter.lines(event) if line.text]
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
        super().watch(event)

    def view(self, seat: str) -> DrillView:
        state = self.loop.state
        seen = view(self._trainee.setup, state, self.loop.now)
        seen = replace(seen, seconds=int(seen.seconds))
        captions = self._captions.latest
        return DrillView(
            seen, bool(state.briefed), self._outcome, captions, self._progress, self._again
        )

    def act(self, seat: str, action: dict[str, Any], at: float) -> Iterable[Input]:
        return self._ears.typed(msgspec.convert(action, Say).say.strip(), at)

    def close(self) -> None:
        with self.closing:
            # However it ends, a level that was won stays won.
            if self.loop.state.briefed:
                self.loop.take(Request(self.loop.now, Wish.QUIT))
        super().close()

    def _outcome_of(self, event: events.Verdict | events.Roll, text: str) -> Outcome:
        number = self._outcome.number + 1 if self._outcome else 1
        if isinstance(event, events.Roll):
            return Outcome(number, text, event.goal != event.by_rival, roll=event.roll)
        return Outcome(number, text, event.correct, event.stars)
