"""One coach at a microphone."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import Samples
from voicecoach.games.listen.rules import NAMES, REPEAT, Said
from voicecoach.hearing.words import Engine, Heard
from voicecoach.referee.caller import Caller
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee
from voicecoach.session.calls import is_own_voice
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.listener import Listener
from voicecoach.storage.recordings import Recording

_KEYS = {"a": REPEAT, "t": NAMES}


class CoachInterpreter(Interpreter):
    def __init__(self, referee: Referee, recording: Recording | None) -> None:
        self.vocabulary = referee.vocabulary
        self._referee, self._recording = referee, recording

    def typed(self, line: str, at: float) -> list[Said]:
        return [Said(at, call) for call in self._referee.judge(line)]

    def pressed(self, key: str, at: float) -> Iterator[Said]:
        if command := _KEYS.get(key):
            yield Said(at, Call(Kind.COMMAND, command, start=at, end=at, command=command))

    def listener(
        self, engine: Engine, echoes: Sequence[EchoFilter | None], warn: Callable[[str], None]
    ) -> Listener:
        return _Coach(engine, self._referee, echoes[0], self._recording)


class _Coach(Listener):
    """A call keeps the sound's own times, so that it can be found in the recording."""

    def __init__(
        self, engine: Engine, referee: Referee, echo: EchoFilter | None, recording: Recording | None
    ) -> None:
        super().__init__(engine, 1)
        self._referee, self._caller = referee, Caller(referee)
        self._echo, self._recording = echo, recording

    def _prepared(self, step: Samples) -> Samples:
        if self._recording:
            self._recording.add_sound(step[0])
        return step

    def _inputs(self, hearings: Iterable[Iterable[Heard]]) -> Iterator[Said]:
        [hearing] = hearings
        for heard in hearing:
            for call in self._caller.hear(heard):
                if not (self._echo and is_own_voice(call, self._echo, self._referee)):
                    yield Said(self.zero + call.start, call)
