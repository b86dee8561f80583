"""Sound as a game's inputs, on the loop's clock."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import RATE, Samples
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Input
from voicecoach.hearing.segmenter import Segmenter
from voicecoach.hearing.words import Engine, Heard
from voicecoach.loop import Tick
from voicecoach.phonetics import likeness_inside, sounds

_STEP = RATE // 10
# A deadline may wait for speech that began before it, but no longer than this.
_LONGEST_HOLD_SECONDS = 2.0
_ECHO_LIKENESS = 0.75


class Listener(ABC):
    """Has a segmenter for each channel. The sound began at `zero` on the loop's clock."""

    def __init__(self, engine: Engine, channels: int) -> None:
        self.zero = 0.0
        self._segmenters = [Segmenter(engine) for _ in range(channels)]
        self._position = 0

    @property
    def seconds(self) -> float:
        return self._position / RATE

    @property
    def _heard_until(self) -> float:
        waiting = (segmenter.undecoded_since for segmenter in self._segmenters)
        return min([self.seconds, *(since for since in waiting if since is not None)])

    def feed(self, block: Samples) -> Iterator[Input | Tick]:
        """`block` is channels by samples."""
        for start in range(0, block.shape[1], _STEP):
            step = block[:, start : start + _STEP]
            self._position += step.shape[1]
            rows = self._prepared(step)
            yield from self._inputs(map(Segmenter.feed, self._segmenters, rows))
            heard_until = max(self._heard_until, self.seconds - _LONGEST_HOLD_SECONDS)
            yield Tick(self.zero + self.seconds, self.zero + heard_until)

    def hear(self, blocks: Iterable[Samples]) -> Iterator[Input | Tick]:
        """All of a recording."""
        try:
            for block in blocks:
                yield from self.feed(block)
        except VoicecoachError:
            # What was said before the file failed still counts.
            yield from self.finish()
            raise
        yield from self.finish()

    def finish(self) -> Iterator[Input | Tick]:
        yield from self._inputs(map(Segmenter.finish, self._segmenters))
        yield Tick(self.zero + self.seconds, self.zero + self.seconds)

    def realigned(self) -> None:  # noqa: B027 - one channel has nothing to forget
        """The channels were out of step until now, so what comparing them taught is wrong."""

    def _prepared(self, step: Samples) -> Samples:
        return step

    @abstractmethod
    def _inputs(self, hearings: Iterable[Iterable[Heard]]) -> Iterator[Input]:
        """`hearings` has what each segmenter has just heard."""


@dataclass(frozen=True)
class Breath(Heard):
    """A hearing on the loop's clock. `began` is when the voice did, whatever its words were."""

    began: float = 0.0

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class BreathListener(Listener):
    """One microphone for everybody. The referee's own voice is left out."""

    def __init__(
        self,
        engine: Engine,
        echo: EchoFilter | None,
        interpret: Callable[[Breath], Iterable[Input]],
        makes_sense: Callable[[Breath], bool] = lambda breath: True,
    ) -> None:
        super().__init__(engine, 1)
        self._echo, self._interpret, self._makes_sense = echo, interpret, makes_sense
        self._began = 0.0

    def _inputs(self, hearings: Iterable[Iterable[Heard]]) -> Iterator[Input]:
        [hearing] = hearings
        for heard in hearing:
            if not self._is_own_voice(heard):
                yield from self._interpret(self._on_the_clock(heard))
        if (since := self._segmenters[0].undecoded_since) is not None:
            self._began = since

    def _is_own_voice(self, heard: Heard) -> bool:
        """An answer may repeat the question's words, but it outlasts their echo."""
        if not (self._echo and heard.words):
            return False
        start, end = heard.words[0].start, heard.words[-1].end
        said = sounds(" ".join(word.text for word in heard.words))
        begins_under, ends_under = (self._echo.said_between(at, at) for at in (start, end))
        if ends_under and any(
            likeness_inside(said, sounds(line)) >= _ECHO_LIKENESS
            for line in self._echo.said_between(start, end)
        ):
            return True
        # What leaks through echo removal can be garbled past any likeness, and timed too late.
        return bool(begins_under or ends_under) and not self._makes_sense(self._on_the_clock(heard))

    def _on_the_clock(self, heard: Heard) -> Breath:
        zero = self.zero
        words = tuple(replace(w, start=zero + w.start, end=zero + w.end) for w in heard.words)
        cut_at = None if heard.cut_at is None else zero + heard.cut_at
        return Breath(heard.breath, words, heard.finished, cut_at, began=zero + self._began)
