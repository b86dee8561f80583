"""A drill in play. Each attempt goes into the history as it is judged."""

from collections.abc import Sequence

from voicecoach.announcer.lines import Line
from voicecoach.games.drills import lines
from voicecoach.games.drills.events import Event
from voicecoach.games.drills.inputs import Request, Wish
from voicecoach.games.drills.rules import Trainer
from voicecoach.games.drills.session.interpreter import DrillInterpreter
from voicecoach.games.drills.session.trainee import Trainee
from voicecoach.games.drills.setup import Setup
from voicecoach.games.drills.state import Training
from voicecoach.games.drills.view import View, view
from voicecoach.referee.referee import Referee
from voicecoach.session.devices import Devices
from voicecoach.session.narrator import Narrator
from voicecoach.session.presenter import Presenter
from voicecoach.session.saves import Checkpoint
from voicecoach.session.session import Session
from voicecoach.session.word_lists import word_lists


class DrillNarrator(Narrator[Event]):
    def __init__(self, devices: Devices, setup: Setup) -> None:
        super().__init__(devices)
        self._setup, self.typists_wait = setup, setup.narrated

    def lines(self, event: Event) -> Sequence[Line]:
        return lines.lines(event, self._setup)


class DrillSession(Session[Training, Event]):
    def __init__(
        self,
        trainee: Trainee,
        state: Training,
        presenter: Presenter[Event],
        language: str,
        seed: int,
    ) -> None:
        self._trainee, setup = trainee, trainee.setup
        referee = Referee(
            setup.card, setup.side, language=language, word_lists=word_lists(language)
        )
        interpreter = DrillInterpreter(referee)
        super().__init__(Trainer(setup), Checkpoint(setup, state), interpreter, presenter, seed)
        self.devices.learn_names([setup.card])
        self.devices.rehearse(lines.stock(setup))

    def view(self) -> View:
        return view(self._trainee.setup, self.loop.state, self.loop.now)

    def watch(self, event: Event) -> None:
        self._trainee.keep(event)
        super().watch(event)

    def close(self) -> None:
        """However it ends, a level that was won stays won."""
        if self.loop.state.briefed:
            self.loop.take(Request(self.loop.now, Wish.QUIT))
