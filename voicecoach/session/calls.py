"""Sound to a coach's calls. A match, `listen`, `check` and the benchmark all hear this way."""

from collections.abc import Iterable, Iterator, Sequence

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import Samples
from voicecoach.games.game import Called, Input
from voicecoach.hearing.words import Engine, Heard
from voicecoach.referee.caller import Caller, Spoken
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee
from voicecoach.session.listener import Listener


class CallListener(Listener):
    """Channels are heard in step, so their calls come out in the order they were said.

    `echoes` has each channel's echo filter, if it has one.
    """

    def __init__(
        self, engine: Engine, referee: Referee, echoes: Sequence[EchoFilter | None] = (None,)
    ) -> None:
        super().__init__(engine, len(echoes))
        self._referee, self._echoes = referee, echoes
        self._callers = [Caller(referee) for _ in echoes]

    def _input(self, channel: int, spoken: Spoken) -> Input | None:
        """What the game is given for a call."""
        return Called(self.zero + spoken.call.start, spoken.call)

    def _inputs(self, hearings: Iterable[Iterable[Heard]]) -> Iterator[Input]:
        calls = self._calls(hearings)
        if any(spoken.call.kind == Kind.SHOOT for _, spoken in calls):
            # The first SHOOT halts both teams, so whatever the other coach has said is needed now.
            calls += self._calls(segmenter.hear_now() for segmenter in self._segmenters)
        for channel, spoken in sorted(calls, key=lambda pair: pair[1].call.start):
            if self._is_own_voice(spoken.call, self._echoes[channel]):
                continue
            if found := self._input(channel, spoken):
                yield found

    def _calls(self, hearings: Iterable[Iterable[Heard]]) -> list[tuple[int, Spoken]]:
        return [
            (channel, spoken)
            for channel, breaths in enumerate(hearings)
            for heard in breaths
            for spoken in self._callers[channel].spoken_in(heard)
        ]

    def _is_own_voice(self, call: Call, echo: EchoFilter | None) -> bool:
        """Echo removal can leak, so a call that the referee was just saying is not believed."""
        lines = echo.said_between(call.start, call.end) if echo else ()
        said = (each for line in lines for each in self._referee.judge(line))
        return any(map(call.means_the_same_as, said))


def spoken_calls(sound: Iterable[Samples], engine: Engine, referee: Referee) -> Iterator[Call]:
    """The calls in one channel of sound."""
    for happening in CallListener(engine, referee).hear(samples[None] for samples in sound):
        if isinstance(happening, Called):
            yield happening.call
