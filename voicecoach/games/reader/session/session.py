"""The spoken browser, open."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from voicecoach.games.game import Input
from voicecoach.games.reader.events import Reading
from voicecoach.games.reader.requests import Request, Verb
from voicecoach.games.reader.rules import Browser, Place
from voicecoach.games.reader.session.interpreter import BrowserInterpreter
from voicecoach.loop import Tick
from voicecoach.session.presenter import Presenter
from voicecoach.session.saves import Checkpoint
from voicecoach.session.session import Session


class ReaderSession(Session[Place, Reading]):
    """`marked_line` is for a face that marks the line which the voice has reached."""

    def __init__(
        self,
        browser: Browser,
        start: Place,
        presenter: Presenter[Reading],
        marked_line: Callable[[], int | None] = lambda: None,
    ) -> None:
        self._marked_line = marked_line
        super().__init__(browser, Checkpoint(None, start), BrowserInterpreter(browser), presenter)
        # The first card is learnt last, so that it decides how a name on two cards is said.
        self.devices.learn_names(browser.library.teams[::-1])

    def take(self, happenings: Iterable[Input | Tick]) -> None:
        super().take(
            replace(each, line=self._marked_line()) if isinstance(each, Request) else each
            for each in happenings
        )

    def opening(self) -> Iterable[Input]:
        return [Request(self.loop.now, Verb.WELCOME)]
