"""The spoken browser, open."""

from collections.abc import Iterable

from voicecoach.games.game import Input
from voicecoach.games.reader.events import Reading
from voicecoach.games.reader.requests import Request, Verb
from voicecoach.games.reader.rules import Browser, Place
from voicecoach.games.reader.session.interpreter import BrowserInterpreter
from voicecoach.session.presenter import Presenter
from voicecoach.session.saves import Checkpoint
from voicecoach.session.session import Session


class ReaderSession(Session[Place, Reading]):
    def __init__(self, browser: Browser, start: Place, presenter: Presenter[Reading]) -> None:
        super().__init__(browser, Checkpoint(None, start), BrowserInterpreter(browser), presenter)
        # The first card is learnt last, so that it decides how a name on two cards is said.
        self.devices.learn_names(browser.library.teams[::-1])

    def opening(self) -> Iterable[Input]:
        return [Request(self.loop.now, Verb.WELCOME)]
