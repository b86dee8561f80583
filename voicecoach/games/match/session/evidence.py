"""The latest rulings, each with the sound that it was made on."""

from collections import deque
from dataclasses import dataclass

from voicecoach.audio.sound import Samples
from voicecoach.games.game import Input
from voicecoach.games.match.events import Event
from voicecoach.games.match.inputs import Order, Shout
from voicecoach.games.match.reasons import is_a_ruling
from voicecoach.games.match.session.tape import Tape
from voicecoach.games.match.setup import Team

_RULINGS_KEPT = 30
# Round a coach's word, for what it was part of, and before the end of a command.
_BEFORE_SECONDS, _AFTER_SECONDS, _COMMAND_SECONDS = 2.0, 1.0, 2.5


@dataclass(frozen=True)
class Exhibit:
    """`number` counts the match's rulings."""

    number: int
    ruling: Event
    sound: Samples | None


class Evidence:
    """With no speaker to play it on, no sound is kept."""

    def __init__(self, has_speaker: bool) -> None:
        self.tape, self._has_speaker = Tape(), has_speaker
        self._exhibits: deque[Exhibit] = deque(maxlen=_RULINGS_KEPT)
        self._cause: Input | None = None

    def caused_by(self, happening: Input) -> None:
        """Call before the input's events are added."""
        self._cause = happening

    def add(self, event: Event) -> None:
        if is_a_ruling(event):
            last = self.exhibit()
            self._exhibits.append(Exhibit(last.number + 1 if last else 1, event, self._sound()))

    def exhibit(self, number: int | None = None) -> Exhibit | None:
        """With no `number`, the latest."""
        newest_first = reversed(self._exhibits.copy())
        return next((each for each in newest_first if number in (None, each.number)), None)

    def with_sound(self) -> list[int]:
        return [each.number for each in self._exhibits if each.sound is not None]

    def _sound(self) -> Samples | None:
        match self._cause if self._has_speaker else None:
            case Shout(at, team=team) as shout if shout.was_heard:
                channel = list(Team).index(team) if team else None
                return self.tape.cut(at - _BEFORE_SECONDS, shout.until + _AFTER_SECONDS, channel)
            case Order(at, spoken=True):
                return self.tape.cut(at - _COMMAND_SECONDS, at + _AFTER_SECONDS)
        return None
