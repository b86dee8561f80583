"""A game in play, or the timer alone."""

from collections.abc import Iterable

from voicecoach.games.game import Input
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.inputs import Opened
from voicecoach.games.lasso.lines import time_calls
from voicecoach.games.lasso.rules import TedLasso
from voicecoach.games.lasso.session.interpreter import LassoInterpreter
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import State
from voicecoach.games.lasso.view import View, view
from voicecoach.session.presenter import Presenter
from voicecoach.session.saves import Checkpoint
from voicecoach.session.session import Session


class LassoSession(Session[State, Event]):
    def __init__(
        self,
        checkpoint: Checkpoint[Setup, State],
        presenter: Presenter[Event],
        takes_lines: bool = False,
    ) -> None:
        self.setup = setup = checkpoint.setup
        interpreter = LassoInterpreter(setup, lambda: self.loop.state.phase, takes_lines)
        super().__init__(TedLasso(setup), checkpoint, interpreter, presenter, setup.seed)
        self.devices.rehearse(time_calls())

    def opening(self) -> Iterable[Input]:
        return [Opened(self.loop.now)]

    def view(self) -> View:
        return view(self.setup, self.loop.state, self.loop.now)


def timer_alone(seconds: int, wake_word: str) -> Checkpoint[Setup, State]:
    """It keeps no journal."""
    setup = Setup(seconds=seconds, wake_word=wake_word)
    return Checkpoint(setup, State.new(setup))
