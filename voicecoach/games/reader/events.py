"""What the card reader says."""

from voicecoach.announcer.lines import Line
from voicecoach.games.game import Fact


class Reading(Fact, frozen=True, kw_only=True):
    """It takes the place of whatever was being read. A `secret` is for the coach's ears."""

    sentences: tuple[str, ...] = ()
    speed: float = 1.0
    secret: bool = False

    def lines(self) -> list[Line]:
        return [Line(text, patient=True, speed=self.speed) for text in self.sentences]


class Card(Reading, frozen=True):
    deck: str
    title: str


class Answer(Reading, frozen=True):
    pass


class Refused(Reading, frozen=True):
    pass


class Stopped(Reading, frozen=True):
    pass
