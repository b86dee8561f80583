"""A drill in play. Each attempt goes into the history as it is judged."""

from collections.abc import Sequence

from voicecoach.announcer.lines import Line
from voicecoach.games.drills import lines
from voicecoach.games.drills.events import Event
from voicecoach.games.drills.inputs import Request, Wish
from voicecoach.games.drills.rules import Trainer, has_cleared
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
    """A duel has two `trainees`, and the first one's setup is the whole drill's."""

    def __init__(
        self,
        trainees: Sequence[Trainee],
        state: Training,
        presenter: Presenter[Event],
        language: str,
        seed: int,
    ) -> None:
        setup = trainees[0].setup
        self._trainees, self._setup = trainees, setup
        referees = [
            Referee(each.card, each.side, language=language, word_lists=word_lists(language))
            for each in setup.coaches
        ]
        interpreter = DrillInterpreter(referees, lambda: self.loop.state.coach)
        super().__init__(Trainer(setup), Checkpoint(setup, state), interpreter, presenter, seed)
        self.devices.learn_names([setup.card])
        self.devices.rehearse(lines.stock(setup))

    def view(self) -> View:
        return view(self._setup, self.loop.state, self.loop.now)

    def watch(self, event: Event) -> None:
        if has_cleared(self._setup, self.loop.state):
            self._trainees[0].open_the_next_level()
        for trainee in self._trainees:
            trainee.keep(event)
        super().watch(event)

    def close(self) -> None:
        """However it ends, it is summed up."""
        if self.loop.state.briefed:
            self.loop.take(Request(self.loop.now, Wish.QUIT))
