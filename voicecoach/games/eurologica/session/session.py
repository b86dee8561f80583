"""A season in play."""

from collections.abc import Callable, Iterable

from voicecoach.games.eurologica.events import Event
from voicecoach.games.eurologica.inputs import SitDown
from voicecoach.games.eurologica.phones import ByPhone
from voicecoach.games.eurologica.state import Season, Setup
from voicecoach.games.game import Game, Input
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.presenter import Presenter
from voicecoach.session.saves import Checkpoint
from voicecoach.session.session import Session


class SeasonSession(Session[Season, Event]):
    """`rules` say how orders are given: at one keyboard, on phones or by post."""

    def __init__(
        self,
        rules: Callable[[Setup], Game[Season, Event]],
        checkpoint: Checkpoint[Setup, Season],
        interpreter: Interpreter,
        presenter: Presenter[Event],
    ) -> None:
        setup = checkpoint.setup
        super().__init__(rules(setup), checkpoint, interpreter, presenter, setup.seed)

    def opening(self) -> Iterable[Input]:
        """A read-back on a phone outlasts a restart. One at the terminal's keyboard does not."""
        is_by_phone = isinstance(self.game, ByPhone) and self.loop.state.at_keyboard is None
        return [] if is_by_phone and self.is_resumed else [SitDown(self.loop.now)]
