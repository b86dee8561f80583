"""One coach's speech, typing and keys."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import Samples
from voicecoach.games.game import Called
from voicecoach.games.listen.rules import NAMES, REPEAT
from voicecoach.hearing.words import Engine
from voicecoach.referee.caller import Spoken
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee
from voicecoach.session.calls import CallListener
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.listener import Listener
from voicecoach.storage.recordings import Recording

_KEYS = {"a": REPEAT, "t": NAMES}


class CoachInterpreter(Interpreter):
    def __init__(self, referee: Referee, recording: Recording | None) -> None:
        self.vocabulary = referee.vocabulary
        self._referee, self._recording = referee, recording
        self._listener: _RecordingListener | None = None

    def typed(self, line: str, at: float) -> list[Called]:
        return [Called(at, call) for call in self._referee.judge(line)]

    def pressed(self, key: str, at: float) -> Iterator[Called]:
        if command := _KEYS.get(key):
            yield Called(at, Call(Kind.COMMAND, command, start=at, end=at, command=command))

    def listener(
        self, engine: Engine, echoes: Sequence[EchoFilter | None], warn: Callable[[str], None]
    ) -> Listener:
        # A microphone that comes back gets a new listener, but the recording goes on.
        since = self._listener.since + self._listener.seconds if self._listener else 0.0
        self._listener = _RecordingListener(engine, self._referee, echoes, self._recording, since)
        return self._listener


class _RecordingListener(CallListener):
    """A call has the recording's times, in which this listener begins at `since`."""

    def __init__(
        self,
        engine: Engine,
        referee: Referee,
        echoes: Sequence[EchoFilter | None],
        recording: Recording | None,
        since: float,
    ) -> None:
        super().__init__(engine, referee, echoes)
        self._recording, self.since = recording, since

    def _prepared(self, step: Samples) -> Samples:
        if self._recording:
            self._recording.add_sound(step[0])
        return step

    def _input(self, channel: int, spoken: Spoken) -> Called:
        call = spoken.call
        recorded = replace(call, start=self.since + call.start, end=self.since + call.end)
        return Called(self.zero + call.start, recorded)
