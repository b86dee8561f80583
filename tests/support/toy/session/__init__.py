from voicecoach.announcer.lines import Line
from voicecoach.hearing.words import Vocabulary
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.narrator import Narrator
from voicecoach.session.session import Session

from ..rules import Counting, Say


class Dictation(Interpreter):
    """What it takes down is secret, if it is for a `seat`."""

    vocabulary = Vocabulary("en", (), (), (), (), (), (), (), "")

    def __init__(self, seat=None):
        self._seat = seat

    def typed(self, line, at):
        return [Say(at, line, self._seat)]

    def heard(self, breath):
        return self.typed(breath.text, breath.began) if breath.finished else []


class ToyNarrator(Narrator):
    def lines(self, event):
        return [Line(event.text)]

    def audience(self, event):
        return event.to


class ToySession(Session):
    def __init__(self, checkpoint, presenter):
        super().__init__(Counting(), checkpoint, Dictation(), presenter)
